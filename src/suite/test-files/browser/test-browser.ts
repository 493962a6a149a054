// The browser of one test file: what its shell steps, English lines and agent steps share.

import type { Env } from "../../../base/environment";
import { raceDeadline } from "../../../base/race-deadline";
import { History } from "../../../browser/steps/history";
import type { Setting } from "../../../browser/steps/step-driver";
import type { AgentWork } from "../../../model/agent-work";
import type { Verdict } from "../../../model/event";
import type { BrowserResult, Failure } from "../../../model/results";
import type { Test } from "../../../model/test";
import { undecided } from "../../../model/unmet";
import { parseValue, variablesIn } from "../../../model/value";
import type { Evidence } from "../../../runner/evidence";
import type { Handles } from "../../../runner/handles";
import { openBrowsing } from "../../../runner/open-browsing";
import { markSecretEchoes, valuesInUse } from "../../../runner/private-values";
import { timelineOf } from "../../../runner/timeline";
import { outcomeOf } from "../../../runner/walk";
import { FILES } from "../../../sessions/session";
import { AgentLog } from "./agent-log";
import { CdpBridge } from "./cdp-bridge";
import { CdpGuard } from "./cdp-guard";
import { Daemon } from "./daemon";
import { EnglishLines } from "./english";
import type { Moment, StepOutcome } from "./outcome";
import { type LineReply, type LineRequest, STEP_URL } from "./protocol";
import { lackOf, type PageRequirement } from "./requirement";
import { ShellLines } from "./shell-lines";
import { shellVerdict } from "./shell-verdict";
import { StepServer } from "./step-server";

/** Long enough to start a browser again after a crash. */
const OPENING_MS = 90_000;

export type Closed = Omit<BrowserResult, "status" | "passed" | "success" | "lines" | "details" | "durationMs">;

function unsettled(error: unknown): StepOutcome {
  const { status, problem } = outcomeOf(error);
  return { status, problem, findings: {} };
}

export class TestBrowser {
  readonly startedAt: number;
  /** What a step's environment needs for `agent-browser` and `zibby step` to reach this browser. */
  readonly env: Env;
  readonly #english: EnglishLines;
  readonly #server: StepServer;
  readonly #daemon = new Daemon();
  readonly #agents = new AgentLog();
  #shell?: ShellLines;

  static async open(test: Test, handles: Handles): Promise<TestBrowser> {
    const { project, settings, session, variables } = handles;
    const history = new History();
    const { browsing, evidence } = await raceDeadline(openBrowsing(test.title, handles), OPENING_MS);
    session.writeLines(FILES.liveEvents, []);
    const bases = { active: settings.baseUrl ?? project.config.baseUrl, configured: project.config.baseUrl };
    return new TestBrowser(test, { browsing, variables, history, root: project.root, bases }, evidence, handles);
  }

