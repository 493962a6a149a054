import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { CancelledNotificationSchema, isJSONRPCRequest, type RequestId } from "@modelcontextprotocol/sdk/types.js";
import { raceDeadline } from "../race-deadline";
import { serverFor } from "./server";
import type { Toolbox } from "./toolbox";

export type Endpoint = { url: string; token: string };

/** Each request has a server of its own, so those that can still be cancelled are kept here. */
type Opened = { toolbox: Toolbox; requests: Map<RequestId, AbortController> };

/** A run's MCP endpoint on loopback. Each token opens one toolbox, and nothing else is served. */
export class Listener implements AsyncDisposable {
  readonly #toolboxes = new Map<string, Opened>();
  readonly #server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    // The default would drop a call after 10 s.
    idleTimeout: 0,
    fetch: (request) => this.#answer(request),
  });

  open(toolbox: Toolbox): Endpoint & Disposable {
    const token = Buffer.from(crypto.getRandomValues(new Uint8Array(24))).toString("hex");
    this.#toolboxes.set(token, { toolbox, requests: new Map() });
    const url = `http://127.0.0.1:${this.#server.port}/mcp`;
    return { url, token, [Symbol.dispose]: () => void this.#toolboxes.delete(token) };
  }

  /** Lets the last answers leave first. */
  async [Symbol.asyncDispose](): Promise<void> {
    await raceDeadline(this.#server.stop(), 1_000).catch(() => this.#server.stop(true));
  }

  async #answer(request: Request): Promise<Response> {
    const opened = this.#toolboxes.get(request.headers.get("authorization")?.replace(/^Bearer /i, "") ?? "");
    if (!opened)
      return new Response("This endpoint needs the bearer token of a test that is running.", { status: 401 });
    if (request.method !== "POST") return new Response(null, { status: 405, headers: { allow: "POST" } });
    const { toolbox, requests } = opened;
    // The transport answers a body that is not JSON.
    const message = await request
      .clone()
      .json()
      .catch(() => undefined);
    const takenBack = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
    if (takenBack !== undefined) requests.get(takenBack)?.abort();
    const cancel = new AbortController();
    using stack = new DisposableStack();
    if (isJSONRPCRequest(message)) {
      requests.set(message.id, cancel);
      stack.defer(() => void requests.delete(message.id));
    }
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await serverFor(toolbox, undefined, cancel.signal).connect(transport);
    return await transport.handleRequest(request);
  }
}
