// The result of a run: what `--json` prints, and what decides the exit code.
import type { Usage } from "../agents/usage";
import { EXIT } from "../errors";
import type { Failure, LineResult } from "../recipe/schemas";
import type { Verdict } from "../session/events";

export type TestReport = {
  id: string;
  spec: string;
  title: string;
  status: Verdict;
  attempt: number;
  flaky: boolean;
  durationMs: number;
  sessionId: string;
  sessionPath: string;
  tokens: Usage;
  /** Left out where none was started. */
  agent?: string;
  lines: LineResult[];
  warnings: string[];
  failure?: Failure;
  /** Absolute paths. */
  files: Partial<Record<"script" | "video" | "trace" | "screenshot", string>>;
};

export type RunReport = { status: Verdict; runId: string; interrupted?: true; tests: TestReport[] };

const WORST_FIRST: Verdict[] = ["failed", "error", "undecided", "passed"];

export function hasWarnings({ warnings, lines }: TestReport): boolean {
  return warnings.length > 0 || lines.some(({ status }) => status === "warning");
}

/** A run in which no test ran is an error. Under `strict` a warning fails it. */
export function statusOf(tests: TestReport[], strict: boolean): Verdict {
  if (strict && tests.some((test) => test.status === "passed" && hasWarnings(test))) return "failed";
  return WORST_FIRST.find((status) => tests.some((test) => test.status === status)) ?? "error";
}

export function exitCodeOf({ status, interrupted }: RunReport): number {
  return interrupted ? EXIT.interrupted : EXIT[status];
}
