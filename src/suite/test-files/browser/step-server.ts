// The one way from a step's processes to their test's browser: on loopback, behind a token that only they are given.

import { timingSafeEqual } from "node:crypto";
import type { Server, ServerWebSocket } from "bun";
import { type RunningServer, randomToken, startServer } from "../../../base/server";
import type { CdpBridge } from "./cdp-bridge";
import { type LineReply, LineRequest } from "./protocol";

export type Handlers = {
  /** `signal` is aborted when the caller has gone. */
  line(request: LineRequest, signal: AbortSignal): Promise<LineReply>;
  bridge(reply: (text: string) => void): Promise<CdpBridge>;
};

type Client = { bridge?: Promise<CdpBridge> };

export class StepServer implements AsyncDisposable {
  readonly token: string = randomToken();
  readonly #server: RunningServer;

  constructor(private readonly handlers: Handlers) {
    const withBridge = (socket: ServerWebSocket<Client>, use: (bridge: CdpBridge) => unknown): void =>
      void socket.data.bridge?.then(use).catch(() => socket.close());
    this.#server = startServer<Client>({
      fetch: (request, server) => this.#answer(request, server),
      error: (error) => new Response(error.message, { status: 400 }),
      websocket: {
        idleTimeout: 0,
        // A full-page screenshot is one message.
        backpressureLimit: 2 ** 28,
        open(socket) {
          socket.data.bridge = handlers.bridge((text) => socket.send(text));
          withBridge(socket, () => {});
        },
        message: (socket, message) => withBridge(socket, (bridge) => bridge.receive(String(message))),
        close: (socket) => withBridge(socket, (bridge) => bridge.close()),
      },
    });
  }

  get port(): number {
    return this.#server.port;
  }

  address(scheme: "http" | "ws"): string {
    return `${scheme}://127.0.0.1:${this.port}/${this.token}`;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    void this.#server[Symbol.asyncDispose]();
  }

  async #answer(request: Request, server: Server<Client>): Promise<Response | undefined> {
    const [given, own] = [Buffer.from(new URL(request.url).pathname.slice(1)), Buffer.from(this.token)];
    if (given.length !== own.length || !timingSafeEqual(given, own))
      return new Response("Only the steps of the test that owns this browser may use it.", { status: 401 });
    if (server.upgrade(request, { data: {} })) return;
    return Response.json(await this.handlers.line(LineRequest.parse(await request.json()), request.signal));
  }
}
