// The result of a run: what `--json` prints, and what decides the exit code.
import type { Usage } from "../agents/usage";
import { EXIT } from "../errors";
import type { Failure, LineResult, PlaywrightScript, Recorded } from "../recipe/schemas";
import { type TestStatus, type Verdict, WORST_FIRST } from "../session/events";

export type Attempt = Pick<
  TestReport,
  "attempt" | "status" | "durationMs" | "sessionId" | "sessionPath" | "tokens" | "failure" | "files"
>;

export type TestReport = {
  id: string;
  spec: string;
  title: string;
  status: TestStatus;
  /** Why it is inactive. */
  reason?: string;
  attempt: number;
  flaky: boolean;
  /** Every attempt, the last included. Left out where there was only one. */
  attempts?: Attempt[];
  /** Without the `@`. */
  tags?: string[];
  /** Its verdict does not decide the run's. */
  quarantined?: true;
  /** Which run of the test this is under `--repeat`, from 1. */
  repeat?: number;
  durationMs: number;
  sessionId: string;
  sessionPath: string;
  tokens: Usage;
  /** Left out where none was started. */
  agent?: string;
  lines: LineResult[];
  warnings: string[];
  failure?: Failure;
  recording?: Recorded;
  verification?: PlaywrightScript["verification"];
  /** Absolute paths. */
  files: Partial<Record<"script" | "video" | "trace" | "screenshot", string>>;
};

export type RunReport = {
  status: Verdict;
  runId: string;
  interrupted?: true;
  /** `index` counts from 1. */
  shard?: { index: number; total: number };
  /** How many tests `--bail` or a signal left out. */
  notRun?: number;
  durationMs?: number;
  /** What broke outside any test, such as the afterAll hook. */
  failure?: Failure;
  /** The logins that were run or checked. They are not tests. */
  logins?: TestReport[];
  tests: TestReport[];
};

export function hasWarnings({ warnings, lines, flaky }: TestReport): boolean {
  return flaky || warnings.length > 0 || lines.some(({ status, healed }) => healed || status === "warning");
}

/** A run in which no test ran is an error. Under `strict` a warning, a heal, a flaky or an inactive test fails it. */
export function statusOf(all: TestReport[], strict: boolean): Verdict {
  if (all.length === 0) return "error";
  const tests = all.filter(({ quarantined }) => !quarantined);
  const isDoubtful = (test: TestReport): boolean =>
    test.status === "inactive" || (test.status === "passed" && hasWarnings(test));
  if (strict && tests.some(isDoubtful)) return "failed";
  return WORST_FIRST.find((status) => tests.some((test) => test.status === status)) ?? "passed";
}

export function exitCodeOf({ status, interrupted }: RunReport): number {
  return interrupted ? EXIT.interrupted : EXIT[status];
}
