import { once } from "node:events";
import { EXIT } from "../src/base/errors";
import { interruptSignal } from "../src/base/interrupt";
import { startServer } from "../src/memory/tools/server";
import { command } from "./command";

export default command({
  meta: {
    name: "memory",
    description: "Serve the memory tools over standard input and output",
    example: "zibby mcp memory --db-path .zibby/memory",
  },
  args: {
    "db-path": { type: "string", valueHint: "dir", description: "The memory's folder (default: this project's)" },
  },
  async run({ args }) {
    using interrupt = interruptSignal();
    const server = await startServer({ dbPath: args["db-path"] });
    if (!interrupt.aborted) await Promise.race([server.closed, once(interrupt, "abort")]);
    await server.close();
    return interrupt.aborted ? EXIT.interrupted : EXIT.passed;
  },
});
