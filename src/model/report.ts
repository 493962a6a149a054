// The result of a run: what `--json` prints, and what decides the exit code.

import { EXIT } from "../base/errors";
import { statusOf } from "../suite/reports/verdict";
import type { TestStatus, Verdict } from "./event";
import type { Failure, LineResult, PlaywrightScript, Recorded } from "./results";
import type { Usage } from "./usage";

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
  /** Digests by which a re-run is told from another suite: of the tests of all shards, and of where and how they ran. */
  suite?: string;
  setup?: string;
  endedAt: string;
  /** How many tests `--bail` or a signal left out. */
  notRun?: number;
  durationMs?: number;
  /** What broke outside any test, such as the afterAll hook. */
  failure?: Failure;
  /** The logins that were run or checked. They are not tests. */
  logins?: TestReport[];
  tests: TestReport[];
};

/** `strict` is `--strict`. */
export function concludeRun(facts: Omit<RunReport, "status" | "endedAt">, strict?: boolean): RunReport {
  return { status: statusOf(facts, strict), endedAt: new Date().toISOString(), ...facts };
}

export function exitCodeOf({ status, interrupted }: RunReport): number {
  return interrupted ? EXIT.interrupted : EXIT[status];
}
