// One attempt at a test, with its hooks and its login, and the report that several attempts add up to.

import { addAbortListener } from "node:events";
import { explain } from "../base/errors";
import type { TestReport } from "../model/report";
import type { Failure } from "../model/results";
import type { Test } from "../model/test";
import { sumUsage } from "../model/usage";
import { failsStrict } from "../model/verdict";
import type { Login } from "../runner/handles";
import { type RunHandles, runTest } from "../runner/lifecycle";
import { type Outcome, saveOutcome } from "../sessions/outcome";
import { Session } from "../sessions/session";
import { runHook } from "./hooks";
import type { Logins } from "./logins/logins";
import type { Reporter } from "./reporter";
import { isOpen } from "./reports/account";
import { isFileTest } from "./test-files/model";

export type RunContext = {
  runId: string;
  handles: RunHandles;
  reporter: Reporter;
  logins?: Logins;
  /** Stands in for `play` where a session's nodes run again, or a user's workflow runs. */
  play?: typeof play;
};
/** Where a test runs. `worker` counts from 1. */
export type WorkerSlot = { worker: number; isAlone: boolean };
/** `mishap` is a cause outside the test that may be why it did not pass. */
export type Tried = { report: TestReport; mishap?: "crash" | "login" };

export function failureOf(error: unknown): Failure {
  const { message, hint } = explain(error);
  return { reason: message, hint };
}

/** Notes how an attempt ended in its session, from which memory learns now or at an import. */
export function conclude(
  report: TestReport,
  facts: Pick<Outcome, "kind" | "attempt">,
  { memory, settings }: RunHandles,
): void {
  const isFaulted = settings.strict && facts.kind === "test" && failsStrict({ ...report, flaky: facts.attempt > 1 });
  try {
    saveOutcome(report.sessionPath, { ...report, ...facts, failsStrict: isFaulted || undefined });
  } catch {
    // A disk that is full has already been the test's error, or comes too late to be.
  }
  memory?.learn(report.sessionPath);
}

/** Runs a test in a new session. */
export async function play(
  test: Test,
  { runId, handles }: RunContext,
  own: Partial<RunHandles>,
  prepared: { login?: (session: Session) => Login; obstacle?: unknown },
  run: typeof runTest = runTest,
): Promise<TestReport> {
  const session = Session.create(handles.project);
  // What listens to the run's own signal would stay in memory until the run ends.
  const stop = new AbortController();
  using _ = addAbortListener(handles.interrupt, () => stop.abort(handles.interrupt.reason));
  const all = { ...handles, ...own, interrupt: stop.signal, login: prepared.login?.(session) };
  return await run(test, session, runId, all, prepared.obstacle);
}

export async function attempt(
  test: Test,
  number: number,
  { worker, isAlone }: WorkerSlot,
  runContext: RunContext,
): Promise<Tried> {
  const { runId, handles, reporter, logins } = runContext;
  const facts = {
    ZIBBY_RUN_ID: runId,
    ZIBBY_WORKER: String(worker),
    ZIBBY_TEST_ID: test.id,
    ZIBBY_TEST_TITLE: test.title,
    ZIBBY_ATTEMPT: String(number),
  };
  let obstacle: unknown;
  const lease = await runHook("beforeEach", facts, handles)
    .then(() => logins?.lease(test, isAlone))
    .catch((error) => {
      obstacle = error;
    });
  const browser = await handles.browser.get().catch(() => undefined);
  const listener = reporter.testStarted(test, { isAlone, remark: number > 1 ? `, attempt ${number}` : "" });
  // A test file is its own program, so no workflow takes its place.
  const player = isFileTest(test) ? play : (runContext.play ?? play);
  let report = await player(test, runContext, { listener, facts }, { login: lease?.open, obstacle });
  const hasCrashed = report.status === "error" && browser?.isConnected() === false;
  const outcome = { ZIBBY_STATUS: report.status, ZIBBY_SESSION_PATH: report.sessionPath };
  await runHook("afterEach", { ...facts, ...outcome }, handles).catch((error) => {
    const failure = failureOf(error);
    report = isOpen(report)
      ? { ...report, warnings: [...report.warnings, `${failure.reason} ${failure.hint}`] }
      : { ...report, status: "error", reason: undefined, failure };
  });
  conclude(report, { kind: "test", attempt: number }, handles);
  listener.testEnded(report);
  if (!isOpen(report) || handles.interrupt.aborted) return { report };
  if (hasCrashed) return { report, mishap: "crash" };
  return { report, mishap: (await lease?.wasRenewed()) ? "login" : undefined };
}

/** The last attempt speaks for the test, with the tokens of all. */
export function sumAttempts(reports: TestReport[]): TestReport {
  // A test that broke what it requires must not get away as inactive when it is tried again.
  const last = (reports.findLast(({ status }) => status !== "inactive") ?? reports.at(-1)) as TestReport;
  if (reports.length === 1) return last;
  return {
    ...last,
    attempt: reports.length,
    flaky: last.status === "passed",
    tokens: sumUsage(reports.map(({ tokens }) => tokens)),
    agent: reports.find(({ agent }) => agent)?.agent,
    attempts: reports.map(({ status, durationMs, sessionId, sessionPath, tokens, failure, files }, index) => ({
      attempt: index + 1,
      ...{ status, durationMs, sessionId, sessionPath, tokens, failure, files },
    })),
  };
}
