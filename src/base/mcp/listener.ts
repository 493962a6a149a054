import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { CancelledNotificationSchema, isJSONRPCRequest, type RequestId } from "@modelcontextprotocol/sdk/types.js";
import { randomToken, startServer } from "../server";
import { serverFor } from "./server";
import type { Toolbox } from "./toolbox";

export type Endpoint = { url: string; token: string };

/** Each request has a server of its own, so those that can still be cancelled are kept here. */
type Opened = { toolbox: Toolbox; requests: Map<RequestId, AbortController> };

/** A run's MCP endpoint on loopback. Each token opens one toolbox, and nothing else is served. */
export class Listener implements AsyncDisposable {
  readonly #toolboxes = new Map<string, Opened>();
  readonly #server = startServer({ graceMs: 1_000, fetch: (request) => this.#answer(request) });

  open(toolbox: Toolbox): Endpoint & Disposable {
    const token = randomToken();
    this.#toolboxes.set(token, { toolbox, requests: new Map() });
    const url = `${this.#server.origin}/mcp`;
    return { url, token, [Symbol.dispose]: () => void this.#toolboxes.delete(token) };
  }

  [Symbol.asyncDispose](): PromiseLike<void> {
    return this.#server[Symbol.asyncDispose]();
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
