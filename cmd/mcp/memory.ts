import { defineCommand } from "citty";
import { serveMemory } from "../../src/memory/tools/server";

export default defineCommand({
  meta: {
    description: "Serve the memory tools over standard input and output",
    example: "zibby mcp memory --db-path .zibby/memory",
  },
  args: {
    "db-path": { type: "string", valueHint: "dir", description: "The memory's folder (default: this project's)" },
  },
  run: ({ args }) => serveMemory(args["db-path"]),
});
