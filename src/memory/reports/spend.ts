// Sums over `spend`. Plain SQL, since loading the query builder takes longer than these queries.
import type { Database } from "bun:sqlite";
import type { Period } from "./period";

export const COUNTS = ["input", "output", "cacheRead", "cacheWrite"] as const;
export type Count = (typeof COUNTS)[number];

export const GROUPINGS = ["spec", "test", "domain", "agent", "day"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** Sessions that are alike in what they reported, added up. So a null stands for all of them. */
export type Spend = Record<Count | "microUsd", number | null> & {
  key: string;
  kind: string;
  agent: string;
  model: string;
  sessions: number;
  agentLines: number;
  sparedLines: number;
};

const DAY = "substr(created_at, 1, 10)";
const KEYS = { spec: "spec_path", test: "test_id", domain: "domain", agent: "agent", day: DAY };
const WITHIN = "created_at >= $since AND created_at < $until";

/** Each session in the shape of a row of `spend_totals`. */
const SESSIONS = `(
  SELECT *, 1 AS sessions,
    (input_tokens IS NOT NULL) + 2 * (output_tokens IS NOT NULL) + 4 * (cache_read_tokens IS NOT NULL)
      + 8 * (cache_write_tokens IS NOT NULL) + 16 * (cost_micros IS NOT NULL)
      + 32 * (ifnull(input_tokens, 0) + ifnull(output_tokens, 0) + ifnull(cache_read_tokens, 0) + ifnull(cache_write_tokens, 0) > 0) AS known
  FROM spend WHERE ${WITHIN})`;

/** In the order of the keys. */
export function readSpend(sqlite: Database, by: Grouping, period: Period): Spend[] {
  const isSummed = by !== "day" && period.since === undefined && period.until === undefined;
  const query = sqlite.query<Spend, Bounds[]>(`
    SELECT ${KEYS[by]} AS key, kind, agent, model, sum(sessions) AS sessions,
      iif(known & 1, sum(input_tokens), NULL) AS input,
      iif(known & 2, sum(output_tokens), NULL) AS output,
      iif(known & 4, sum(cache_read_tokens), NULL) AS cacheRead,
      iif(known & 8, sum(cache_write_tokens), NULL) AS cacheWrite,
      iif(known & 16, sum(cost_micros), NULL) AS microUsd,
      sum(agent_lines) AS agentLines, sum(spared_lines) AS sparedLines
    FROM ${isSummed ? "spend_totals" : SESSIONS}
    GROUP BY key, kind, agent, model, known ORDER BY key, kind, agent, model, known`);
  return query.all(boundsOf(period));
}

export type Dates = { firstDate: string | null; lastDate: string | null };

export function readDates(sqlite: Database, period: Period): Dates {
  const end = (order: string): string => `(SELECT ${DAY} FROM spend WHERE ${WITHIN} ORDER BY created_at ${order})`;
  const query = sqlite.query<Dates, [Bounds]>(`SELECT ${end("ASC")} AS firstDate, ${end("DESC")} AS lastDate`);
  return query.get(boundsOf(period)) as Dates;
}

type Bounds = { since: string; until: string };

/** Times are stored as text, and "~" sorts after all of them. */
function boundsOf({ since, until }: Period): Bounds {
  return {
    since: since === undefined ? "" : new Date(since).toISOString(),
    until: until === undefined ? "~" : new Date(until).toISOString(),
  };
}
