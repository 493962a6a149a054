// The steps of a test file, one after the other.

import { castsDoubt } from "../../model/approval";
import { type Verdict, WORST_FIRST } from "../../model/event";
import type { BrowserResult, Failure, LineResult } from "../../model/results";
import type { Line } from "../../model/test";
import { Problem } from "../../model/unmet";
import type { Handles } from "../../runner/handles";
import { skipped } from "../../runner/walk";
import { FILES } from "../../sessions/format";
import type { CurrentStep } from "./browser/outcome";
import type { TestBrowser } from "./browser/test-browser";
import { failureFrom } from "./errors";
import type { FileTest, Program } from "./model";
import { runShellStep, type Settled } from "./shell-step";
import { asLine, fill, valueFor } from "./text";
import { baseUrlOf, type Workspace } from "./workspace";

type PhasedStep = Program["steps"][number];

export class Sequence {
  readonly #lines: LineResult[] = [];
  readonly #notes: string[] = [];
  #status: Verdict = "passed";
  #failure?: Failure;
  #remembered: Record<string, string> = {};

  constructor(
    private readonly test: FileTest,
    private readonly browser: TestBrowser,
    private readonly workspace: Workspace,
    private readonly handles: Handles,
  ) {}

  /** `signal` ends the setup and the steps. Nothing but their own time limits ends the teardown's. */
  async run(signal: AbortSignal): Promise<Pick<BrowserResult, "status" | "failure" | "lines" | "notes">> {
    const { holdExit } = this.handles;
    const { steps } = this.test.program;
    using _ = holdExit?.();
    let isStopped = false;
    for (const [index, step] of steps.entries()) {
      if (step.phase === "teardown") await this.#take(step, { index, signal: new AbortController().signal });
      else if (isStopped) this.#record({ ...skipped(this.test.lines[index] as Line), phase: step.phase });
      else isStopped = !(await this.#take(step, { index, signal }));
    }
    const checks = ({ phase, shell, checks, judgement }: LineResult): unknown =>
      phase === "steps" && (shell || checks?.length || judgement);
    if (this.#status === "passed" && !this.#lines.some(checks))
      this.#notes.push("This test checks nothing: its actions ran, but no step says what should follow.");
    return { status: this.#status, failure: this.#failure, lines: this.#lines, notes: this.#notes };
  }

  /** Whether the next step may run. It never throws, or the teardown would be lost. */
  async #take(step: PhasedStep, current: CurrentStep): Promise<boolean> {
    const { listener, session } = this.handles;
    const line = this.test.lines[current.index] as Line;
    listener.lineStarted(session.redact(line));
    const started = Date.now();
    const settled = await this.#settle(step, current).catch(
      (error): Settled => ({ status: "error", findings: {}, problem: failureFrom(error) }),
    );
    const timing = { at: started - this.browser.evidence.startedAt, duration: Date.now() - started };
    const screenshotPath = await this.browser.screenshot(current.index).catch(() => undefined);
    const { status, findings, problem = { reason: "The step did not pass." } } = settled;
    const result = { ...skipped(line), ...findings, status, phase: step.phase, screenshotPath, ...timing };
    const hasHeld = status === "passed" || status === "warning";
    this.#record(hasHeld ? result : { ...result, problem: Problem.parse(problem) });
    if (hasHeld) return true;
    await this.#noteFailure(step, status, { file: line.file, line: line.line, text: line.text, ...problem });
    // So that one run shows every rename.
    if (findings.approvals && status === "undecided") return true;
    // An opinion of a page has changed nothing on it.
    return step.kind === "agent" && step.phase === "steps" && status !== "error";
  }

  /** The last of the steps, of whatever kind, also answers for what the app's late answers undo. */
  async #settle(step: PhasedStep, current: CurrentStep): Promise<Settled> {
    const settled = await this.#perform(step, current);
    const isLast = step === this.test.program.steps.findLast(({ phase }) => phase === "steps");
    return isLast && !settled.problem ? { ...settled, ...(await this.browser.finish()) } : settled;
  }

  async #perform(step: PhasedStep, current: CurrentStep): Promise<Settled> {
    const { browser, workspace } = this;
    const base = baseUrlOf(this.handles);
    current.signal.throwIfAborted();
    const remembered = Object.entries(browser.remembered).filter(([name, value]) => this.#remembered[name] !== value);
    this.#remembered = browser.remembered;
    workspace.pass(Object.fromEntries(remembered));
    if (step.kind === "agent") {
      const question = fill(step.body, base);
      const answered = await browser.ask(current, question);
      return { ...answered, findings: { ...answered.findings, question } };
    }
    if (step.kind === "shell") {
      const env = { ZIBBY_STATUS: step.phase === "teardown" ? this.#status : undefined };
      return runShellStep(step, current, { browser, workspace, env });
    }
    const { line, slots } = asLine(step.body);
    const values = Object.fromEntries([...slots].map(([name, slot]) => [name, valueFor(slot, base)]));
    return browser.perform(current, line, { ...workspace.values, ...values });
  }

  /** The first of the worst steps speaks for the test. Only one of its own steps can fail it. */
  async #noteFailure({ phase }: PhasedStep, own: Verdict, failure: Failure): Promise<void> {
    // What follows an unapproved change is evidence of nothing.
    const failed = this.#lines.some(({ approvals }) => approvals?.some(castsDoubt))
      ? "undecided"
      : phase === "steps"
        ? "failed"
        : "error";
    const status = own === "failed" ? failed : own;
    const reason = phase === "steps" ? failure.reason : `The ${phase} did not finish. ${failure.reason}`;
    if (WORST_FIRST.indexOf(status) >= WORST_FIRST.indexOf(this.#status))
      return void this.#notes.push(`${failure.file}:${failure.line}: ${reason}`);
    this.#status = status;
    this.#failure = { ...failure, reason, ...(await this.browser.evidence.ofFailure().catch(() => {})) };
  }

  #record(result: LineResult): void {
    const { session, listener } = this.handles;
    this.#lines.push(result);
    listener.lineEnded(session.redact(result));
    try {
      session.appendLine(FILES.liveLines, result);
    } catch {
      // A full disk is the test's error once the teardown has run, when the result is written.
    }
  }
}
