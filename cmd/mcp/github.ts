import { defineCommand } from "citty";
import { github } from "../../src/agents/skills/github/service";
import { serveService } from "../../src/agents/skills/service/command";

export default defineCommand({
  meta: { description: github.description, example: "zibby mcp github" },
  run: () => serveService(github),
});
