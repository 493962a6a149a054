import { notesAmong } from "../../model/asides";
import { Assertions, BrowserResult, PlaywrightScript } from "../../model/results";
import { FILES, Outcome, SESSION_FORMAT, SessionInfo } from "../../sessions/format";
import type { SessionReader } from "../../sessions/reader";
import { attachedProofs, proofFor } from "../prove/kept";
import type { Detail } from "./detail";
import { readGraph } from "./read-graph";
import { focusOf, readLines } from "./read-lines";
import { readRow } from "./read-row";

/** All that a session has, however little. One of a newer format is not read. */
export function readDetail(stored: SessionReader): Detail {
  const row = readRow(stored);
  if ((stored.format() ?? SESSION_FORMAT) > SESSION_FORMAT) {
    const nothing = { lines: [], notes: [], reasoning: [], dialogs: [], files: {}, graph: { nodes: [], edges: [] } };
    return { ...row, ...nothing, damage: [String(row.reason)] };
  }
  const { test, browser } = stored.json(FILES.info, SessionInfo) ?? {};
  // A workflow may give its own nodes these names.
  const preflight = row.workflow ? undefined : stored.json(FILES.result("preflight"), Assertions);
  const result = row.kind === "workflow" ? undefined : stored.json(FILES.result("execute_live"), BrowserResult);
  const isRunning = row.status === "running";
  const lines = readLines(stored, { lines: (preflight ?? test)?.lines ?? [], result, status: row.status });
  const failure = result?.failure ?? stored.json(FILES.outcome, Outcome)?.failure;
  const [video, trace, screenshot] = [FILES.video, FILES.trace, FILES.screenshot].map((name) =>
    // These are not written whole, so they are offered only once the result says that they are done.
    isRunning && !result ? undefined : stored.present(name),
  );
  return {
    ...row,
    baseUrl: preflight?.baseUrl,
    browser,
    lines,
    focus: focusOf(lines, result?.failure),
    failure: row.status === "passed" ? undefined : failure,
    notes: result?.notes ?? [],
    setAside: notesAmong(test?.asides),
    reasoning: [preflight, result].flatMap((node) => node?.agent?.reasoning ?? []),
    dialogs: result?.dialogs ?? [],
    // The file itself may hold a password that the spec spells out.
    script:
      row.kind === "workflow" ? undefined : stored.json(FILES.result("generate_script"), PlaywrightScript)?.script,
    files: { video, trace, screenshot },
    people: result?.people,
    proof: proofFor({ testId: row.testId, browser, lines }, attachedProofs(stored)),
    graph: readGraph(stored, row, test),
    damage: [...stored.damage],
  };
}
