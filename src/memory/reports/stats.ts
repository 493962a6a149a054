import { count, max, sql } from "drizzle-orm";
import { Memory, type MemoryDb } from "../memory";
import { TABLES, testRuns } from "../mirror/tables";
import { TABLE_NAMES, type TableName } from "../schema";
import { readRemote } from "../sync/settings";
import { type Access, resolveAccess } from "./access";

export type SpecStats = {
  spec: string;
  runs: number;
  passed: number;
  averageMs: number;
  lastRun: string;
  lastStatus: string;
};

export type Stats = {
  path: string;
  bytes: number;
  doltVersion: string | null;
  branch: string | null;
  lastCommit: { hash: string; message: string; date: string } | null;
  remote: string | null;
  /** Rows that are not yet committed, and what keeps zibby from committing. */
  waiting: { rows: number; reason: string | null; hint: string | null };
  /** What tests that did not pass learned. It is never committed. */
  localRows: number;
  rows: Record<TableName, number>;
  specs: SpecStats[];
};

export async function getStats(access: Access = {}): Promise<Stats> {
  using memory = await Memory.open(await resolveAccess(access), { whole: true });
  const { bytes, dolt, branch, lastCommit, waiting, obstacle, local } = await memory.status();
  return {
    path: memory.paths.folder,
    bytes,
    doltVersion: dolt ?? null,
    branch: branch ?? null,
    lastCommit: lastCommit ?? null,
    remote: readRemote(memory.paths.folder)?.shown ?? null,
    waiting: { rows: waiting, reason: obstacle?.message ?? null, hint: obstacle?.hint ?? null },
    localRows: local,
    rows: await memory.read(rowCounts),
    specs: await memory.read(specStats),
  };
}

function rowCounts(db: MemoryDb): Stats["rows"] {
  const counts = TABLE_NAMES.map((name) => [name, db.select({ rows: count() }).from(TABLES[name]).get()?.rows]);
  return Object.fromEntries(counts);
}

function specStats(db: MemoryDb): SpecStats[] {
  return db
    .select({
      spec: testRuns.spec_path,
      runs: count(),
      passed: sql<number>`sum(${testRuns.passed})`,
      averageMs: sql<number>`round(avg(${testRuns.duration_ms}))`,
      lastRun: max(testRuns.created_at).mapWith(String),
      // Beside a lone max(), SQLite takes a plain column from the newest row.
      lastStatus: testRuns.status,
    })
    .from(testRuns)
    .groupBy(testRuns.spec_path)
    .orderBy(testRuns.spec_path)
    .all();
}
