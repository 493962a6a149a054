// The one way from a step's processes to their test's browser: on loopback, behind a token that only they are given.
import { timingSafeEqual } from "node:crypto";
import type { Server, ServerWebSocket } from "bun";
import type { CdpBridge } from "./cdp-bridge";
import { type LineReply, LineRequest } from "./protocol";

export type Rooms = {
  /** `signal` is aborted when the caller has gone. */
  line(request: LineRequest, signal: AbortSignal): Promise<LineReply>;
  bridge(reply: (text: string) => void): Promise<CdpBridge>;
};

type Client = { bridge?: Promise<CdpBridge> };

export class StepServer implements AsyncDisposable {
  readonly token: string = Buffer.from(crypto.getRandomValues(new Uint8Array(24))).toString("hex");
  readonly #server: Server<Client>;

  constructor(private readonly rooms: Rooms) {
    const withBridge = (socket: ServerWebSocket<Client>, use: (bridge: CdpBridge) => unknown): void =>
      void socket.data.bridge?.then(use).catch(() => socket.close());
    this.#server = Bun.serve<Client>({
      hostname: "127.0.0.1",
      port: 0,
      idleTimeout: 0,
      fetch: (request) => this.#answer(request),
      error: (error) => new Response(error.message, { status: 400 }),
      websocket: {
        idleTimeout: 0,
        // A full-page screenshot is one message.
        backpressureLimit: 2 ** 28,
        open(socket) {
          socket.data.bridge = rooms.bridge((text) => socket.send(text));
          withBridge(socket, () => {});
        },
        message: (socket, message) => withBridge(socket, (bridge) => bridge.receive(String(message))),
        close: (socket) => withBridge(socket, (bridge) => bridge.close()),
      },
    });
  }

  get port(): number {
    return this.#server.port as number;
  }

  address(scheme: "http" | "ws"): string {
    return `${scheme}://127.0.0.1:${this.port}/${this.token}`;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    void this.#server.stop(true);
  }

  async #answer(request: Request): Promise<Response | undefined> {
    const [given, own] = [Buffer.from(new URL(request.url).pathname.slice(1)), Buffer.from(this.token)];
    if (given.length !== own.length || !timingSafeEqual(given, own))
      return new Response("Only the steps of the test that owns this browser may use it.", { status: 401 });
    if (this.#server.upgrade(request, { data: {} })) return;
    return Response.json(await this.rooms.line(LineRequest.parse(await request.json()), request.signal));
  }
}
