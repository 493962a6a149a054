// What a user's graph gets from its project, in a workflow and in a script.

import type { Project } from "../base/project/project";
import { ContextLoader } from "../graph/context-loader";
import type { RunOptions } from "../graph/definition";
import type { Middleware } from "../graph/middleware";
import type { StateValues } from "../graph/state";
import { bestStrategy } from "../graph/strategy";
import { graphConfig, resolverFor } from "./load";

export type AgentOptions = Pick<RunOptions<unknown>, "invokeAgent" | "skills" | "agents" | "defaultAgent">;

/** `agent` is the `--agent` flag. */
export async function presetFor(project: Project, specPath: unknown, agent?: string): Promise<StateValues> {
  const { root, config } = project;
  const context = await ContextLoader.loadContext(typeof specPath === "string" ? specPath : null, root, config.context);
  return { config: graphConfig(project), agentType: agent, context, cwd: root };
}

export function servicesFor(project: Project, agents: AgentOptions): RunOptions<unknown> {
  // A strategy that the user wrote is a clearer wish than a program that happens to be installed.
  const defaultAgent = bestStrategy({})?.name ?? agents.defaultAgent;
  return { ...agents, defaultAgent, env: project.env, resolveWorkflow: resolverFor(project) };
}

/** Lines for a program that follows the run, if it asks for them. */
export function markers({ env }: Project): Middleware[] {
  if (env.ZIBBY_EMIT_GRAPH_MARKERS !== "1") return [];
  const mark = (phase: string, node: string): void =>
    console.log(`__WORKFLOW_GRAPH_LOG__${JSON.stringify({ phase, node })}`);
  return [
    (node, next) => {
      mark("node_begin", node);
      return next().finally(() => mark("node_end", node));
    },
  ];
}
