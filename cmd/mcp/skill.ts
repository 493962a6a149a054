import type { CommandDef } from "citty";
import { defineCommand } from "citty";
import { serveSkill } from "../../src/workflows/skills/serve";

export default (id: string): CommandDef =>
  defineCommand({
    meta: { description: "Serve a skill of this project's config or workflows", example: `zibby mcp ${id}` },
    run: () => serveSkill(id),
  });
