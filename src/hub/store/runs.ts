// Runs, each made of the parts that its shards reported.
import type { Database } from "bun:sqlite";
import { z } from "zod";
import { Report } from "../../reports/schema";
import { TestStatus, Verdict } from "../../session/events";
import { Id, Time } from "../names";

export const TestResult = z.object({
  id: z.string(),
  title: z.string(),
  status: TestStatus,
  durationMs: z.number(),
  sessionId: Id,
  /** The stored case that it came from. */
  caseId: Id.optional(),
});
export type TestResult = z.infer<typeof TestResult>;

export const RunPart = z.object({
  status: Verdict,
  shard: Report.shape.shard,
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
  id: z.string(),
  status: Standing.describe("Incomplete while a shard is missing, unless another has a worse status"),
  endedAt: Time,
  uploadedBy: z.array(z.string()),
  missingShards: z.array(z.string()),
  tests: z.array(TestResult),
});
export type RunView = z.infer<typeof RunView>;

export type StoredPart = RunPart & { runId: string; uploadedBy: string };

const WORST_FIRST: Standing[] = ["failed", "error", "undecided", "incomplete"];

export function worstOf(statuses: string[]): Standing {
  return WORST_FIRST.find((status) => statuses.includes(status)) ?? "passed";
}

/** Says whether the part was new. */
export function addPart(
  db: Database,
  project: string,
  id: string,
  { runId, uploadedBy, ...part }: StoredPart,
): boolean {
  const values = [project, runId, id, part.execution ?? null, part.endedAt, uploadedBy, JSON.stringify(part)];
  return db.run("INSERT OR IGNORE INTO runParts VALUES (?, ?, ?, ?, ?, ?, ?)", values).changes > 0;
}

/** In the order in which they ended, which an upload that had to wait does not change. */
export function partsOf(db: Database, project: string, column: "runId" | "execution", id: string): StoredPart[] {
  return db
    .query<{ runId: string; uploadedBy: string; part: string }, [string, string]>(
      `SELECT runId, uploadedBy, part FROM runParts WHERE project = ? AND ${column} = ? ORDER BY endedAt`,
    )
    .all(project, id)
    .map(({ part, ...rest }) => ({ ...JSON.parse(part), ...rest }));
}

export function runView(db: Database, project: string, id: string): RunView | undefined {
  const all = partsOf(db, project, "runId", id);
  const last = all.at(-1);
  if (!last) return undefined;
  // A shard that was run again replaces its earlier try.
  const byShard = new Map(all.map((part, at) => [part.shard ? `${part.shard.index}/${part.shard.total}` : at, part]));
  const parts = [...byShard.values()];
  const total = all.findLast(({ shard }) => shard)?.shard?.total ?? 0;
  const missingShards = Array.from({ length: total }, (_, at) => `${at + 1}/${total}`).filter(
    (shard) => !byShard.has(shard),
  );
  return {
    id,
    status: worstOf([...parts.map(({ status }) => status), ...missingShards.map(() => "incomplete")]),
    endedAt: last.endedAt,
    uploadedBy: [...new Set(parts.map(({ uploadedBy }) => uploadedBy))],
    missingShards,
    tests: parts.flatMap(({ tests }) => tests),
  };
}

export function newestRuns(db: Database, project: string, limit: number, offset: number): RunView[] {
  return db
    .query<{ runId: string }, [string, number, number]>(
      "SELECT runId FROM runParts WHERE project = ? GROUP BY runId ORDER BY max(endedAt) DESC LIMIT ? OFFSET ?",
    )
    .all(project, limit, offset)
    .flatMap(({ runId }) => runView(db, project, runId) ?? []);
}
