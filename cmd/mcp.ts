import { group } from "./command";

export default group(
  {
    name: "mcp",
    description: "Serve zibby's tools to any MCP client",
    example: "zibby mcp browser --save-video=1280x720",
  },
  {
    browser: () => import("./mcp-browser"),
    memory: () => import("./mcp-memory"),
    jira: () => import("./mcp-jira"),
    github: () => import("./mcp-github"),
    slack: () => import("./mcp-slack"),
  },
);
