// What only a run's JSON report can tell: tests whose sessions were not kept.

import { inBrowser } from "../../model/browser-name";
import { causeOf } from "../../model/causes";
import type { ReportedTest } from "../../model/report";
import { Problem } from "../../model/unmet";
import { isSessionName } from "../../sessions/reader";
import { focusOf } from "../../suite/history/read-lines";
import type { Detail } from "../views";

/** `position` names a test that has no session's id. */
export function detailOf(test: ReportedTest, runId: string, position: number): Detail {
  const { sessionId = "", spec, tags = [], status, attempt, durationMs, tokens, failure, lines } = test;
  const id = isSessionName(sessionId) ? sessionId : `test-${position}`;
  const [testId, title] = [inBrowser(test.id, test.browser), inBrowser(test.title, test.browser)];
  const focus = focusOf(lines, failure);
  return {
    ...{ id, runId, testId, title, spec, tags, status, attempt, durationMs, tokens, failure, focus },
    createdAt: new Date(/^\d{13}_/.test(id) ? Number.parseInt(id, 10) : Date.now()).toISOString(),
    kind: lines.some(({ phase }) => phase) ? "file" : "spec",
    reason: failure?.reason ?? test.reason,
    cause: causeOf(test),
    isFlaky: test.flaky || undefined,
    isQuarantined: test.quarantined || undefined,
    isHealed: lines.some(({ healed }) => healed),
    lines: lines.map((line, index) => ({
      ...{ ...line, steps: [], reasoning: [], pageErrors: [], pictures: [] },
      problem: index === focus && failure ? Problem.parse(failure) : line.problem,
    })),
    ...{ notes: test.warnings, reasoning: [], dialogs: [], files: {}, graph: { nodes: [], edges: [] } },
    browser: test.browser,
    setAside: test.setAside,
    damage: ["Its session's folder was not given to zibby report, so there is no video, trace or graph."],
  };
}
