// One attempt at a test, with its hooks and its login, and the report that several attempts add up to.

import { explain } from "../base/errors";
import type { BrowserPool } from "../browser/browser-pool";
import { inBrowser } from "../model/browser-name";
import { flakyAmong } from "../model/flakiness";
import type { TestReport } from "../model/report";
import type { Failure } from "../model/results";
import type { Test } from "../model/test";
import { sumUsage } from "../model/usage";
import type { RunHandles } from "../runner/handles";
import { conclude, type FrontEnd, runTest } from "../runner/lifecycle";
import type { Paused } from "../runner/pause";
import { Session } from "../sessions/session";
import { runHook } from "./hooks";
import type { Logins } from "./logins/logins";
import { attachProof, type KeptProof } from "./prove/kept";
import type { Reporter } from "./reporter";
import { isOpen } from "./reports/account";
import { type FileTest, isFileTest } from "./test-files/model";

export type RunContext = {
  runId: string;
  handles: RunHandles;
  /** Each attempt takes its browser from here, in place of the one in `handles`. */
  pool: BrowserPool;
  reporter: Reporter;
  logins?: Logins;
  /** What `zibby prove` has found so far. */
  proofs?: KeptProof[];
  /** Takes the recipe's place. A test file is its own program, so it keeps its own. */
  frontEnd?: FrontEnd;
  /** From `--pause`. */
  pause?(paused: Paused, runContext: RunContext): Promise<void>;
  /** For a session that runs again: its test with the literals put back, and the handles that differ. */
  again?: { session: Session; test: Test; handles: Partial<RunHandles> };
};
/** Where a test runs. `worker` counts from 1. */
export type WorkerSlot = { worker: number; isAlone: boolean };
/** `cause` lies outside the test, and may be why it did not pass. */
type Tried = { report: TestReport; cause?: "crash" | "server" | "login" };

export function failureOf(error: unknown): Failure {
  const { message, hint } = explain(error);
  return { reason: message, hint };
}

/** A run of English specs loads none of this code. */
async function fileFrontEnd(test: FileTest): Promise<FrontEnd> {
  const { FileBody } = await import("./test-files/run");
  return (_, handles) => new FileBody(test, handles);
}

/** Whatever the test made of a page that went silent or away, it says nothing of the app. */
function withoutServer(report: TestReport, lostServer: string): TestReport {
  const failure = { reason: `The browser at ${lostServer} was lost during the test.`, hint: "Check that server." };
  return { ...report, status: "error", failure, lostServer };
}

export async function attempt(
  test: Test,
  number: number,
  { worker, isAlone }: WorkerSlot,
  runContext: RunContext,
  isRetry: boolean = number > 1,
): Promise<Tried> {
  const { runId, handles, pool, reporter, logins, again } = runContext;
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
  using taken = await pool.take();
  const browser = await taken.browser.get().catch(() => undefined);
  const titled = { ...test, title: inBrowser(test.title, handles.settings.browser) };
  const listener = reporter.testStarted(titled, { isAlone, remark: number > 1 ? `, attempt ${number}` : "" });
  const frontEnd = isFileTest(test) ? await fileFrontEnd(test) : runContext.frontEnd;
  const session = again?.session ?? Session.create(handles.project);
  const inbox = { ...handles.inbox, hasCompany: !isAlone };
  const pause = runContext.pause && (async (paused: Paused) => runContext.pause?.(paused, runContext));
  const own = { ...handles, ...taken, ...again?.handles, inbox, listener, facts, pause, login: lease?.open(session) };
  let report = await runTest(again?.test ?? test, session, runId, own, { frontEnd, obstacle });
  if (isOpen(report) && !handles.interrupt.aborted) {
    await taken.browser.checkConnection();
    if (taken.browser.server && (await pool.isLeftOut(taken))) report = withoutServer(report, taken.browser.server);
  }
  const hasCrashed = report.status === "error" && browser?.isConnected() === false;
  const outcome = { ZIBBY_STATUS: report.status, ZIBBY_SESSION_PATH: report.sessionPath };
  await runHook("afterEach", { ...facts, ...outcome }, handles).catch((error) => {
    const failure = failureOf(error);
    report = isOpen(report)
      ? { ...report, warnings: [...report.warnings, `${failure.reason} ${failure.hint}`] }
      : { ...report, status: "error", reason: undefined, failure };
  });
  attachProof(session, report, runContext.proofs ?? []);
  conclude(session, report, { kind: "test", attempt: number }, handles, isRetry);
  listener.testEnded(report);
  if (!isOpen(report) || handles.interrupt.aborted) return { report };
  if (report.lostServer) return { report, cause: "server" };
  if (hasCrashed) return { report, cause: "crash" };
  return { report, cause: (await lease?.wasRenewed()) ? "login" : undefined };
}

/** The last attempt speaks for the test, with the tokens of all. */
export function sumAttempts(reports: TestReport[]): TestReport {
  // A test that broke what it requires must not get away as inactive when it is tried again.
  const last = (reports.findLast(({ status }) => status !== "inactive") ?? reports.at(-1)) as TestReport;
  if (reports.length === 1) return last;
  return {
    ...last,
    attempt: reports.length,
    flaky: flakyAmong(reports).has(last),
    tokens: sumUsage(reports.map(({ tokens }) => tokens)),
    agent: reports.find(({ agent }) => agent)?.agent,
    attempts: reports.map(
      ({ status, durationMs, sessionId, sessionPath, tokens, failure, lostServer, files }, index) => ({
        attempt: index + 1,
        ...{ status, durationMs, sessionId, sessionPath, tokens, failure, lostServer, files },
      }),
    ),
  };
}
