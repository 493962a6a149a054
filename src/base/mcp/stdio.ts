import { once } from "node:events";
import type { Writable } from "node:stream";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { EXIT } from "../errors";
import { serverFor } from "./server";
import type { Toolbox } from "./toolbox";

/** Gives the exit code when the client has left and has had every answer, or when the signal ends the work. */
export async function serveOverStdio(
  toolbox: Toolbox,
  instructions: string | undefined,
  signal: AbortSignal,
  output?: Writable,
): Promise<number> {
  const server = serverFor(toolbox, instructions);
  const left = once(process.stdin, "end");
  await server.connect(new StdioServerTransport(process.stdin, output));
  if (!signal.aborted) await Promise.race([left, once(signal, "abort")]);
  await toolbox.drained();
  // The last answer is written a moment after its call resolves, and closing would cancel it.
  await new Promise(setImmediate);
  await server.close();
  return signal.aborted ? EXIT.interrupted : EXIT.passed;
}
