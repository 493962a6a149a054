import { defineCommand } from "citty";
import { files, serveService } from "../../src/agents/skills/service/command";
import { slack } from "../../src/agents/skills/slack/service";

export default defineCommand({
  meta: { description: slack.description, example: "zibby mcp slack" },
  args: { files },
  run: ({ args }) => serveService(slack, args.files),
});
