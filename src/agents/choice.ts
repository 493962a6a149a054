import type { Project } from "../project/project";
import { CLI_NAMES, findCli } from "./cli/names";

export const AGENT_NAMES = [...CLI_NAMES, "external", "none"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

/** By the flag, then the config, then what is installed. */
export function chooseAgent(flag: AgentName | undefined, { config: { agent }, env }: Project): AgentName {
  const configured = agent.provider ?? CLI_NAMES.find((name) => agent[name]);
  return flag ?? configured ?? CLI_NAMES.find((name) => findCli(name, env)) ?? "none";
}