  private constructor(
    private readonly test: Test,
    private readonly setting: Omit<Setting, "folders">,
    private readonly evidence: Evidence,
    private readonly handles: Handles,
  ) {
    this.startedAt = evidence.startedAt;
    this.#english = new EnglishLines(test, setting, handles, this.#agents, this.startedAt);
    const guard = new CdpGuard(setting.browsing, setting.history);
    this.#server = new StepServer({
      line: (request, signal) => this.#lineFromShell(request, signal),
      bridge: async (reply) => {
        this.#daemon.track();
        this.#daemon.closeLiveView();
        const [browser, contextId] = await Promise.all([handles.browser.get(), guard.contextId()]);
        return new CdpBridge({ browser, contextId, reply, before: guard.before, admits: guard.admits });
      },
    });
    handles.session.secrets.add("STEP_TOKEN", this.#server.token);
    this.env = { ...this.#daemon.env(this.#server.address("ws")), [STEP_URL]: this.#server.address("http") };
  }

  /** What `Remember … as "name"` lines have read. */
  get remembered(): Record<string, string> {
    const { variables } = this.handles;
    return Object.fromEntries([...variables.inUse()].filter(([name]) => variables.isRemembered(name)));
  }

  /** From now until `endShell`, `zibby step` is answered. */
  beginShell(moment: Moment): void {
    this.#heed(moment.signal);
    this.#shell = new ShellLines(moment);
  }

  /** The step's verdict, from its exit code and its `zibby step` lines. */
  async endShell(exitCode: number | null): Promise<StepOutcome> {
    const shell = this.#shell;
    this.#shell = undefined;
    if (exitCode === null) this.#daemon.abandon();
    return shellVerdict(exitCode, (await shell?.end()) ?? []);
  }

  /** `values` are what the line's {{variables}} stand for, before any other source. */
  async perform({ index, signal }: Moment, text: string, values: Record<string, string> = {}): Promise<StepOutcome> {
    const { variables, session } = this.handles;
    try {
      this.#heed(signal);
      using _lent = variables.lend(values);
      // Reading a variable registers it, if it is a secret, before anything is written.
      for (const name of variablesIn(parseValue(text))) variables.peek(name);
      const outcome = await this.#english.perform(index, text);
      session.writeLines(FILES.liveEvents, this.#english.events);
      return session.redact(outcome);
    } catch (error) {
      return session.redact(unsettled(error));
    }
  }

  async ask({ index, signal }: Moment, prompt: string): Promise<StepOutcome> {
    const { agent, session } = this.handles;
    try {
      this.#heed(signal);
      if (!agent)
        throw undecided("An agent step needs an agent, and none is in use.", {
          hint: "Install one, or pass --agent external.",
        });
      const { judge } = await import("./judge");
      const onWork = (work: AgentWork): void => this.#agents.add(index, work);
      return session.redact(
        await judge({ title: this.test.title, prompt, index }, { ...this.setting, session, agent, onWork }),
      );
    } catch (error) {
      return session.redact(unsettled(error));
    }
  }

  /** Its path in the session. There is none of a blank page, or of one that a dialog has frozen. */
  async screenshot(index: number): Promise<string | undefined> {
    const { page, question } = this.setting.browsing;
    if (question || page.url() === "about:blank") return;
    const options = { type: "jpeg", quality: 80, caret: "initial", timeout: 2_000 } as const;
    const picture = await page.screenshot(options).catch(() => undefined);
    if (!picture) return;
    const name = FILES.stepPicture(index + 1);
    await Bun.write(this.handles.session.file(name), picture);
    return name;
  }

  /** Why the page or its element is missing, if it is. It throws where the app is unreachable or broken. */
  lacks(requirement: PageRequirement, signal: AbortSignal): Promise<string | undefined> {
    return lackOf(requirement, this.setting, this.handles, signal);
  }

  ofFailure(): Promise<Partial<Failure>> {
    return this.evidence.ofFailure(this.setting.browsing);
  }

  async close(status: Verdict): Promise<Closed> {
    const { session, variables } = this.handles;
    const { browsing, history } = this.setting;
    const { events } = this.#english;
    const { calls, work } = this.#agents;
    await Promise.all([this.#daemon, this.#server].map((part) => part[Symbol.asyncDispose]()));
    if (browsing.question) await raceDeadline(browsing.question.dismiss(), 2_000).catch(() => {});
    await this.handles.login?.onEnd?.(browsing.page, status);
    const { notes, ...paths } = await this.evidence.finish(status === "passed");
    markSecretEchoes(events, session);
    session.writeLines(FILES.liveEvents, events);
    session.write(FILES.events, timelineOf(events, calls, "execute_live"));
    const { recording, notes: remarks } = await this.#english.save(status === "passed");
    return {
      steps: events,
      notes: [...notes, ...remarks],
      dialogs: browsing.dialogsSeen.map(({ type, message }) => ({ type, message })),
      variables: variables.uses(),
      values: valuesInUse(variables),
      hasClosedRoots: history.hasClosedRoots,
      recording,
      agent: work,
      ...paths,
    };
  }

  #heed(signal: AbortSignal): void {
    const { browsing } = this.setting;
    browsing.handTo({ ...browsing.options, signal });
  }

  #lineFromShell({ text, env }: LineRequest, callerGone: AbortSignal): Promise<LineReply> {
    const shell = this.#shell;
    if (!shell) throw new Error("The step that started this command is over.");
    const { project, session, variables } = this.handles;
    // What the step only inherited keeps its place after --var and the config.
    const isOwn = ([name, value]: [string, string]): boolean =>
      project.env[name] !== value && !variables.isRemembered(name);
    return shell.take(async (moment) => {
      const outcome = await this.perform(moment, text, Object.fromEntries(Object.entries(env).filter(isOwn)));
      this.#heed(shell.moment.signal);
      const read = outcome.problem ? [] : this.#english.lastRead.map((name) => [name, variables.get(name)]);
      return { ...outcome, text: session.redact(text), remembered: Object.fromEntries(read) };
    }, callerGone);
  }
}
