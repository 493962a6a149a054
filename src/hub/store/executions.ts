// An execution is a list of stored cases, each fixed at a version, with the results of running them.
import type { Database } from "bun:sqlite";
import { z } from "zod";
import { Id, now, randomId, Time } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import { CASE_INFO, CaseInfo, caseOf } from "./cases";
import { partsOf, Standing, type StoredPart, TestResult } from "./runs";
import type { Caller } from "./tokens";

const CaseResult = CaseInfo.extend({
  status: z.enum([...Standing.options, "not run"]).describe("Incomplete while some of its tests have no result"),
  tests: z.array(TestResult.extend({ runId: z.string() })).describe("For each test, the results of its latest run"),
});
type CaseResult = z.infer<typeof CaseResult>;

export const Execution = z.object({
  id: Id,
  name: z.string(),
  createdBy: z.string(),
  createdAt: Time,
  status: CaseResult.shape.status.describe("Passed only once every test of every case has passed"),
  cases: z.array(CaseResult),
});
export type Execution = z.infer<typeof Execution>;

const WORST_FIRST: Standing[] = ["failed", "error", "undecided", "incomplete"];

function worstOf(statuses: string[]): Standing {
  return WORST_FIRST.find((status) => statuses.includes(status)) ?? "passed";
}

type Row = Omit<Execution, "status" | "cases">;

export function createExecution(db: Database, { project, user }: Caller, name: string, caseIds: string[]): Execution {
  const id = randomId("exec");
  db.transaction(() => {
    db.run("INSERT INTO executions VALUES (?, ?, ?, ?, ?)", [id, project, name, user, now()]);
    for (const caseId of new Set(caseIds))
      db.run("INSERT INTO executionCases VALUES (?, ?, ?)", [id, caseId, caseOf(db, project, caseId).version]);
  })();
  return executionOf(db, project, id);
}

export function executionOf(db: Database, project: string, id: string): Execution {
  const row = db.query<Row, [string, string]>("SELECT * FROM executions WHERE project = ? AND id = ?").get(project, id);
  if (row) return withResults(db, project, row);
  throw new Refusal(404, `The project "${project}" has no execution ${id}.`, "See: zibby cases executions");
}

export function newestExecutions(db: Database, project: string, limit: number, offset: number): Execution[] {
  return db
    .query<Row, [string, number, number]>(
      "SELECT * FROM executions WHERE project = ? ORDER BY rowid DESC LIMIT ? OFFSET ?",
    )
    .all(project, limit, offset)
    .map((row) => withResults(db, project, row));
}

function withResults(db: Database, project: string, row: Row): Execution {
  const parts = partsOf(db, project, "execution", row.id);
  const cases = db
    .query<CaseInfo, [string]>(
      `SELECT ${CASE_INFO} FROM executionCases JOIN caseVersions USING (caseId, version) JOIN cases ON id = caseId
       WHERE execution = ? ORDER BY executionCases.rowid`,
    )
    .all(row.id)
    .map((info) => resultOf(info, parts));
  const statuses = cases.map(({ status }) => (status === "not run" ? "incomplete" : status));
  return { ...row, status: cases.some(({ tests }) => tests.length) ? worstOf(statuses) : "not run", cases };
}

function resultOf(info: CaseInfo, parts: StoredPart[]): CaseResult {
  // Under --repeat a part holds several results of one test, and all of them count.
  const latest = new Map(
    parts.flatMap(({ tests, runId }) => {
      const own = tests.filter(({ caseId }) => caseId === info.id).map((test) => ({ ...test, runId }));
      return [...Map.groupBy(own, ({ id }) => id)];
    }),
  );
  const tests = [...latest.values()].flat();
  const size = Math.max(...parts.map(({ caseSizes }) => caseSizes[info.id] ?? 0));
  const statuses = tests.map(({ status, failsStrict }) =>
    failsStrict ? "failed" : status === "inactive" ? "incomplete" : status,
  );
  if (latest.size < size) statuses.push("incomplete");
  return { ...info, status: tests.length ? worstOf(statuses) : "not run", tests };
}
