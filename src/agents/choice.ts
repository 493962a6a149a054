import { ZibbyError } from "../base/errors";
import { CLI_NAMES, findCli } from "../base/project/agent-names";
import type { Project } from "../base/project/project";

export const AGENT_NAMES = [...CLI_NAMES, "external", "none"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

/** By the flag, then the config, then what is installed. */
export function chooseAgent(flag: AgentName | undefined, { config: { agent }, env }: Project): AgentName {
  const configured = agent.provider ?? CLI_NAMES.find((name) => agent[name]);
  return flag ?? configured ?? CLI_NAMES.find((name) => findCli(name, env)) ?? "none";
}

/** Who answers a node. `--agent none` and `--agent external` hold for every node: they promise that zibby starts no agent. */
export function requireAgent(
  node: string,
  wish: string | undefined,
  { agent: flag, project }: { agent?: AgentName; project: Project },
): Exclude<AgentName, "none"> {
  const name = flag === "none" || flag === "external" ? flag : ((wish as AgentName) ?? chooseAgent(flag, project));
  if (name === "none")
    throw new ZibbyError(
      `Node '${node}' needs an agent, and none is in use.`,
      "Install Claude Code, Codex, Gemini CLI or Cursor CLI and name it with --agent, or pass --agent external.",
    );
  if (name === "external" || findCli(name, project.env)) return name;
  throw new ZibbyError(
    `Node '${node}' asks for ${name}, which is not installed or not on PATH.`,
    "Install it, choose another agent for the node, or pass --agent external.",
  );
}
