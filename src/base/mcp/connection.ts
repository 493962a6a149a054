import { once } from "node:events";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { EXIT } from "../errors";
import { interruptSignal } from "../interrupt";

export type Connection = {
  close(): Promise<void>;
  /** Resolves after `close`, which also follows when the client leaves. */
  closed: Promise<void>;
};

/** Serves one client, over standard input and output unless `transport` is given. `end` runs once, when it is over. */
export async function connect(
  server: Server,
  transport: Transport | undefined,
  end: () => Promise<void>,
): Promise<Connection> {
  const left = Promise.withResolvers<void>();
  const closed = left.promise.then(end);
  server.onclose = left.resolve;
  if (!transport) process.stdin.once("end", left.resolve);
  await server.connect(transport ?? new StdioServerTransport());
  return {
    closed,
    close() {
      left.resolve();
      return closed;
    },
  };
}

/** Serves until the client leaves or a signal comes, and gives the exit code. */
export async function serveUntilClosed(start: () => Promise<Connection>): Promise<number> {
  using interrupt = interruptSignal();
  const server = await start();
  if (!interrupt.aborted) await Promise.race([server.closed, once(interrupt, "abort")]);
  await server.close();
  return interrupt.aborted ? EXIT.interrupted : EXIT.passed;
}
