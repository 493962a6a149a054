// The browser of one test file: what its shell steps, English lines and agent steps share.

import type { Env } from "../../../base/environment";
import { assertAble } from "../../../browser/firefox/gaps";
import { masksFor } from "../../../browser/photograph";
import { afterLine } from "../../../browser/steps/answering";
import type { History } from "../../../browser/steps/history";
import type { AgentWork } from "../../../model/agent-work";
import type { Verdict } from "../../../model/event";
import type { Assertions } from "../../../model/results";
import type { Test } from "../../../model/test";
import { undecided } from "../../../model/unmet";
import { parseValue, variablesIn } from "../../../model/value";
import type { Evidence } from "../../../runner/evidence";
import type { Handles } from "../../../runner/handles";
import { type Closed, LiveTest } from "../../../runner/live-test";
import { outcomeOf } from "../../../runner/walk";
import { FILES } from "../../../sessions/format";
import { CdpBridge } from "./cdp-bridge";
import { CdpGuard } from "./cdp-guard";
import { Daemon } from "./daemon";
import { EnglishLines } from "./english";
import type { CurrentStep, StepOutcome } from "./outcome";
import { type LineReply, type LineRequest, STEP_URL } from "./protocol";
import { lackOf, type PageRequirement } from "./requirement";
import { ShellLines } from "./shell-lines";
import { shellVerdict } from "./shell-verdict";
import { StepServer } from "./step-server";

function outcomeFrom(error: unknown): StepOutcome {
  const { status, problem } = outcomeOf(error);
  return { status, problem, findings: {} };
}

export class TestBrowser {
  readonly evidence: Evidence;
  /** What a step's environment needs for `agent-browser` and `zibby step` to reach this browser. */
  readonly env: Env;
  readonly #english: EnglishLines;
  readonly #server: StepServer;
  readonly #daemon = new Daemon();
  #shell?: ShellLines;
  #askedForBridge = false;
  /** The last action as the latest English line left it. */
  #actionAfterLine?: History["lastAction"];

  static async open(test: Test, handles: Handles): Promise<TestBrowser> {
    const spec = { ...test, assertions: [], baseUrl: handles.settings.baseUrl ?? handles.project.config.baseUrl };
    return new TestBrowser(spec, await LiveTest.open(spec, handles), handles);
  }

  private constructor(
    private readonly test: Assertions,
    private readonly live: LiveTest,
    private readonly handles: Handles,
  ) {
    this.evidence = live.evidence;
    this.#english = new EnglishLines(test, live, handles);
    const guard = new CdpGuard(live.context.browsing, live.context.history);
    this.#server = new StepServer({
      line: (request, signal) => this.#lineFromShell(request, signal),
      bridge: async (reply) => {
        this.#daemon.track();
        this.#askedForBridge = true;
        assertAble(live.context.browsing.context.browser(), "agentBrowser");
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
  beginShell(current: CurrentStep): void {
    this.#stopOn(current.signal);
    this.#askedForBridge = false;
    this.#shell = new ShellLines(current);
  }

  /** The step's verdict, from its exit code and its `zibby step` lines. */
  async endShell(exitCode: number | null): Promise<StepOutcome> {
    const shell = this.#shell;
    this.#shell = undefined;
    if (exitCode === null) this.#daemon.abandon();
    const lines = (await shell?.end()) ?? [];
    try {
      // Whatever the step made of being turned away, it says nothing of the app.
      if (this.#askedForBridge) assertAble(this.live.context.browsing.context.browser(), "agentBrowser");
    } catch (error) {
      return outcomeFrom(error);
    }
    return shellVerdict(exitCode, lines);
  }

  /** `values` are what the line's {{variables}} stand for, before any other source. */
  async perform(
    { index, signal }: CurrentStep,
    text: string,
    values: Record<string, string> = {},
  ): Promise<StepOutcome> {
    const { variables, session } = this.handles;
    try {
      this.#stopOn(signal);
      using _lent = variables.lend(values);
      // Reading a variable registers it, if it is a secret, before anything is written.
      for (const name of variablesIn(parseValue(text))) variables.peek(name);
      const outcome = await this.#english.perform(index, text);
      this.#actionAfterLine = this.live.context.history.lastAction;
      return session.redact(outcome);
    } catch (error) {
      return session.redact(outcomeFrom(error));
    }
  }

  /**
   * Waits until the app has answered the English lines, and gives the verdict if that answer undoes them.
   * Where agent-browser has acted since, the page is the script's to judge.
   */
  async finish(): Promise<Omit<StepOutcome, "findings"> | undefined> {
    const { context } = this.live;
    if (context.history.lastAction !== this.#actionAfterLine) return;
    try {
      await afterLine(context, "end");
    } catch (error) {
      const { status, problem } = outcomeOf(error);
      return this.handles.session.redact({ status, problem });
    }
  }

  async ask({ index, signal }: CurrentStep, prompt: string): Promise<StepOutcome> {
    const { agent, session } = this.handles;
    try {
      this.#stopOn(signal);
      if (!agent)
        throw undecided("An agent step needs an agent, and none is in use.", {
          hint: "Install one, or pass --agent external.",
        });
      const { askAgentStep } = await import("./agent-step");
      const onWork = (work: AgentWork): void => this.live.agents.add({ work }, index);
      return session.redact(
        await askAgentStep({ title: this.test.title, prompt, index }, { ...this.live.context, session, agent, onWork }),
      );
    } catch (error) {
      return session.redact(outcomeFrom(error));
    }
  }

  /** Its path in the session. There is none of a blank page, or of one that a dialog has frozen. */
  async screenshot(index: number): Promise<string | undefined> {
    const { browsing } = this.live.context;
    const { page, question } = browsing;
    if (question || page.url() === "about:blank") return;
    const mask = await masksFor(browsing);
    const options = { mask, type: "jpeg", quality: 80, caret: "initial", timeout: 2_000 } as const;
    const picture = mask && (await page.screenshot(options).catch(() => undefined));
    if (!picture) return;
    const name = FILES.stepPicture(index + 1);
    this.handles.session.writePicture(name, picture);
    return name;
  }

  /** Why the page or its element is missing, if it is. It throws where the app is unreachable or broken. */
  lacks(requirement: PageRequirement, signal: AbortSignal): Promise<string | undefined> {
    return lackOf(requirement, this.live.context, this.handles, signal);
  }

  async close(status: Verdict): Promise<Closed> {
    await Promise.all([this.#daemon, this.#server].map((part) => part[Symbol.asyncDispose]()));
    return this.live.close(status);
  }

  #stopOn(signal: AbortSignal): void {
    const { browsing } = this.live.context;
    browsing.handTo({ ...browsing.options, signal });
  }

  #lineFromShell({ text, env }: LineRequest, callerGone: AbortSignal): Promise<LineReply> {
    const shell = this.#shell;
    if (!shell) throw new Error("The step that started this command is over.");
    const { project, session, variables } = this.handles;
    // What the step only inherited keeps its place after --var and the config.
    const isOwn = ([name, value]: [string, string]): boolean =>
      project.env[name] !== value && !variables.isRemembered(name);
    return shell.take(async (current) => {
      const outcome = await this.perform(current, text, Object.fromEntries(Object.entries(env).filter(isOwn)));
      this.#stopOn(shell.current.signal);
      const read = outcome.problem ? [] : this.#english.lastRead.map((name) => [name, variables.get(name)]);
      return { ...outcome, text: session.redact(text), remembered: Object.fromEntries(read) };
    }, callerGone);
  }
}
