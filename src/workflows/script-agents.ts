// The agents of a script. A script that asks none leaves no session.
import { basename } from "node:path";
import { requireAgent } from "../agents/choice";
import type { AgentRequest, InvokeAgent } from "../graph/agent";
import { type Spending, sumSpending } from "../model/usage";
import type { SessionInfo } from "../sessions/format";
import { markRunning, timeOf } from "../sessions/prune";
import { Session } from "../sessions/session";
import { GraphAgents, type GraphAgentsOptions } from "./graph-agents";
import { remember, type Spent } from "./remember";
import { addSecrets } from "./secrets";
import { describeSession } from "./sessions";

export type ScriptOptions = Omit<GraphAgentsOptions, "session">;

export class ScriptAgents {
  readonly #started = Date.now();
  readonly #spent: Spending[] = [];
  #opened?: { session: Session; info: SessionInfo; running: Disposable };
  #busy?: { agents: GraphAgents; calls: number };

  constructor(
    private readonly file: string,
    private readonly options: ScriptOptions,
  ) {}

  get place(): { sessionId?: string; sessionPath?: string } {
    return { sessionId: this.#opened?.session.id, sessionPath: this.#opened?.session.path };
  }

  /** The agents are closed whenever no call is under way, since their listener would keep the script from ending. */
  readonly invoke: InvokeAgent = Object.assign(
    async (request: AgentRequest) => {
      this.#busy ??= { agents: new GraphAgents({ ...this.options, session: this.#session() }), calls: 0 };
      const busy = this.#busy;
      busy.calls++;
      try {
        return await busy.agents.options.invokeAgent(request);
      } finally {
        if (--busy.calls === 0) await this.#rest(busy.agents);
      }
    },
    { check: (node: string, wish?: string) => requireAgent(node, wish, this.options) },
  );

  writeOutcome(exitCode: number): void {
    if (!this.#opened) return;
    this.#opened.session.end({ kind: "workflow", attempt: 1, ...this.#summary(exitCode) });
    this.#opened.running[Symbol.dispose]();
  }

  async remember(exitCode: number): Promise<void> {
    const { project, progress } = this.options;
    const info = this.#opened?.info;
    if (info) await remember(project, info, info.id, this.#summary(exitCode), (text) => progress.warn(text));
  }

  #summary(exitCode: number): Spent {
    const status = exitCode === 0 ? "passed" : "error";
    return { status, durationMs: Date.now() - this.#started, ...sumSpending(this.#spent) };
  }

  async #rest(agents: GraphAgents): Promise<void> {
    this.#busy = undefined;
    await agents[Symbol.asyncDispose]();
    this.#spent.push(...agents.spending);
  }

  #session(): Session {
    if (this.#opened) return this.#opened.session;
    const { project } = this.options;
    const session = Session.create(project);
    const running = markRunning(project, timeOf(session.id));
    const info = describeSession(session, project, { name: basename(this.file), file: this.file }, {});
    addSecrets(session.secrets, project, {});
    this.#opened = { session, info, running };
    return session;
  }
}
