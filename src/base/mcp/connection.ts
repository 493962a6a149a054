import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";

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
