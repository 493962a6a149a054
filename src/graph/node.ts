// Runs one node: its attempts, and the check of its output.
import { messageOf, ZibbyError } from "../errors";
import { type AgentReply, askAgent, type InvokeAgent, requireAgent } from "./agent";
import type { AskOptions, NodeConfig, NodeContext } from "./config";
import { declaresKey, parse } from "./schema";
import { jsonCopy, type StateValues, type WorkflowState } from "./state";

const AGENT_TIMEOUT_MS = 300_000;

export type NodeResult =
  | { success: true; output: unknown; raw?: string }
  | { success: false; error: string; cause?: unknown; attempts?: number };

export type GraphNode<Handles> = { name: string; config: NodeConfig<Handles> };

/** What the nodes of one run share. */
export interface RunScope<Handles> {
  state: WorkflowState;
  handles: Handles;
  signal: AbortSignal;
  agent: object | null;
  invokeAgent?: InvokeAgent;
}

export async function runNode<Handles>(node: GraphNode<Handles>, scope: RunScope<Handles>): Promise<NodeResult> {
  const { onComplete, retries = 0 } = node.config;
  for (let attempts = 1; ; attempts++) {
    try {
      const { output, raw } = await produce(node, scope);
      const replacement = await onComplete?.call(node.config, scope.state.getAll(), output);
      return { success: true, output: jsonCopy(node.name, replacement === undefined ? output : replacement), raw };
    } catch (cause) {
      if (attempts > retries || scope.signal.aborted)
        return { success: false, error: messageOf(cause), cause, attempts };
    }
  }
}

async function produce<Handles>(
  node: GraphNode<Handles>,
  scope: RunScope<Handles>,
): Promise<{ output: unknown; raw?: string }> {
  const { config } = node;
  if (config.execute) return { output: await checkOutput(node, await config.execute(contextOf(node, scope))) };
  if (!config.prompt) return { output: {} };
  const { raw, structured } = await ask(node, scope, {}, { schema: config.outputSchema });
  return { output: structured, raw };
}

async function checkOutput<Handles>({ name, config }: GraphNode<Handles>, output: unknown): Promise<unknown> {
  const { outputSchema } = config;
  const { success, error } = (output ?? {}) as { success?: unknown; error?: unknown };
  // Where the schema has a `success` of its own, false is a finding (a failed test) and not a broken node.
  if (success === false && !declaresKey(outputSchema, "success")) {
    throw new ZibbyError(
      `Node '${name}' returned success: false${error ? `: ${messageOf(error)}` : "."}`,
      "If that is a result and not a fault, declare `success` in the node's outputSchema.",
      { cause: error },
    );
  }
  if (!outputSchema) return output;
  const problem = `The output of node '${name}' does not fit its schema`;
  return parse(outputSchema, output, problem, "Correct what the node returns, or its outputSchema.");
}

function contextOf<Handles>(node: GraphNode<Handles>, scope: RunScope<Handles>): NodeContext<Handles> {
  return {
    ...scope.state.getAll(),
    ...scope,
    nodeId: node.name,
    async invokeAgent(values = {}, options = {}) {
      const reply = await ask(node, scope, values, options);
      return options.schema ? reply : reply.raw;
    },
  };
}

async function ask<Handles>(
  { name, config }: GraphNode<Handles>,
  scope: RunScope<Handles>,
  values: StateValues,
  options: AskOptions,
): Promise<AgentReply> {
  const invokeAgent = requireAgent(scope.invokeAgent, name);
  const prompt = options.prompt ?? (await config.prompt?.({ ...scope.state.getAll(), ...values }));
  if (typeof prompt !== "string" || !prompt.trim()) {
    throw new ZibbyError(
      `Node '${name}' has no prompt for the agent.`,
      "Give it a `prompt` function that returns text.",
    );
  }
  return askAgent(invokeAgent, {
    ...options,
    nodeName: name,
    prompt,
    agent: config.agent,
    model: options.model ?? config.model,
    disallowedTools: config.disallowedTools,
    state: scope.state.getAll(),
    timeout: config.timeout ?? AGENT_TIMEOUT_MS,
    signal: scope.signal,
  });
}
