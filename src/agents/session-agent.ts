// The agent of one test: started for a node with a prompt and tools, watched, and accounted for.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { explain, ZibbyError } from "../base/errors";
import type { Tool } from "../base/mcp/tool";
import { Toolbox } from "../base/mcp/toolbox";
import { findCli } from "../base/project/agent-names";
import type { AgentWork } from "../model/agent-work";
import { type Spending, sumSpending, totalOf } from "../model/usage";
import { FILES } from "../sessions/format";
import type { Session } from "../sessions/session";
import type { Agents } from "./agents";
import { handOff } from "./external";
import { Meter } from "./meter";
import type { AgentTask, RunningAgent } from "./running";

/** An agent reports its tokens last, after one more request to its model. */
const FAREWELL_MS = 30_000;
/** An external agent has no end that zibby can see, so its last call is waited for only this long. */
const LAST_CALL_MS = 15_000;
const TICK_MS = 100;

export type Conversation = {
  /** Rejects once the agent can do no more: it has ended, or passed a limit. */
  lost: Promise<never>;
  /** Adds a reason that the agent gave through a tool to its reasoning. */
  note(text: string): void;
  /** Lets the agent end by itself where it has been told to, stops it, and tells what it did. `owed` is a last call. */
  finish(options: { isTold: boolean; owed?: Promise<void> }): Promise<AgentWork>;
};

export type Invocation = {
  node: string;
  prompt: string;
  tools: Tool[];
  /** A workflow keeps its nodes' prompts itself, and may ask several times in one node. */
  isInWorkflow?: boolean;
  /** The position of the line that the agent is on. */
  lineInHand?(): number | undefined;
};

/** The agent ended in good order while it was still needed. */
export class AgentLeft extends ZibbyError {}

export class SessionAgent {
  readonly #meter: Meter;
  readonly #started: RunningAgent[] = [];
  /** The agent of the node in hand, and what those before it spent. */
  #current: { running?: RunningAgent; spentBefore: number } = { spentBefore: 0 };

  constructor(
    readonly agents: Agents,
    private readonly session: Session,
    private readonly interrupt: AbortSignal,
  ) {
    this.#meter = new Meter(agents.project.config.agent.limits, agents.name === "external");
  }

  get waitedMs(): number {
    return this.#meter.waitedMs;
  }

  /** One for each time that it was started, also where it crashed or was stopped. */
  get spending(): Spending[] {
    return this.#started.map((running) => ({ agent: this.agents.name, tokens: running.usage() }));
  }

