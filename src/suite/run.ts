import { Agents } from "../agents/agents";
import { type AgentName, chooseAgent } from "../agents/choice";
import { ZibbyError } from "../base/errors";
import { interruptSignal } from "../base/interrupt";
import { branchUrl } from "../base/project/branch-url";
import type { Capture } from "../base/project/config";
import type { Project } from "../base/project/project";
import { chooseBrowsers } from "../browser/choices";
import { hasDisplay } from "../browser/launch";
import type { SharedBrowser } from "../browser/shared-browser";
import { memoryExists } from "../memory/paths";
import type { RunMemory } from "../memory/run-memory";
import type { Verdict } from "../model/event";
import type { RunReport, TestReport } from "../model/report";
import type { Test } from "../model/test";
import { concludeRun, statusOf } from "../model/verdict";
import type { Again } from "../runner/again";
import type { RunHandles, Settings } from "../runner/handles";
import { personalLogins } from "../runner/personal-logins";
import { markRunning, pruneSessions } from "../sessions/prune";
import { newId, type Session, sessionsFolder } from "../sessions/session";
import { failureOf, type RunContext } from "./attempts";
import { isHeadlessAsked } from "./head-start";
import { runHook } from "./hooks";
import { setupOf, suiteOf } from "./identity";
import { openInbox } from "./inbox";
import { rememberFailures } from "./last-failed";
import { loginOf } from "./logins/choice";
import { keptProofs } from "./prove/kept";
import type { Reporter } from "./reporter";
import { isBlocking } from "./reports/account";
import { savePart } from "./reports/part";
import { type RunBrowser, RunBrowsers } from "./run-browsers";
import { type Plan, runAll } from "./schedule";
import { isFileTest } from "./test-files/model";
import { warmUpSoon } from "./warm-up";

/** One zibby process drives them all, and more would mostly wait for it. */
const MOST_WORKERS = 4;

/** What the command line said. Anything left out comes from the config, then from the number of tests. */
export type RunOptions = Omit<Settings, "video" | "trace"> &
  Partial<Plan> & {
    agent?: AgentName;
    model?: string;
    headless?: boolean;
    /** The first of the browsers, where it has been started already. */
    startedBrowser?: SharedBrowser;
    video?: Capture;
    trace?: Capture;
    runId?: string;
    shard?: RunReport["shard"];
    partsDue?: number;
    /** The tests of all shards. */
    beforeSharding?: Test[];
    /** From `--browser`. */
    browsers?: string[];
    connect?: string[];
    /** From `--workflow`. */
    workflow?: string;
    frontEnd?: RunContext["frontEnd"];
    pause?: RunContext["pause"];
    /** Left out where a run never has memory. `isAsked` starts one in a project that has none. */
    memory?: { isAsked?: boolean; offline?: boolean };
  };

/** One invocation. It owns the browsers, the web servers, the MCP listener and the signals. */
export class Run implements AsyncDisposable {
  readonly id: string;
  readonly interrupt = interruptSignal();
  readonly #plan: Plan;
  readonly #servers = new AsyncDisposableStack();
  readonly #handles: Omit<RunHandles, "browser"> & { memory?: RunMemory };
  readonly #browsers: RunBrowsers;
  readonly #lacksDisplay: boolean;
  #app?: Promise<void>;

