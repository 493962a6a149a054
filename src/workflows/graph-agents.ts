// The real agents and the skills behind the nodes of a graph, for one session.

import { type AgentListener, AgentPool, Agents } from "../agents/agents";
import { AGENT_NAMES, type AgentName, chooseAgent, requireAgent } from "../agents/choice";
import { SessionAgent } from "../agents/session-agent";
import { secretsOf } from "../agents/skills/needs";
import type { Skill } from "../agents/skills/skill";
import type { ToolContext } from "../agents/skills/toolset";
import { configSecrets } from "../base/project/config-secrets";
import type { Project } from "../base/project/project";
import { Turns } from "../base/turns";
import type { AgentReply, AgentRequest } from "../graph/agent";
import type { RunOptions } from "../graph/definition";
import { requireSkill } from "../graph/skills";
import type { Spending } from "../model/usage";
import { folderOf } from "../sessions/graph-record";
import type { Session } from "../sessions/session";
import { skillsOf } from "./skills/registry";

export type GraphAgentsOptions = {
  project: Project;
  session: Session;
  progress: AgentListener & { warn(text: string): void };
  /** From `--agent`. */
  agent?: AgentName;
  /** From `--model`. */
  model?: string;
  headless?: boolean;
  /** The run's, where several sessions share a listener and a limit. */
  pool?: AgentPool;
  /** Where the graph runs in place of the test recipe. */
  test?: ToolContext["test"];
};

export class GraphAgents implements AsyncDisposable {
  /** For `graph.run()`. */
  readonly options: Required<Pick<RunOptions<unknown>, "invokeAgent" | "skills" | "agents" | "defaultAgent">>;
  readonly #pool: AgentPool;
  readonly #default: AgentName;
  readonly #started: SessionAgent[] = [];
  readonly #calls: Promise<unknown>[] = [];
  readonly #ending = new AbortController();
  readonly #warned = new Set<string>();
  /** A session has one handoff.json. */
  readonly #external = new Turns();

  constructor(private readonly given: GraphAgentsOptions) {
    const { project, session } = given;
    this.#pool = given.pool ?? new AgentPool();
    this.#default = chooseAgent(given.agent, project);
    const secrets = [...this.#skills().values()].flatMap((skill) => secretsOf(skill, project.env));
    for (const [name, value] of [...Object.entries(configSecrets(project.config)), ...secrets])
      session.secrets.add(name, value);
    const invokeAgent = (request: AgentRequest): Promise<AgentReply> => {
      const call = this.#invoke(request);
      this.#calls.push(call);
      return call;
    };
    this.options = {
      invokeAgent: Object.assign(invokeAgent, { check: (node: string, agent?: string) => this.#choose(node, agent) }),
      // Looked up each time: a workflow's file, or a sub-graph's, registers its skills when it is imported.
      skills: { get: (id) => this.#skills().get(id), keys: () => this.#skills().keys() },
      agents: AGENT_NAMES,
      defaultAgent: this.#default,
    };
  }

  get spending(): Spending[] {
    return this.#started.flatMap((agent) => agent.spending);
  }

  /** The graph does not wait for a call that is late, so its processes are waited for here. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#ending.abort(new Error("The workflow has ended."));
    await Promise.allSettled(this.#calls);
    if (!this.given.pool) await this.#pool[Symbol.asyncDispose]();
  }

  #skills(): Map<string, Skill> {
    return skillsOf(this.given.project.config, this.given.test);
  }

  #choose(node: string, wish: string = this.#default): Agents["name"] {
    return requireAgent(node, wish, this.given);
  }

  /** `--model` is for the run's own agent. It comes before the config, and after what a node says itself. */
  #modelFor(name: Agents["name"], { nodeName, model }: AgentRequest): string | undefined {
    const { project, progress, model: flag } = this.given;
    const configured = new Agents(name, project, progress).modelFor(nodeName) ?? project.env.MODEL;
    return name === this.#default && [undefined, "auto", configured].includes(model) ? (flag ?? model) : model;
  }

  async #invoke(request: AgentRequest): Promise<AgentReply> {
    const { project, session, progress, headless = project.config.headless, test } = this.given;
    const { nodeName } = request;
    const name = this.#choose(nodeName, request.agent);
    const signal = AbortSignal.any([request.signal, this.#ending.signal]);
    const skills = (request.skills ?? []).map((id) => requireSkill(this.options.skills, id, nodeName) as Skill);
    using _turn = name === "external" ? await this.#external.take(signal) : undefined;
    const agents = new Agents(name, project, progress, this.#modelFor(name, request), this.#pool);
    const agent = new SessionAgent(agents, session, signal);
    this.#started.push(agent);
    const warn = (text: string): void => {
      if (!this.#warned.has(text)) progress.warn(session.secrets.redact(text));
      this.#warned.add(text);
    };
    const node = folderOf(nodeName);
    const context = {
      project,
      secrets: session.secrets,
      sessionPath: session.path,
      node,
      headless,
      test,
      signal,
      warn,
    };
    return (await import("../agents/answer-node")).answerNode(request, agent, skills, context);
  }
}
