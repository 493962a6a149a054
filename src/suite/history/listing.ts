// Filters and sums rows. It also runs in the browser, for a static report.

import { flakyAmong } from "../../model/flakiness";
import { runKeyOf } from "../../model/run-id";
import { sharedCauses } from "../../model/shared-causes";
import { searchTextOf } from "./labels";
import type { Listing, Query, Row, Runs, TestHistory } from "./row";

const RECENT = 20;
export const PAGE = 50;

const isBad = ({ status }: Row): boolean => status === "failed" || status === "undecided" || status === "error";

/** The same for the sessions of one run. */
export const runOf = ({ runId = "" }: Pick<Row, "runId">): string => runKeyOf(runId);

/** Marks the flaky ones among rows that are newest first. A re-execution is no try of its test. */
export function withFlakiness(rows: Row[]): Row[] {
  const tries = rows.filter(({ parent }) => !parent).map((row) => ({ ...row, run: runOf(row) }));
  const ofTests = [...Map.groupBy(tries, ({ testId }) => testId).values()];
  const flaky = new Set(ofTests.flatMap((own) => [...flakyAmong(own)].map(({ id }) => id)));
  return rows.map((row) => (flaky.has(row.id) ? { ...row, isFlaky: true } : row));
}

function marksOf({ status, isFlaky, isHealed, isReplaced }: Row): NonNullable<Query["status"]>[] {
  if (isReplaced) return ["replaced"];
  if (status !== "passed") return [status];
  return [status, ...(isFlaky ? (["flaky"] as const) : []), ...(isHealed ? (["healed"] as const) : [])];
}

export function matcher({ status, test, branch, run, text = "" }: Query): (row: Row) => boolean {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return (row) => {
    if (test && row.testId !== test && row.spec !== test) return false;
    if ((branch && row.branch !== branch) || (run && runOf(row) !== runKeyOf(run))) return false;
    if (status && !marksOf(row).includes(status)) return false;
    if (words.length === 0) return true;
    const whole = searchTextOf(row).toLowerCase();
    return words.every((word) => whole.includes(word));
  };
}

/** `rows` are one test's, newest first. */
export function historyOf(rows: [Row, ...Row[]]): TestHistory {
  const [{ testId, title, spec }] = rows;
  const own = rows.filter(({ parent }) => !parent);
  const [passed, failed] = [own.filter(({ status }) => status === "passed"), own.filter(isBad)];
  const runsOf = (some: Row[]): number => new Set(some.map(runOf)).size;
  return {
    ...{ testId, title, spec, sessions: own.length, passed: passed.length, failed: failed.length },
    flakyRuns: runsOf(own.filter(({ isFlaky }) => isFlaky)),
    runs: runsOf(own),
    recent: own
      .slice(0, RECENT)
      .map(({ id, status, createdAt, durationMs, branch }) => ({ id, status, createdAt, durationMs, branch })),
  };
}

/** Those of the newest run among the rows. A test's last attempt speaks for it. */
function causesOf(rows: Row[]): Listing["causes"] {
  const tries = rows.filter(({ parent, kind }) => !parent && kind !== "workflow");
  const ofRun = tries.filter((row) => runOf(row) === runOf(tries[0] as Row));
  const latest = [...Map.groupBy(ofRun, ({ testId }) => testId).values()].map(([row]) => row as Row);
  return sharedCauses(latest, ({ cause }) => cause).map(({ tests, ...cause }) => ({
    ...cause,
    tests: tests.map(({ id, title }) => ({ id, title })),
  }));
}

export function listSessions({ rows: all, runs }: Runs, query: Query, isComplete = true): Listing {
  const { status, offset = 0, limit = PAGE } = query;
  const ofAnyStatus = all.filter(matcher({ ...query, status: undefined }));
  const counts: Listing["counts"] = {};
  for (const row of ofAnyStatus) for (const mark of marksOf(row)) counts[mark] = (counts[mark] ?? 0) + 1;
  const found = ofAnyStatus.filter(status ? matcher({ status }) : ({ isReplaced }) => !isReplaced);
  const rows = found.slice(offset, offset + limit);
  const byTest = Map.groupBy(all, ({ testId }) => testId) as Map<string, [Row, ...Row[]]>;
  const shown = new Set(rows.map(({ testId }) => testId));
  const keys = new Set(query.run ? [runKeyOf(query.run)] : rows.map(runOf));
  const ofRows = runs.filter(({ id }) => keys.has(runKeyOf(id)));
  const isOneRun = query.run || new Set(found.map(runOf)).size === 1;
  return {
    rows,
    runs: ofRows,
    run: isOneRun ? ofRows[0] : undefined,
    causes: causesOf(found),
    total: found.length,
    counts,
    histories: Object.fromEntries([...byTest].flatMap(([id, rows]) => (shown.has(id) ? [[id, historyOf(rows)]] : []))),
    branches: [...new Set(all.map(({ branch }) => branch))].filter((branch) => branch !== undefined).sort(),
    tests: [...byTest.values()].flatMap(([{ testId, title, spec }]) => (spec ? { testId, title, spec } : [])),
    isComplete,
  };
}
