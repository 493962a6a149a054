// Runs one node: its attempts, and the check of its output.
import { ZibbyError } from "../base/errors";
import { reasonOf } from "../base/thrown";
import type { NodeContext } from "./config";
import { withDeadline } from "./deadline";
import type { GraphNode } from "./definition";
import { warn } from "./logger";
import { declaresKey, parse } from "./schema";
import { executing, type RunScope } from "./scope";
import { jsonCopy } from "./state";
import type { ChildProgress } from "./subgraph";

export type NodeResult =
  | { success: true; output: unknown; raw?: string }
  | { success: false; error: string; cause?: unknown; attempts?: number };

export async function runNode(node: GraphNode, scope: RunScope, progress: ChildProgress): Promise<NodeResult> {
  const { onComplete, retries = 0 } = node.config;
  for (let attempts = 1; ; attempts++) {
    try {
      // A retry of a sub-graph starts it afresh.
      const { output, raw } = await produce(node, scope, attempts === 1 ? progress : { save: progress.save });
      const replacement = await onComplete?.call(node.config, scope.state.getAll(), output);
      return { success: true, output: jsonCopy(node.name, replacement === undefined ? output : replacement), raw };
    } catch (cause) {
      const error = reasonOf(cause);
      if (attempts > retries || scope.signal.aborted) return { success: false, error, cause, attempts };
      warn(scope.host, `Node '${node.name}' failed in attempt ${attempts} of ${retries + 1}: ${error}`);
    }
  }
}

async function produce(
  node: GraphNode,
  scope: RunScope,
  progress: ChildProgress,
): Promise<{ output: unknown; raw?: string }> {
  const { config } = node;
  if (config.execute) return { output: await checkOutput(node, checkSuccess(node, await execute(node, scope))) };
  if (config.workflow) {
    const { runSubgraph } = await import("./subgraph");
    return { output: await checkOutput(node, await runSubgraph(node.name, config.workflow, config, scope, progress)) };
  }
  if (config.prompt === undefined) return { output: {} };
  const { raw, structured } = await ask(node, scope, {}, { schema: config.outputSchema });
  return { output: structured, raw };
}

function execute(node: GraphNode, outer: RunScope): unknown {
  const ms = node.config.timeoutMs;
  const work = (signal: AbortSignal): unknown => {
    const scope = { ...outer, signal };
    return executing.run({ node, scope }, () => node.config.execute?.(contextOf(node, scope)));
  };
  const late = (): Error =>
    new ZibbyError(`Node '${node.name}' did not finish within ${ms} ms.`, "Raise its `timeoutMs`.");
  return ms === undefined ? work(outer.signal) : withDeadline({ signal: outer.signal, ms, late }, work);
}

function checkSuccess({ name, config }: GraphNode, output: unknown): unknown {
  const { success, error } = (output ?? {}) as { success?: unknown; error?: unknown };
  // Where the schema has a `success` of its own, false is a finding (a failed test) and not a broken node.
  if (success !== false || declaresKey(config.outputSchema, "success")) return output;
  throw new ZibbyError(
    `Node '${name}' returned success: false${error ? `: ${reasonOf(error)}` : "."}`,
    "If that is a result and not a fault, declare `success` in the node's outputSchema.",
    { cause: error },
  );
}

async function checkOutput({ name, config: { outputSchema } }: GraphNode, output: unknown): Promise<unknown> {
  if (!outputSchema) return output;
  const problem = `The output of node '${name}' does not fit its schema`;
  return parse(outputSchema, output, problem, "Correct what the node returns, or its outputSchema.");
}

/** Loaded on demand, like sub-graphs and templates: the graph behind `zibby test` needs none of them. */
const ask: typeof import("./ask").ask = async (...args) => (await import("./ask")).ask(...args);

function contextOf(node: GraphNode, scope: RunScope): NodeContext<unknown> {
  const { state, handles, signal, hooks } = scope;
  return {
    ...state.getAll(),
    state,
    handles,
    signal,
    agent: hooks,
    nodeId: node.name,
    async invokeAgent(values = {}, options = {}) {
      const reply = await ask(node, scope, values, options);
      return options.schema ? reply : reply.raw;
    },
  };
}
