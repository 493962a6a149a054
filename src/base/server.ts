// Every HTTP server of zibby starts and stops here. Only a hub is ever given another address than loopback.
import { messageOf, ZibbyError } from "./errors";
import { raceDeadline } from "./race-deadline";

export type ServerOptions<Data> = Pick<Bun.Serve.BaseServeOptions<Data>, "tls" | "error" | "maxRequestBodySize"> & {
  hostname?: string;
  /** By default any that is free. */
  port?: number;
  /** In seconds. By default a request may take as long as it needs. */
  idleTimeout?: number;
  /** How long requests that are under way get to finish when it stops. */
  graceMs?: number;
  fetch(request: Request, server: Bun.Server<Data>): Bun.MaybePromise<Response | undefined>;
  websocket?: Bun.WebSocketHandler<Data>;
};

export type RunningServer = AsyncDisposable & { origin: string; port: number };

/** Any user of the machine, and any page in their browser, can reach it. It is for `fetch` to keep them out. */
export function startServer<Data = undefined>({ graceMs, ...given }: ServerOptions<Data>): RunningServer {
  const { hostname = "127.0.0.1", port = 0, idleTimeout = 0 } = given;
  // In development Bun would answer an error with the source around it.
  const options = { ...given, hostname, port, idleTimeout, development: false, reusePort: false };
  try {
    const server = Bun.serve(options as Bun.Serve.Options<Data>);
    const cutOff = (): Promise<void> => server.stop(true);
    return {
      origin: server.url.origin,
      port: server.port as number,
      [Symbol.asyncDispose]: () => (graceMs ? raceDeadline(server.stop(), graceMs).catch(cutOff) : cutOff()),
    };
  } catch (cause) {
    const hint = "It may be in use. Give another with --port, or --port 0 for any that is free.";
    throw new ZibbyError(`Cannot listen on port ${port}: ${messageOf(cause)}`, hint, { cause });
  }
}

/** For a server to know its callers by. */
export function randomToken(): string {
  return crypto.getRandomValues(new Uint8Array(24)).toHex();
}
