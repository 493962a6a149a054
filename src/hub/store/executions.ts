// An execution is a list of stored cases, each fixed at a version, with the results of running them.

import { and, desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { Id, now, randomId, Time } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import { inBrowser } from "../../model/browser-name";
import { Standing } from "../../model/verdict";
import { CASE_INFO, CaseInfo, caseOf } from "./cases";
import { partsOf, type StoredPart, TestResult } from "./runs";
import { cases, caseVersions, type Db, executionCases, executions, ROWID } from "./tables";
import type { Caller } from "./tokens";

const CaseResult = CaseInfo.extend({
  status: z.enum([...Standing.options, "not run"]).describe("Incomplete while some of its tests have no result"),
  tests: z
    .array(TestResult.extend({ runId: z.string() }))
    .describe("For each test, the results of its latest run in each browser"),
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

export function createExecution(db: Db, { project, user }: Caller, name: string, caseIds: string[]): Execution {
  const row = { id: randomId("exec"), project, name, createdBy: user, createdAt: now() };
  db.transaction(() => {
    db.insert(executions).values(row).run();
    for (const caseId of new Set(caseIds)) {
      const { version } = caseOf(db, project, caseId);
      db.insert(executionCases).values({ execution: row.id, caseId, version }).run();
    }
  });
  return withResults(db, row);
}

export function executionOf(db: Db, project: string, id: string): Execution {
  const isIt = and(eq(executions.project, project), eq(executions.id, id));
  const row = db.select().from(executions).where(isIt).get();
  if (row) return withResults(db, row);
  throw new Refusal(404, `The project "${project}" has no execution ${id}.`, "See: zibby cases executions");
}

export function newestExecutions(db: Db, project: string, limit: number, offset: number): Execution[] {
  const newest = db.select().from(executions).where(eq(executions.project, project)).orderBy(desc(ROWID));
  const rows = newest.limit(limit).offset(offset).all();
  return rows.map((row) => withResults(db, row));
}

function withResults(db: Db, row: typeof executions.$inferSelect): Execution {
  const parts = partsOf(db, row.project, "execution", row.id);
  const { execution, caseId, version } = executionCases;
  const results = db
    .select(CASE_INFO)
    .from(executionCases)
    .innerJoin(caseVersions, and(eq(caseVersions.caseId, caseId), eq(caseVersions.version, version)))
    .innerJoin(cases, eq(cases.id, caseId))
    .where(eq(execution, row.id))
    .orderBy(sql`${executionCases}.rowid`)
    .all()
    .map((info) => resultOf(info, parts));
  const statuses = results.map(({ status }) => (status === "not run" ? "incomplete" : status));
  return { ...row, status: results.some(({ tests }) => tests.length) ? worstOf(statuses) : "not run", cases: results };
}

function resultOf(info: CaseInfo, parts: StoredPart[]): CaseResult {
  // Under --repeat a part holds several results of one test, and all of them count.
  // A pass in one browser does not replace a failure in another.
  const latest = new Map(
    parts.flatMap(({ tests, runId }) => {
      const own = tests.filter(({ caseId }) => caseId === info.id).map((test) => ({ ...test, runId }));
      return [...Map.groupBy(own, ({ id, browser }) => inBrowser(id, browser))];
    }),
  );
  const tests = [...latest.values()].flat();
  const size = Math.max(...parts.map(({ caseSizes }) => caseSizes[info.id] ?? 0));
  const statuses = tests.map(({ status, failsStrict }) =>
    failsStrict ? "failed" : status === "inactive" ? "incomplete" : status,
  );
  if (new Set(tests.map(({ id }) => id)).size < size) statuses.push("incomplete");
  return { ...info, status: tests.length ? worstOf(statuses) : "not run", tests };
}
