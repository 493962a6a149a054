import { defineCommand } from "citty";
import { lazy } from "../src/base/cli/command";

export default defineCommand({
  meta: {
    description: "Serve a skill's tools to any MCP client: a built-in one, or any that zibby skills lists",
    example: ["zibby mcp browser --save-video=1280x720", "zibby mcp calculator"],
    unlisted: async (id) => ({ default: (await import("./mcp/skill")).default(id) }),
  },
  subCommands: lazy({
    browser: () => import("./mcp/browser"),
    memory: () => import("./mcp/memory"),
    jira: () => import("./mcp/jira"),
    github: () => import("./mcp/github"),
    slack: () => import("./mcp/slack"),
  }),
});
