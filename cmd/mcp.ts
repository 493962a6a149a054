import { type Command, group } from "./command";

const BUILT_IN = {
  browser: () => import("./mcp-browser"),
  memory: () => import("./mcp-memory"),
  jira: () => import("./mcp-jira"),
  github: () => import("./mcp-github"),
  slack: () => import("./mcp-slack"),
};

const builtIn = group(
  {
    name: "mcp",
    description: "Serve a skill's tools to any MCP client: a built-in one, or any that zibby skills lists",
    example: ["zibby mcp browser --save-video=1280x720", "zibby mcp calculator"],
  },
  BUILT_IN,
);

export default {
  ...builtIn,
  async execute(argv, parent) {
    const [id = "help", ...rest] = argv;
    if (id === "help" || id.startsWith("-") || Object.hasOwn(BUILT_IN, id)) return builtIn.execute(argv, parent);
    return (await import("./mcp-skill")).skillCommand(id).execute(rest, `${parent} mcp`);
  },
} satisfies Command;
