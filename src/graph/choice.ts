// Which agent and which model answer a node.
import { ZibbyError } from "../base/errors";
import type { InvokeAgent } from "./agent";
import type { Host } from "./definition";
import { type StateValues, valueAt } from "./state";
import { bestStrategy, getAgentStrategy, invokerOf, listStrategies } from "./strategy";

/** The keys of `config.agent` that choose their agent by being there, in the order in which they do. */
const AGENT_KEYS = ["gemini", "claude", "cursor", "codex"];

export interface Choice {
  agent?: string;
  model?: string;
  invoke: InvokeAgent;
}

export function chooseAgent(
  nodeName: string,
  wish: { agent?: string; model?: string },
  state: StateValues,
  host: Host,
): Choice {
  const configured = (...path: string[]): unknown => valueAt(state, "config", ...path);
  const agent =
    firstText(
      wish.agent,
      configured("agents", nodeName),
      state.agentType,
      configured("agent", "provider"),
      AGENT_KEYS.find((key) => configured("agent", key)),
      host.env.AGENT_TYPE,
      host.defaultAgent,
    ) ?? (host.ownAgent || host.invokeAgent ? undefined : bestStrategy({ state })?.name);
  const model = firstText(
    wish.model,
    configured("models", nodeName),
    configured("models", "default"),
    agent && configured("agent", agent, "model"),
    host.env.MODEL,
  );
  return { agent, model, invoke: host.ownAgent ?? invokerFor(nodeName, agent, state, host) };
}

function invokerFor(nodeName: string, agent: string | undefined, state: StateValues, host: Host): InvokeAgent {
  const registered = listStrategies();
  if (agent && registered.includes(agent)) return invokerOf(getAgentStrategy({ state, preferredAgent: agent }));
  if (host.invokeAgent && (!agent || !host.agents || host.agents.includes(agent))) return host.invokeAgent;
  const known = [...new Set([...(host.agents ?? []), ...registered])];
  if (agent && known.length > 0) {
    throw new ZibbyError(
      `Node '${nodeName}' asks for the unknown agent '${agent}'.`,
      `The agents are: ${known.join(", ")}.`,
    );
  }
  throw new ZibbyError(
    `Node '${nodeName}' needs an agent, and the graph has none.`,
    "Pass one to the graph, as in new WorkflowGraph({ invokeAgent }), or register a strategy that can work here.",
  );
}

function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === "string" && value !== "");
}
