import { Agents } from "../agents/agents";
import { type AgentName, chooseAgent } from "../agents/choice";
import { hasDisplay } from "../browser/launch";
import { SharedBrowser } from "../browser/shared-browser";
import { ZibbyError } from "../errors";
import type { Capture } from "../project/config";
import type { Project } from "../project/project";
import type { Settings } from "../recipe/handles";
import type { NodeName } from "../recipe/recipe";
import { newId, Session } from "../session/session";
import type { Test } from "../spec/model";
import { interruptSignal } from "./interrupt";
import { type RunReport, statusOf, type TestReport } from "./report";
import type { Reporter } from "./reporter";
import { type RunHandles, runNode, runTest } from "./run-test";

/** What the command line said. Anything left out comes from the config, then from the number of tests. */
export type RunOptions = Omit<Settings, "video" | "trace"> & {
  agent?: AgentName;
  model?: string;
  headless?: boolean;
  video?: Capture;
  trace?: Capture;
  strict?: boolean;
};

/** One invocation. It owns the browser, the MCP listener and the signals. */
export class Run implements AsyncDisposable {
  readonly id = newId();
  readonly #interrupt = interruptSignal();
  readonly #handles: RunHandles;
  readonly #lacksDisplay: boolean;

  constructor(
    project: Project,
    private readonly options: RunOptions,
    private readonly reporter: Reporter,
    isSingle: boolean,
  ) {
    const { config, env, root } = project;
    const agent = chooseAgent(options.agent, project);
    if (agent === "none" && options.rules === false)
      throw new ZibbyError(
        "--no-rules gives every line to an agent, and none is in use.",
        "Install one, or pass --agent external.",
      );
    const agents = agent === "none" ? undefined : new Agents(agent, project, reporter, options.model);
    const wantsHeadless =
      options.headless ?? (/^(1|true)$/.test(env.ZIBBY_HEADLESS ?? "") || undefined) ?? config.headless ?? !isSingle;
    this.#lacksDisplay = !wantsHeadless && !hasDisplay(env);
    const capture = isSingle ? "on" : "on-failure";
    const settings = {
      ...options,
      video: options.video ?? config.video ?? capture,
      trace: options.trace ?? config.trace ?? capture,
    };
    const browser = new SharedBrowser({
      env,
      root,
      headless: wantsHeadless || this.#lacksDisplay,
      setting: config.browser.path,
      args: config.browser.args,
    });
    this.#handles = {
      project,
      settings,
      browser,
      agents,
      heals: new Map(),
      listener: reporter,
      interrupt: this.#interrupt,
    };
  }

  async tests(tests: Test[]): Promise<RunReport> {
    await this.#startBrowser();
    const reports: TestReport[] = [];
    for (const test of tests) {
      if (this.#interrupt.aborted) break;
      const session = Session.create(this.#handles.project);
      this.reporter.testStarted(test);
      reports.push(await runTest(test, session, this.id, this.#handles));
      this.reporter.testEnded(reports.at(-1) as TestReport);
    }
    return this.#report(reports, tests.length);
  }

  /** Only execute_live gives a verdict, and so a report. */
  async node(node: NodeName, test: Test, session: Session): Promise<RunReport | undefined> {
    if (node === "execute_live") {
      await this.#startBrowser();
      this.reporter.testStarted(test);
    }
    const report = await runNode(node, test, session, this.#handles);
    if (report) this.reporter.testEnded(report);
    return report && this.#report([report], 1);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([this.#handles.browser, this.#handles.agents].map((part) => part?.[Symbol.asyncDispose]()));
    this.#interrupt[Symbol.dispose]();
  }

  /** A browser that cannot start is one error for the run, not one for each test. */
  async #startBrowser(): Promise<void> {
    if (this.#lacksDisplay) this.reporter.note("There is no display, so the browser runs headless.");
    await this.#handles.browser.get();
  }

  #report(tests: TestReport[], planned: number): RunReport {
    const status = statusOf(tests, this.options.strict ?? false);
    const report: RunReport = this.#interrupt.aborted
      ? { status: status === "failed" ? status : "error", runId: this.id, interrupted: true, tests }
      : { status, runId: this.id, tests };
    this.reporter.runEnded(report, planned);
    if (this.#handles.agents && tests.every(({ agent, status }) => !agent && status !== "error"))
      this.reporter.note("No agent was needed.");
    return report;
  }
}
