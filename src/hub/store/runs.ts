// Runs, each made of the parts that its shards reported.

import { and, count, desc, eq, max } from "drizzle-orm";
import { z } from "zod";
import { Id, Time } from "../../base/hub/names";
import { Report, ReportedTest } from "../../model/report";
import { runKeyOf } from "../../model/run-id";
import { Standing, verdictOf } from "../../model/verdict";
import { type Db, ROWID, runParts } from "./tables";

export const TestResult = z.object({
  ...ReportedTest.pick({ id: true, title: true, status: true, quarantined: true, durationMs: true }).shape,
  browser: ReportedTest.shape.browser,
  failsStrict: z.boolean().optional().describe("It did not fail, but its run does because of it"),
  sessionId: Id,
  /** The stored case that it came from. */
  caseId: Id.optional(),
});
export type TestResult = z.infer<typeof TestResult>;

export const RunPart = z.object({
  ...Report.pick({ status: true, shard: true, suite: true, setup: true, interrupted: true, notRun: true }).shape,
  partsDue: Report.shape.partsDue,
  execution: Id.optional(),
  /** For each stored case that was run: how many tests it holds, whichever of them this part ran. */
  caseSizes: z.record(Id, z.int().positive()).default({}),
  endedAt: Time,
  /** All that belong to it, such as earlier attempts and logins. */
  sessions: z.array(Id),
  tests: z.array(TestResult),
});
export type RunPart = z.infer<typeof RunPart>;

export const RunView = z.object({
  id: z.string().describe("On GitHub, that of the latest attempt"),
  status: Standing.describe("Incomplete while a shard is missing, unless another has failed or met an error"),
  endedAt: Time,
  uploadedBy: z.array(z.string()),
  missingShards: z.array(z.string()),
  missingParts: z.int().optional().describe("How many more of the parts that --parts announced have not reported"),
  tests: z.array(TestResult),
});
export type RunView = z.infer<typeof RunView>;

export type StoredPart = RunPart & { runId: string; uploadedBy: string };

/** Says whether the part was new. */
export function addPart(db: Db, project: string, id: string, { runId, uploadedBy, ...part }: StoredPart): boolean {
  const { execution, endedAt } = part;
  const row = { project, runId, runKey: runKeyOf(runId), id, execution, endedAt, uploadedBy, part };
  return db.insert(runParts).values(row).onConflictDoNothing().returning({ id: runParts.id }).all().length > 0;
}

/** In the order in which they ended, which an upload that had to wait does not change. */
export function partsOf(db: Db, project: string, column: "runKey" | "execution" | "project", id: string): StoredPart[] {
  const isWanted = and(eq(runParts.project, project), eq(runParts[column], id));
  const rows = db.select().from(runParts).where(isWanted).orderBy(runParts.endedAt).all();
  return rows.map(({ part, runId, uploadedBy }) => ({ ...part, runId, uploadedBy }));
}

export function deleteParts(db: Db, project: string, runKey: string): void {
  const isOfRun = and(eq(runParts.project, project), eq(runParts.runKey, runKey));
  db.delete(runParts).where(isOfRun).run();
}

/** By the id of any of its attempts. */
export function runView(db: Db, project: string, id: string): RunView | undefined {
  const all = partsOf(db, project, "runKey", runKeyOf(id));
  const last = all.at(-1);
  if (!last) return undefined;
  const { runId, standing, missingShards, missingParts, parts } = verdictOf(all);
  return {
    id: runId,
    status: standing,
    endedAt: last.endedAt,
    uploadedBy: [...new Set(parts.map(({ uploadedBy }) => uploadedBy))],
    missingShards,
    ...(missingParts > 0 && { missingParts }),
    tests: parts.flatMap(({ tests }) => tests),
  };
}

export function newestRuns(db: Db, project: string, limit: number, offset: number): RunView[] {
  const keys = db.select({ key: runParts.runKey }).from(runParts).where(eq(runParts.project, project));
  const newest = keys.groupBy(runParts.runKey).orderBy(desc(max(runParts.endedAt)));
  const rows = newest.limit(limit).offset(offset).all();
  return rows.flatMap(({ key }) => runView(db, project, key) ?? []);
}

/** Gives all of a project's parts, and reads them again only once one has come or gone. */
export function partsReader(db: Db, project: string): () => StoredPart[] {
  const stamps = db
    .select({ count: count(), last: max(ROWID), endedAt: max(runParts.endedAt) })
    .from(runParts)
    .where(eq(runParts.project, project));
  let known = { stamp: "", parts: [] as StoredPart[] };
  return () => {
    const stamp = stamps.values().join();
    if (stamp !== known.stamp) known = { stamp, parts: partsOf(db, project, "project", project) };
    return known.parts;
  };
}
