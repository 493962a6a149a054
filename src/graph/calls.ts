// What a custom node may import and call, without passing its context along.
import { ZibbyError } from "../base/errors";
import type { AgentReply } from "./agent";
import { ask } from "./ask";
import { type AskOptions, checkConfig, type SubgraphOptions } from "./config";
import { completeRun } from "./defaults";
import { executing, limitsOf } from "./scope";
import { type StateValues, WorkflowState } from "./state";
import { runSubgraph } from "./subgraph";
import type { Workflow } from "./workflow";

/** Inside a node it asks as that node would. Outside one it asks a registered strategy, chosen by `context`. */
export async function invokeAgent(
  prompt: string,
  context: { state?: StateValues | WorkflowState; preferredAgent?: string } = {},
  options: Omit<AskOptions, "prompt"> & { nodeName?: string; timeout?: number; signal?: AbortSignal } = {},
): Promise<AgentReply | string> {
  const inside = executing.getStore();
  const [, { preset, ...services }] = completeRun({}, {});
  const given = context.state ?? inside?.scope.state ?? preset;
  const state = given instanceof WorkflowState ? given : new WorkflowState(given);
  const { nodeName = inside?.node.name ?? "invokeAgent", timeout = inside?.node.config.timeout, ...rest } = options;
  const signal = AbortSignal.any([options.signal, inside?.scope.signal].filter((each) => each !== undefined));
  const scope = inside?.scope ?? {
    host: { env: process.env, ...services },
    limits: await limitsOf(state.get("config")),
    noteCall() {},
  };
  const node = { name: nodeName, config: { ...inside?.node.config, timeout } };
  const reply = await ask(node, { ...scope, state, signal }, {}, { agent: context.preferredAgent, ...rest, prompt });
  return options.schema ? reply : reply.raw;
}

/** Runs a workflow as a sub-graph node with these options would, and gives that node's output. */
export async function dispatchSubgraph(workflow: Workflow | string, options: SubgraphOptions = {}): Promise<unknown> {
  const inside = executing.getStore();
  if (!inside) {
    throw new ZibbyError("dispatchSubgraph() was called outside a node.", "Call it in `execute`, or use graph.run().");
  }
  checkConfig(inside.node.name, { ...options, workflow: workflow ?? null });
  return runSubgraph(inside.node.name, workflow, options, inside.scope);
}