  constructor(
    project: Project,
    private readonly options: RunOptions,
    private readonly reporter: Reporter,
    isSingle: boolean,
  ) {
    const { config, env } = project;
    this.id = options.runId ?? newId();
    const agent = chooseAgent(options.agent, project);
    if (agent === "none" && options.rules === false)
      throw new ZibbyError(
        "--no-rules gives every line to an agent, and none is in use.",
        "Install one, or pass --agent external.",
      );
    const agents = agent === "none" ? undefined : new Agents(agent, project, reporter, options.model);
    const wantsHeadless = isHeadlessAsked(options, project) ?? !(isSingle || options.pause);
    const servers = options.connect?.length ?? 0;
    this.#lacksDisplay = !wantsHeadless && !servers && !hasDisplay(env);
    const capture = isSingle ? "on" : "on-failure";
    const settings = {
      ...options,
      video: options.video ?? config.video ?? capture,
      trace: options.trace ?? config.trace ?? capture,
    };
    this.#browsers = new RunBrowsers(chooseBrowsers(project, options.browsers), {
      headless: wantsHeadless || this.#lacksDisplay,
      hasSpares: wantsHeadless || this.#lacksDisplay,
      started: options.startedBrowser,
      connect: options.connect,
      onLost: (error) => reporter.warn(`${failureOf(error).reason} The other servers take its tests.`),
    });
    const { interrupt } = this;
    const listener = { lineStarted() {}, lineEnded() {} };
    const inbox = { url: config.mail?.mailpit };
    this.#handles = {
      inbox,
      project,
      settings,
      agents,
      listener,
      interrupt,
      holdExit: interrupt.holdExit,
    };
    // Windows that cover each other, one person at a prompt and hooks that reset the app do not mix with workers.
    const { beforeEach, afterEach } = config.hooks;
    const wantsOne = !wantsHeadless || agent === "external" || beforeEach || afterEach;
    this.#plan = {
      workers:
        options.workers ??
        config.workers ??
        (wantsOne ? 1 : Math.max(servers, Math.min(MOST_WORKERS, Math.ceil(navigator.hardwareConcurrency / 2)))),
      retries: options.retries ?? config.retries,
      repeat: options.repeat ?? 1,
      bail: options.bail ?? false,
    };
  }

  /** May be called again, as `--watch` does: the browser and the app stay up. */
  async tests(tests: Test[]): Promise<RunReport> {
    const started = Date.now();
    const { project } = this.#handles;
    const browsers = this.#browsers.all.map(({ name }) => name);
    const suite = suiteOf(this.options.beforeSharding ?? tests, project, browsers, this.options.workflow);
    // A shard may be empty.
    if (tests.length === 0) return this.#announce(this.#conclude({ suite, tests: [] }));
    // Looked up for each round, since the branch may change under --watch.
    this.#handles.settings.baseUrl = this.options.baseUrl ?? branchUrl(project);
    const logins: TestReport[] = [];
    const memory = await this.#memory();
    memory?.beginRound();
    const { handles } = await this.#runContext([]);
    using _ = markRunning(project, started);
    // Tidying up is no reason to stop a run.
    const pruning = pruneSessions(project).catch(() => {});
    const reports: TestReport[] = [];
    let report: RunReport;
    const unlessInterrupted = (error: unknown): void => {
      if (!this.interrupt.aborted) throw error;
    };
    const first = tests[0] as Test;
    // A test file may need no page, and a stored login needs a context of its own.
    if (!isFileTest(first) && !loginOf(first, project.config)) this.prepareNextRound();
    using _warmUp = warmUpSoon(first, project);
    await this.#start().catch(unlessInterrupted);
    if (this.interrupt.aborted) return this.#announce(this.#conclude({ suite, tests: [] }));
    try {
      await runHook("beforeAll", { ZIBBY_RUN_ID: this.id }, handles).catch(unlessInterrupted);
      // One after the other, so that the first records what the others replay.
      for (const browser of this.#browsers.all) {
        if (this.interrupt.aborted || (this.#plan.bail && reports.some(isBlocking))) break;
        if (browsers.length > 1) this.reporter.note(`Running in ${browser.name}.`);
        for (const { spare } of browser.pool.members) if (spare) spare.upcoming = tests.length * this.#plan.repeat;
        reports.push(...(await runAll(tests, this.#plan, await this.#runContext(tests, browser, logins))));
      }
    } finally {
      const notRun = tests.length * this.#plan.repeat * browsers.length - reports.length || undefined;
      const status = statusOf({ tests: reports, notRun }, this.options.strict);
      const facts = { ZIBBY_RUN_ID: this.id, ZIBBY_STATUS: status };
      const failure = await runHook("afterAll", facts, handles).then(() => undefined, failureOf);
      const durationMs = Date.now() - started;
      report = this.#conclude({
        suite,
        notRun,
        durationMs,
        failure,
        logins: logins.length ? logins : undefined,
        tests: reports,
      });
      this.#keep(report);
      memory?.endRound(report, this.options.strict);
    }
    await Promise.all([pruning, rememberFailures(project, reports)]);
    return this.#announce(report);
  }

  /** For a command that makes its own attempts at `tests`. The app, the logins and the hooks are those of a run, in its first browser. */
  async attempts<Result extends { status: Verdict }>(
    tests: Test[],
    work: (runContext: RunContext, plan: Plan) => Promise<Result>,
  ): Promise<Result> {
    this.#handles.settings.baseUrl = this.options.baseUrl ?? branchUrl(this.#handles.project);
    const runContext = await this.#runContext(tests);
    await this.#start();
    let result: Result | undefined;
    try {
      await runHook("beforeAll", { ZIBBY_RUN_ID: this.id }, runContext.handles);
      result = await work(runContext, this.#plan);
      return result;
    } finally {
      const facts = { ZIBBY_RUN_ID: this.id, ZIBBY_STATUS: result?.status ?? "error" };
      await runHook("afterAll", facts, runContext.handles).catch((error) =>
        this.reporter.warn(failureOf(error).reason),
      );
    }
  }

  /** Opens the first test's context ahead of it, as in the pause between two rounds of `--watch`. */
  prepareNextRound(): void {
    if (!this.interrupt.aborted) this.#browsers.all[0].pool.next.spare?.prepare();
  }

  /** Only execute_live gives a verdict, and so a report. */
  async again(again: Again): Promise<{ session: Session; report?: RunReport }> {
    const [{ restartOf }, { runAgain }] = await Promise.all([import("../runner/again"), import("./run-again")]);
    const restart = restartOf(again, this.#handles.project, this.#handles.settings);
    this.#handles.settings = restart.settings;
    // Memory has a session's rows already, and they never change.
    const memory = again.copy && again.node !== "generate_script" ? await this.#memory() : undefined;
    memory?.beginRound();
    const { session, report } = await runAgain(again, restart, await this.#runContext([again.test]), () =>
      this.#start(),
    );
    const ended = this.#conclude({ tests: report ? [report] : [] });
    // In place, the session stays a part of the run that made it.
    if (again.copy) this.#keep(ended);
    memory?.endRound(ended, this.options.strict);
    return { session, report: report && this.#announce(ended) };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const { agents, memory } = this.#handles;
    await Promise.all([this.#browsers, agents, memory, this.#servers].map((part) => part?.[Symbol.asyncDispose]()));
    this.interrupt[Symbol.dispose]();
  }

  /** A project without memory loads none of its code. */
  async #memory(): Promise<RunMemory | undefined> {
    const { project, memory } = this.#handles;
    const wish = this.options.memory;
    if (memory || !wish || !(wish.isAsked || memoryExists(project.root))) return memory;
    const { RunMemory } = await import("../memory/run-memory");
    const warn = (text: string): void => this.reporter.warn(text);
    this.#handles.memory = new RunMemory(project, { offline: wish.offline, interrupt: this.interrupt, warn });
    return this.#handles.memory;
  }

  async #runContext(
    tests: Test[],
    browser: RunBrowser = this.#browsers.all[0],
    loginReports?: TestReport[],
  ): Promise<RunContext> {
    const { name, project, pool } = browser;
    const settings = { ...this.#handles.settings, browser: name };
    if (browser !== this.#browsers.all[0]) {
      settings.keepsRecordedLines = true;
      if (settings.recordings === "fresh") settings.recordings = "use";
    }
    const runContext = {
      runId: this.id,
      reporter: this.reporter,
      handles: { ...this.#handles, ...pool.next, project, settings, heals: new Map() },
      pool,
      frontEnd: this.options.frontEnd,
      pause: this.options.pause,
      proofs: keptProofs(project),
    };
    const { config } = this.#handles.project;
    const withLogin = tests.filter((test) => loginOf(test, config) ?? Object.keys(personalLogins(test, config)).length);
    if (withLogin.length === 0) return runContext;
    const { loginsFor } = await import("./login-tools");
    return { ...runContext, logins: loginsFor(runContext, this.#plan.retries, loginReports) };
  }

  /** A browser or an app that cannot start is one error for the run, not one for each test. */
  async #start(): Promise<void> {
    if (this.#lacksDisplay && !this.#app) this.reporter.note("There is no display, so the browser runs headless.");
    this.#app ??= this.#startApp();
    const both = [this.#browsers.start(), this.#app];
    await Promise.allSettled(both);
    await Promise.all(both);
  }

  async #startApp(): Promise<void> {
    const { webServer, baseUrl, mail } = this.#handles.project.config;
    const { inbox = {} } = this.#handles;
    // An app may try its mail server as it starts.
    if (mail?.smtp) inbox.url = await openInbox(mail.smtp, this.#servers);
    const moved = URL.parse(this.#handles.settings.baseUrl ?? "")?.origin;
    const own = [...webServer.map(({ url }) => url), ...(baseUrl ? [baseUrl] : [])];
    if (webServer.length === 0) return;
    if (moved && !own.some((url) => new URL(url).origin === moved))
      return this.reporter.note(
        `${this.options.baseUrl ? "--base-url" : "This branch's address"} names another site, so webServer is not started.`,
      );
    const { startWebServer } = await import("./web-server");
    for (const server of webServer)
      await startWebServer(server, this.#handles, this.#servers, (text) => this.reporter.note(text));
  }

  #conclude(facts: Omit<RunReport, "status" | "runId" | "endedAt">): RunReport {
    const { shard, partsDue, strict } = this.options;
    const interrupted = this.interrupt.aborted || undefined;
    const setup = setupOf(this.#handles.project, this.options);
    return concludeRun({ runId: this.id, interrupted, shard, partsDue, setup, ...facts }, strict);
  }

  #keep(report: RunReport): void {
    try {
      savePart(sessionsFolder(this.#handles.project), report);
    } catch (error) {
      this.reporter.warn(`The run's verdict was not kept with its sessions. ${failureOf(error).reason}`);
    }
  }

  #announce(report: RunReport): RunReport {
    this.reporter.runEnded(report);
    const all = [...report.tests, ...(report.logins ?? [])];
    if (this.#handles.agents && all.every(({ agent, status }) => !agent && status !== "error"))
      this.reporter.note("No agent was needed.");
    return report;
  }
}
