import { defineCommand } from "citty";
import { jira } from "../../src/agents/skills/jira/service";
import { files, serveService } from "../../src/agents/skills/service/command";

export default defineCommand({
  meta: { description: jira.description, example: "zibby mcp jira" },
  args: { files },
  run: ({ args }) => serveService(jira, args.files),
});
