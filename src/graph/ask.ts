// A node's question to its agent: the prompt, the skills and who is to answer.
import { ZibbyError } from "../base/errors";
import { type AgentReply, askAgent, noteCalls } from "./agent";
import { chooseAgent } from "./choice";
import type { AskOptions } from "./config";
import type { GraphNode } from "./definition";
import { executing, type RunScope } from "./scope";
import { fragmentOf, requireSkill } from "./skills";
import type { StateValues } from "./state";

const TIMEOUT_MS = 300_000;
const CORRECTIONS = 2;

export async function ask(
  node: GraphNode,
  { state, signal, host, limits, noteCall }: Pick<RunScope, "state" | "signal" | "host" | "limits" | "noteCall">,
  values: StateValues,
  options: AskOptions,
): Promise<AgentReply> {
  const { name, config } = node;
  const wish = { agent: options.agent ?? config.agent, model: options.model ?? config.model };
  const { agent, model, invoke } = chooseAgent(name, wish, state.getAll(), host);
  const prompt = options.prompt ?? (await promptOf(node, { ...state.getAll(), ...values }));
  if (typeof prompt !== "string" || !prompt.trim()) {
    throw new ZibbyError(`Node '${name}' has no prompt for the agent.`, "Give it a `prompt` that comes to some text.");
  }
  const skills = [...new Set(options.skills ?? config.skills)];
  const fragments = await Promise.all(skills.map((id) => fragmentOf(requireSkill(host.skills, id, name))));
  const request = {
    ...options,
    nodeName: name,
    prompt: [prompt, ...fragments.filter(Boolean)].join("\n\n"),
    agent,
    model,
    disallowedTools: config.disallowedTools,
    skills,
    workspace: config.workspace,
    state: state.getAll(),
    timeout: config.timeout ?? TIMEOUT_MS,
    signal,
  };
  request.prompt = host.onPrompt?.(request) ?? request.prompt;
  const bounds = { corrections: config.corrections ?? CORRECTIONS, graceMs: limits.strategyAbortTimeoutMs };
  // The agent is no part of the node: one that calls the exported invokeAgent must not be sent back to itself.
  return executing.run(undefined, () => askAgent(noteCalls(invoke, noteCall), request, bounds));
}

async function promptOf({ name, config }: GraphNode, values: StateValues): Promise<string | undefined> {
  if (typeof config.prompt !== "string") return config.prompt?.(values);
  return (await import("./template")).renderTemplate(name, config.prompt, values);
}
