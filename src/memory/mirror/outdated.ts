import type { Database } from "bun:sqlite";
import { OBSERVATION_TABLES, type ObservationTable, type TableName } from "../schema";

export interface Limits {
  /** How many runs each test keeps. */
  maxRuns: number;
  maxAgeMs: number;
}

/** The ids that compacting removes from each table. */
export type Outdated = Map<TableName, string[]>;

const OLD_RUNS = `SELECT id FROM (
    SELECT id, created_at, row_number() OVER (PARTITION BY kind, test_id, spec_path ORDER BY created_at DESC, id DESC) AS place
    FROM test_runs)
  WHERE place > $maxRuns OR created_at < $oldest`;

/**
 * A row goes only for a reason that stays true whatever else a teammate has: it is old, it is forgotten, or there are
 * newer ones. So clones that compact at the same time cannot delete an item's newest knowledge between them.
 */
export function findOutdated(sqlite: Database, { maxRuns, maxAgeMs }: Limits): Outdated {
  const oldest = new Date(Math.max(Date.now() - maxAgeMs, 0)).toISOString();
  const ids = (query: string): string[] =>
    sqlite
      .query<{ id: string }, { maxRuns: number; oldest: string }>(query)
      .all({ maxRuns, oldest })
      .map(({ id }) => id);
  const observations = OBSERVATION_TABLES.map((table) => [table, ids(oldObservations(table))] as const);
  return new Map<TableName, string[]>([["test_runs", ids(OLD_RUNS)], ...observations]);
}

/** A local row never outdates a shared one, nor a selector's failure its last success. */
function oldObservations(table: ObservationTable): string {
  const same = `item, standing = 'local'${table === "selector_history" ? ", succeeded" : ""}`;
  return `SELECT id FROM (
      SELECT id, item, session_id, created_at, row_number() OVER (PARTITION BY ${same} ORDER BY created_at DESC, id DESC) AS place
      FROM ${table}) AS seen
    WHERE (place > 1 AND session_id NOT IN (SELECT id FROM test_runs EXCEPT ${OLD_RUNS}))
      OR EXISTS (SELECT 1 FROM forgotten WHERE item = seen.item AND created_at >= seen.created_at)`;
}
