import type { Listener } from "../base/mcp/listener";
import type { Project } from "../base/project/project";
import type { AgentName } from "./choice";

export type AgentListener = {
  /** Something about the agent itself: that it starts, waits or retries. */
  agentNotice(text: string): void;
  /** The model's own words. */
  agentSaid(text: string): void;
};

/** What all agents of one run share: the MCP listener and the count of tokens. */
export class AgentPool implements AsyncDisposable {
  /** The tokens of each that has started. */
  readonly spending = new Map<object, number>();
  #listener?: Promise<Listener>;

  get tokens(): number {
    return [...this.spending.values()].reduce((sum, spent) => sum + spent, 0);
  }

  /** A run that needs no agent neither loads the MCP code nor opens a port. */
  listener(): Promise<Listener> {
    this.#listener ??= import("../base/mcp/listener").then(({ Listener }) => new Listener());
    return this.#listener;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#listener)?.[Symbol.asyncDispose]();
  }
}

/** Who answers in a run, and with which model. */
export class Agents implements AsyncDisposable {
  constructor(
    readonly name: Exclude<AgentName, "none">,
    readonly project: Project,
    readonly progress: AgentListener,
    private readonly model?: string,
    readonly pool: AgentPool = new AgentPool(),
  ) {}

  modelFor(node: string): string | undefined {
    const { agent, models } = this.project.config;
    if (this.name === "external") return;
    const model = this.model ?? models[node] ?? models.default ?? agent[this.name]?.model;
    return model === "auto" ? undefined : model;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.pool[Symbol.asyncDispose]();
  }
}
