// The one definition of memory's tables. The mirror, Dolt's DDL, the row types and the mending all come from it.
// Rows never change, so merges cannot conflict. Dolt 1.x and 2.x cannot merge TEXT or JSON, so every text has a size.

/** Raised whenever a stored table changes. */
export const MEMORY_FORMAT = 1;

/** `size` counts characters, and a table's sizes must add up to less than 16,000. A time is ISO 8601 in UTC. */
export type Column =
  { type: "text"; size: number } | { type: "integer"; nullable: boolean } | { type: "flag" | "time" };

const text = (size: number) => ({ type: "text", size }) as const;
const integer = { type: "integer", nullable: false } as const;
/** Null is "not reported", which is not zero. */
const reported = { type: "integer", nullable: true } as const;
const flag = { type: "flag" } as const;

const ID = text(120);
const WORD = text(40);
const DOMAIN = text(300);
const PATH = text(1000);
const PHRASE = text(1000);
const SELECTOR = text(4000);

const row = { id: ID, created_at: { type: "time" } } as const;

/** A row for each session, whose id it bears. `kind` is test, login or workflow. */
const session = {
  ...row,
  kind: WORD,
  test_id: PATH,
  spec_path: PATH,
  domain: DOMAIN,
  agent: WORD,
  input_tokens: reported,
  output_tokens: reported,
  cache_read_tokens: reported,
  cache_write_tokens: reported,
};

/** `item` names the thing observed, the same on every clone. Forgetting and compacting go by it. */
const observation = { ...row, session_id: ID, domain: DOMAIN, page: PATH, item: text(64) };

const observations = {
  selector_history: { ...observation, target: PHRASE, selector: SELECTOR, succeeded: flag },
  page_model: { ...observation, role: WORD, name: PHRASE, selector: SELECTOR, fingerprint: text(4000) },
  page_transitions: { ...observation, to_page: PATH, triggered_by: PHRASE },
  waits: { ...observation, waited_after: PHRASE, duration_ms: integer },
  insights: { ...observation, category: WORD, content: text(2000), spec_path: PATH },
  resolutions: { ...observation, kind: WORD, wording: PHRASE, steps: text(12_000) },
};

export const SCHEMA = {
  test_runs: {
    ...session,
    run_id: ID,
    status: WORD,
    passed: flag,
    duration_ms: integer,
    recording_lines: integer,
    rules_lines: integer,
    memory_lines: integer,
    agent_lines: integer,
    healed_lines: integer,
    checks_passed: integer,
    checks_failed: integer,
  },
  /** Never pruned. `spared_lines` were once worked out by an agent, and ran from a recording or from memory. */
  spend: { ...session, model: text(200), cost_micros: reported, agent_lines: integer, spared_lines: integer },
  ...observations,
  /** Hides what was known of an item up to that time. */
  forgotten: { ...row, item: observation.item },
} satisfies Record<string, Record<string, Column>>;

export type Schema = typeof SCHEMA;
export type TableName = keyof Schema;
export type ObservationTable = keyof typeof observations;

export const TABLE_NAMES = Object.keys(SCHEMA) as TableName[];
export const OBSERVATION_TABLES = Object.keys(observations) as ObservationTable[];

export type ValueOf<C> = C extends { type: "flag" }
  ? boolean
  : C extends { type: "integer"; nullable: infer Nullable }
    ? number | (Nullable extends true ? null : never)
    : string;

export type Row<T extends TableName> = { -readonly [Name in keyof Schema[T]]: ValueOf<Schema[T][Name]> };
export type Rows = { [T in TableName]?: Row<T>[] };

/** For code that treats all tables alike. */
export type Value = string | number | boolean | null;
export type AnyRow = Record<string, Value> & { id: string };

export function columnsOf(table: TableName): [name: string, column: Column][] {
  return Object.entries(SCHEMA[table]);
}

export function tablesIn(rows: Rows): [table: TableName, rows: AnyRow[]][] {
  return TABLE_NAMES.flatMap((table) => (rows[table]?.length ? [[table, rows[table]]] : []));
}
