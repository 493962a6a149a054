import { join } from "node:path";
import type { ResolveContext, Resolved, Skill } from "../../agents/skills/skill";
import { InProcess, type ToolContext, type Toolset } from "../../agents/skills/toolset";
import promptFragment from "./prompt.md" with { type: "text" };

const SIZE = "1280x720";

async function open(context: ToolContext): Promise<Toolset> {
  return context.test ? context.test.browser(context.signal) : (await import("./toolset")).browserToolset(context);
}

function resolve({ sessionPath, nodeName = "", headless, env = process.env }: ResolveContext = {}): Resolved {
  const output = sessionPath ? join(sessionPath, nodeName) : "test-results";
  const flags = ["--isolated", `--save-video=${SIZE}`, `--viewport-size=${SIZE}`, `--output-dir=${output}`];
  const args = [...flags, ...(headless ? ["--headless"] : [])];
  const path = env.MCP_BROWSER_PATH;
  if (!path) return InProcess.alsoServedBy(["browser", ...args], {}, open);
  const own = {
    ...{ ZIBBY_SESSION_PATH: sessionPath, ZIBBY_NODE_SESSION_PATH: sessionPath && output },
    ...{ DISPLAY: env.DISPLAY, WAYLAND_DISPLAY: env.WAYLAND_DISPLAY, XAUTHORITY: env.XAUTHORITY },
    ...{ ZIBBY_BROWSER: env.ZIBBY_BROWSER, PLAYWRIGHT_BROWSERS_PATH: env.PLAYWRIGHT_BROWSERS_PATH },
  };
  return /\.[cm]?js$/.test(path)
    ? { command: "node", args: [path, ...args], env: own }
    : { command: path, args, env: own };
}

export const browserSkill: Skill = {
  id: "browser",
  type: "mcp",
  description: "Drive a real browser, and check what it shows",
  serverName: "playwright",
  allowedTools: ["mcp__playwright__*"],
  cursorKey: "playwright-official",
  sessionEnvKey: "ZIBBY_SESSION_INFO",
  envKeys: [],
  promptFragment: promptFragment.trim(),
  resolve,
};

/** The browser that decides a verdict is the test's own, whatever MCP_BROWSER_PATH names. */
export const testBrowserSkill: Skill = { ...browserSkill, resolve: () => new InProcess(open) };
