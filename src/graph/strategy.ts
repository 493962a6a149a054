// Agents that users write themselves.
import { ZibbyError } from "../base/errors";
import type { AgentReply, AgentRequest, InvokeAgent, WorkspaceAccess } from "./agent";
import type { StateValues } from "./state";

export interface StrategyContext {
  state?: StateValues;
  preferredAgent?: string;
}

export interface StrategyOptions extends Omit<AgentRequest, "prompt" | "workspace"> {
  skills: string[];
  images: string[];
  /** A folder, and only for a node that asks for one. */
  workspace?: string;
  workspaceAccess?: WorkspaceAccess;
  sessionPath?: string;
  config: StateValues;
}

export abstract class AgentStrategy {
  constructor(
    readonly name: string,
    readonly description = "",
    readonly priority = 0,
  ) {}

  /** Whether it can work here, for instance because its key is set. */
  canHandle(_context: StrategyContext): boolean {
    return true;
  }

  abstract invoke(prompt: string, options: StrategyOptions): ReturnType<InvokeAgent>;
}

// One for the process, because users' files register a strategy when they are imported.
const strategies = new Map<string, AgentStrategy>();

/** Replaces any strategy of the same name. */
export function registerStrategy(strategy: AgentStrategy): void {
  const { name, invoke, canHandle } = Object(strategy) as Partial<AgentStrategy>;
  if (!name || typeof name !== "string" || typeof invoke !== "function" || typeof canHandle !== "function") {
    throw new ZibbyError(
      "A strategy needs a name, canHandle() and invoke().",
      "Register an instance of a class that extends AgentStrategy and calls super(name, description).",
    );
  }
  strategies.set(name, strategy);
}

export function listStrategies(): string[] {
  return [...strategies.keys()];
}

export function clearStrategies(): void {
  strategies.clear();
}

/** Of those that can work here, the one with the highest priority. */
export function bestStrategy(context: StrategyContext): AgentStrategy | undefined {
  return [...strategies.values()].sort((a, b) => b.priority - a.priority).find((each) => each.canHandle(context));
}

/** The strategy named by `preferredAgent` or else `state.agentType`, or with neither the best. */
export function getAgentStrategy(context: StrategyContext = {}): AgentStrategy {
  const name = context.preferredAgent ?? context.state?.agentType;
  const strategy = name === undefined ? bestStrategy(context) : strategies.get(String(name));
  if (!strategy) {
    throw new ZibbyError(
      name === undefined ? "No registered agent can work here." : `No agent named '${name}' is registered.`,
      `The registered agents are: ${listStrategies().join(", ") || "none"}. Add one with registerStrategy().`,
    );
  }
  if (strategy.canHandle(context)) return strategy;
  throw new ZibbyError(`The agent '${name}' cannot work here.`, "Its canHandle() is false: check its keys and set-up.");
}

export function invokerOf(strategy: AgentStrategy): InvokeAgent {
  return async ({ prompt, workspace, skills = [], images = [], ...rest }): Promise<AgentReply | string> => {
    const state = rest.state as StateValues & { sessionPath?: string; config?: StateValues };
    const folder = [state.workspace, state.cwd].find((each) => typeof each === "string") ?? process.cwd();
    return strategy.invoke(prompt, {
      ...rest,
      skills,
      images,
      workspace: workspace && folder,
      workspaceAccess: workspace,
      sessionPath: state.sessionPath,
      config: state.config ?? {},
    });
  };
}
