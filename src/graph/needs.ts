// Refuses a run that could only fail later, when tokens have been spent.
import { messageOf, ZibbyError } from "../base/errors";
import { blame } from "../base/thrown";
import { kindOf } from "./config";
import { checkStructure, type GraphNode, type Host, hostOf } from "./definition";
import { requireSkill } from "./skills";
import type { StateValues } from "./state";

/** Checks the skills, agents, templates and sub-graphs of these nodes. `within` are the workflows around them. */
export async function checkNeeds(
  nodes: Iterable<GraphNode>,
  host: Host,
  state: StateValues,
  within: unknown[] = [],
): Promise<void> {
  for (const node of nodes) {
    try {
      await checkNode(node, host, state);
      await checkChild(node, host, state, within);
    } catch (error) {
      throw blame(error, node.declaration);
    }
  }
}

async function checkNode({ name, config }: GraphNode, host: Host, state: StateValues): Promise<void> {
  for (const id of config.skills ?? []) requireSkill(host.skills, id, name);
  if (kindOf(config) === "agent") {
    const { invoke, agent } = (await import("./choice")).chooseAgent(name, config, state, host);
    invoke.check?.(name, agent);
  }
  if (typeof config.prompt === "string") (await import("./template")).checkTemplate(name, config.prompt);
}

async function checkChild(
  { name, config: { workflow, input } }: GraphNode,
  host: Host,
  state: StateValues,
  within: unknown[],
): Promise<void> {
  if (!workflow || within.includes(workflow)) return;
  const { findChild, inheritedFrom, maxDepth } = await import("./subgraph");
  if (within.length >= maxDepth(host)) return;
  const { definition } = await findChild(name, workflow, host, state.config);
  const known = { ...inheritedFrom(state), ...(typeof input === "object" && input) };
  try {
    checkStructure(definition);
    await checkNeeds(definition.nodes.values(), hostOf(definition, host), known, [...within, workflow]);
  } catch (error) {
    if (error instanceof ZibbyError) error.message = `In the workflow of node '${name}': ${messageOf(error)}`;
    throw error;
  }
}
