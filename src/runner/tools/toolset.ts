import { join } from "node:path";
import type { ToolContext, Toolset } from "../../agents/skills/toolset";
import { hasDisplay } from "../../browser/launch";
import { Standalone } from "./standalone";
import { browserTools, TOOL_ADVICE } from "./tools";

/** A browser of the node's own. It starts at the first call, and leaves its events and video in the node's folder. */
export function browserToolset({
  project,
  secrets,
  sessionPath,
  node = "execute_live",
  headless = true,
}: ToolContext): Toolset {
  const { config, env, root } = project;
  const host = new Standalone(project, {
    headless: headless || !hasDisplay(env),
    videoSize: config.video === "off" ? undefined : config.viewport,
    output: () => ({ folder: sessionPath ? join(sessionPath, node) : join(root, "test-results"), node }),
    secrets,
  });
  return { tools: browserTools(host), instructions: TOOL_ADVICE, close: () => host[Symbol.asyncDispose]() };
}
