// What only a run's JSON report can tell: tests whose sessions were not kept, and faults outside any test.
import { Problem } from "../../browser/unmet";
import { focusOf } from "../../history/read-lines";
import { isSessionName } from "../../history/stored";
import type { Report, ReportedTest } from "../../reports/schema";
import type { Detail } from "../views";

/** `position` names a test that has no session's id. */
export function detailOf(test: ReportedTest, runId: string, position: number): Detail {
  const { sessionId = "", title, spec, tags = [], status, attempt, durationMs, tokens, failure, lines } = test;
  const id = isSessionName(sessionId) ? sessionId : `test-${position}`;
  const focus = focusOf(lines);
  return {
    ...{ id, runId, testId: test.id, title, spec, tags, status, attempt, durationMs, tokens, failure, focus },
    createdAt: new Date(/^\d{13}_/.test(id) ? Number.parseInt(id, 10) : Date.now()).toISOString(),
    kind: lines.some(({ phase }) => phase) ? "file" : "spec",
    reason: failure?.reason ?? test.reason,
    isHealed: lines.some(({ healed }) => healed),
    lines: lines.map((line, index) => ({
      ...{ ...line, steps: [], reasoning: [], pageErrors: [], pictures: [] },
      problem: index === focus && failure ? Problem.parse(failure) : undefined,
    })),
    ...{ notes: test.warnings, reasoning: [], dialogs: [], files: {}, graph: { nodes: [], edges: [] } },
    damage: ["Its session's folder was not given to zibby report, so there is no video, trace or graph."],
  };
}

/** A list in which every test passed must not hide that the run did not. */
export function warningsOf({ status, missingShards, interrupted, notRun, failure, tests }: Report): string[] {
  const warnings = [
    missingShards && `These shards are missing, and with them their tests: ${missingShards.join(", ")}.`,
    interrupted && "The run was interrupted.",
    notRun && `${notRun} of the tests did not run.`,
    failure?.reason,
  ].filter((warning) => typeof warning === "string");
  const isShown = status === "passed" || warnings.length > 0 || tests.some((test) => test.status === status);
  return isShown ? warnings : [`The run's verdict is "${status}", though no test has it, as happens under --strict.`];
}
