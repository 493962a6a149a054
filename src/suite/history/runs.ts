// Sessions with the verdicts of their runs, which no list of sessions could show.

import { counted } from "../../base/table";
import type { Part } from "../../model/report";
import { runKeyOf } from "../../model/run-id";
import { totalOf, verdictOf } from "../../model/verdict";
import { faultsOf } from "../reports/account";
import { withFlakiness } from "./listing";
import type { Row, RunSummary, Runs } from "./row";

/** `unreported` counts the run's sessions that are in none of its parts. */
function summaryOf(parts: Part[], unreported: number): RunSummary & { replaced: string[] } {
  const verdict = verdictOf(parts);
  const total = totalOf(verdict);
  const notes = faultsOf(total);
  if (total.notRun) notes.push(`${total.notRun} of the tests did not run.`);
  if (unreported) notes.push(`A part with ${counted(unreported, "session")} has not ended, or was killed.`);
  const isOpen = unreported > 0 && (verdict.standing === "passed" || verdict.standing === "undecided");
  return {
    id: verdict.runId,
    status: isOpen ? "incomplete" : verdict.standing,
    tests: total.tests.length,
    passed: total.tests.filter(({ status }) => status === "passed").length,
    notes,
    replaced: verdict.replaced.flatMap(({ sessions = [] }) => sessions),
  };
}

/** A run of which no part is known gets no summary. */
export function withRuns(rows: Row[], parts: Part[]): Runs {
  const reported = new Set(parts.flatMap(({ sessions = [] }) => sessions));
  const unreported = Map.groupBy(
    rows.filter(({ id, kind }) => !reported.has(id) && kind !== "login"),
    ({ runId = "" }) => runKeyOf(runId),
  );
  const summaries = [...Map.groupBy(parts, ({ runId }) => runKeyOf(runId))].map(([key, own]) =>
    summaryOf(own, unreported.get(key)?.length ?? 0),
  );
  const replaced = new Set(summaries.flatMap((summary) => summary.replaced));
  return {
    rows: withFlakiness(rows).map((row) => (replaced.has(row.id) ? { ...row, isReplaced: true } : row)),
    runs: summaries.map(({ replaced, ...summary }) => summary),
  };
}
