// Runs, each made of the parts that its shards reported.

import type { Database } from "bun:sqlite";
import { z } from "zod";
import { Id, Time } from "../../base/hub/names";
import { TestStatus, Verdict } from "../../model/event";
import { Report } from "../../model/report";
import { runKeyOf } from "../../model/run-id";
import { verdictOf } from "../../model/verdict";

export const TestResult = z.object({
  id: z.string(),
  title: z.string(),
  status: TestStatus,
  quarantined: z.boolean().optional(),
  failsStrict: z.boolean().optional().describe("It did not fail, but its run does because of it"),
  durationMs: z.number(),
  sessionId: Id,
  /** The stored case that it came from. */
  caseId: Id.optional(),
});
export type TestResult = z.infer<typeof TestResult>;

export const RunPart = z.object({
  ...Report.pick({ status: true, shard: true, suite: true, setup: true, interrupted: true, notRun: true }).shape,
  execution: Id.optional(),
  /** For each stored case that was run: how many tests it holds, whichever of them this part ran. */
  caseSizes: z.record(Id, z.int().positive()).default({}),
  endedAt: Time,
  /** All that belong to it, such as earlier attempts and logins. */
  sessions: z.array(Id),
  tests: z.array(TestResult),
});
export type RunPart = z.infer<typeof RunPart>;

export const Standing = z.enum([...Verdict.options, "incomplete"]);
export type Standing = z.infer<typeof Standing>;

export const RunView = z.object({
  id: z.string().describe("On GitHub, that of the latest attempt"),
  status: Standing.describe("Incomplete while a shard is missing, unless another has failed or met an error"),
  endedAt: Time,
  uploadedBy: z.array(z.string()),
  missingShards: z.array(z.string()),
  tests: z.array(TestResult),
});
export type RunView = z.infer<typeof RunView>;

export type StoredPart = RunPart & { runId: string; uploadedBy: string };

/** Says whether the part was new. */
export function addPart(
  db: Database,
  project: string,
  id: string,
  { runId, uploadedBy, ...part }: StoredPart,
): boolean {
  const values = [
    project,
    runId,
    id,
    part.execution ?? null,
    part.endedAt,
    uploadedBy,
    JSON.stringify(part),
    runKeyOf(runId),
  ];
  return db.run("INSERT OR IGNORE INTO runParts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values).changes > 0;
}

/** In the order in which they ended, which an upload that had to wait does not change. */
export function partsOf(
  db: Database,
  project: string,
  column: "runKey" | "execution" | "project",
  id: string,
): StoredPart[] {
  return db
    .query<{ runId: string; uploadedBy: string; part: string }, [string, string]>(
      `SELECT runId, uploadedBy, part FROM runParts WHERE project = ? AND ${column} = ? ORDER BY endedAt`,
    )
    .all(project, id)
    .map(({ part, ...rest }) => ({ ...JSON.parse(part), ...rest }));
}

/** By the id of any of its attempts. */
export function runView(db: Database, project: string, id: string): RunView | undefined {
  const all = partsOf(db, project, "runKey", runKeyOf(id));
  const last = all.at(-1);
  if (!last) return undefined;
  const { runId, standing, missingShards, parts } = verdictOf(all);
  return {
    id: runId,
    status: standing,
    endedAt: last.endedAt,
    uploadedBy: [...new Set(parts.map(({ uploadedBy }) => uploadedBy))],
    missingShards,
    tests: parts.flatMap(({ tests }) => tests),
  };
}

export function newestRuns(db: Database, project: string, limit: number, offset: number): RunView[] {
  return db
    .query<{ runKey: string }, [string, number, number]>(
      "SELECT runKey FROM runParts WHERE project = ? GROUP BY runKey ORDER BY max(endedAt) DESC LIMIT ? OFFSET ?",
    )
    .all(project, limit, offset)
    .flatMap(({ runKey }) => runView(db, project, runKey) ?? []);
}

/** Gives all of a project's parts, and reads them again only once one has come or gone. */
export function partsReader(db: Database, project: string): () => StoredPart[] {
  const stamps = db.query("SELECT count(*), max(rowid), max(endedAt) FROM runParts WHERE project = ?");
  let known = { stamp: "", parts: [] as StoredPart[] };
  return () => {
    const stamp = stamps.values(project).join();
    if (stamp !== known.stamp) known = { stamp, parts: partsOf(db, project, "project", project) };
    return known.parts;
  };
}
