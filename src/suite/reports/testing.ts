// Reports for tests of the reports.

import type { ReportedTest } from "../../model/report";
import type { LineResult } from "../../model/results";
import { NO_TOKENS } from "../../model/usage";

export function reportedLine(changes: Partial<LineResult> = {}): LineResult {
  return { file: "specs/a.txt", line: 1, text: "Go to /", status: "passed", by: "rules", healed: false, ...changes };
}

export function reportedTest(id: string, changes: Partial<ReportedTest> = {}): ReportedTest {
  const outcome = { status: "passed" as const, attempt: 1, flaky: false, durationMs: 1200, tokens: NO_TOKENS };
  return {
    id,
    spec: "specs/a.txt",
    title: id,
    ...outcome,
    lines: [reportedLine()],
    warnings: [],
    files: {},
    ...changes,
  };
}