  async invoke({ node, prompt, tools, isInWorkflow, lineInHand }: Invocation): Promise<Conversation> {
    const { agents, session, interrupt } = this;
    const meter = this.#meter;
    const [reasoning, callsBefore, model] = [[] as string[], meter.calls, agents.modelFor(node)];
    const lines: (number | null)[] = [];
    const note = (text: string): void => {
      reasoning.push(text);
      lines.push(lineInHand?.() ?? null);
    };
    const excess = Promise.withResolvers<ZibbyError>();
    const account = (): void => void agents.pool.spending.set(this, this.#spent());
    const watch = (): ZibbyError | undefined => {
      account();
      const error = meter.excess({ test: this.#spent(), run: agents.pool.tokens });
      if (error) excess.resolve(error);
      return error;
    };
    const log = (line: string): void => session.appendText(FILES.rawStream(node), `${line}\n`);
    // A workflow's prompt is its spec.
    if (isInWorkflow) session.secrets.addSpec(prompt);
    const toolbox = new Toolbox(tools, {
      redact: (text) => session.secrets.exceptLiterals.redact(text),
      beforeCall() {
        if (watch()) throw new Error("A limit has been reached. Stop.");
      },
      afterCall(call) {
        meter.called(call);
        if (agents.name === "external") log(JSON.stringify(call));
      },
    });
    this.#current = { spentBefore: this.#spent() };
    meter.begin(prompt + JSON.stringify(toolbox.list()));
    const spentAlready = watch();
    if (spentAlready) throw this.#explain(spentAlready, undefined, node);

    const endpoint = (await agents.pool.listener()).open(toolbox);
    let lastOutput = "";
    const task: AgentTask = {
      prompt: session.secrets.exceptLiterals.redact(prompt),
      endpoint,
      onOutput(line) {
        meter.heard();
        lastOutput = line.trim() || lastOutput;
        log(line.replaceAll(endpoint.token, "(token)"));
      },
      onText(text) {
        note(text);
        agents.progress.agentSaid(session.secrets.redact(text));
      },
      onNotice: (text) => agents.progress.agentNotice(session.secrets.redact(text)),
    };
    if (!isInWorkflow) session.writeText(FILES.prompt(node), task.prompt);
    if (!isInWorkflow || !existsSync(session.file(FILES.rawStream(node)))) session.writeText(FILES.rawStream(node), "");
    const running = await this.#start(task, model).catch((error) => {
      endpoint[Symbol.dispose]();
      throw this.#explain(explain(error), undefined, node);
    });
    this.#started.push(running);
    this.#current.running = running;

    let tick = Date.now();
    const timer = setInterval(() => {
      if (!toolbox.isBusy) meter.waited(Date.now() - tick);
      tick = Date.now();
      watch();
    }, TICK_MS);
    const lost = Promise.race([running.ended, excess.promise]).then(async (cause) => {
      clearInterval(timer);
      await running.stop();
      throw this.#explain(cause, reasoning.at(-1) ?? (lastOutput.startsWith("{") ? undefined : lastOutput), node);
    });
    // It is awaited only while the runner needs the agent.
    lost.catch(() => {});
    return {
      lost,
      note,
      async finish({ isTold, owed }) {
        const lastCall = owed && Promise.race([owed, once(AbortSignal.timeout(LAST_CALL_MS), "abort")]);
        const farewell =
          agents.name === "external"
            ? Promise.resolve(lastCall).then(() => toolbox.drained())
            : Promise.race([running.ended, excess.promise]);
        const patience = AbortSignal.any([interrupt, AbortSignal.timeout(FAREWELL_MS)]);
        if (isTold && !patience.aborted) await Promise.race([farewell, once(patience, "abort")]);
        clearInterval(timer);
        await running.stop();
        endpoint[Symbol.dispose]();
        account();
        const work = { name: agents.name, model, calls: meter.calls - callsBefore, tokens: running.usage(), reasoning };
        return lineInHand ? { ...work, reasoningLines: lines } : work;
      },
    };
  }

  #spent = (): number => {
    const { running, spentBefore } = this.#current;
    if (this.agents.name === "external") return 0;
    return spentBefore + ((running && totalOf(running.usage())) || this.#meter.estimate);
  };

  async #start(task: AgentTask, model?: string): Promise<RunningAgent> {
    const { name, project, progress } = this.agents;
    if (name === "external") return handOff(task, this.session);
    if (findCli(name, project.env)) progress.agentNotice(`Starting ${name}${model ? ` with the model ${model}` : ""}.`);
    const { startCli } = await import("./cli/start");
    return startCli(name, task, { env: project.env, model, args: project.config.agent[name]?.args });
  }

  #describeSpending(): string {
    const [spent, { tokens }] = [this.#spent(), sumSpending(this.spending)];
    if (spent !== totalOf(tokens)) return `about ${spent}, by zibby's estimate`;
    return tokens.input === null ? "none reported" : `${spent}`;
  }

  #explain(cause: ZibbyError | undefined, lastWords: string | undefined, node: string): ZibbyError {
    const { name } = this.agents;
    const ending = this.#meter.calls
      ? `${name} ended before its work was done.`
      : `${name} ended without calling any of zibby's tools.`;
    const words =
      lastWords && (!cause || /silent/.test(cause.message))
        ? ` Its last words: "${this.session.secrets.redact(lastWords).slice(0, 200)}"`
        : "";
    return new (cause ? ZibbyError : AgentLeft)(
      `${cause?.message ?? ending}${words}${name === "external" ? "" : ` Tokens spent so far: ${this.#describeSpending()}.`}`,
      cause?.hint ??
        `Run it again, or try another --model. All that it printed is in ${this.session.file(FILES.rawStream(node))}`,
    );
  }
}
