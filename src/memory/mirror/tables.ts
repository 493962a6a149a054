// The schema as drizzle tables. After a change, `npm run migration` writes the step into migrations/.
import { type $Type, type NotNull, type SQL, sql } from "drizzle-orm";
import {
  index,
  integer,
  primaryKey,
  type SQLiteColumn,
  type SQLiteColumnBuilderBase,
  type SQLiteIntegerBuilderInitial,
  sqliteTable,
  text,
} from "drizzle-orm/sqlite-core";
import { type Column, type ObservationTable, SCHEMA, type Schema, type TableName, type ValueOf } from "../schema";

/** Whether a row is in Dolt, on its way there, or never to leave this machine. */
export type Standing = "committed" | "waiting" | "local";

type Builder<Value> = $Type<SQLiteIntegerBuilderInitial<string>, NonNullable<Value>>;
type Builders<Columns> = {
  [Name in keyof Columns]: null extends ValueOf<Columns[Name]>
    ? Builder<ValueOf<Columns[Name]>>
    : NotNull<Builder<ValueOf<Columns[Name]>>>;
};

function builder(name: string, column: Column): SQLiteColumnBuilderBase {
  if (name === "id") return text().primaryKey();
  if (column.type === "integer") return column.nullable ? integer() : integer().notNull();
  return column.type === "flag" ? integer({ mode: "boolean" }).notNull() : text().notNull();
}

function builders<Columns extends Record<string, Column>>(columns: Columns): Builders<Columns> {
  const entries = Object.entries(columns).map(([name, column]) => [name, builder(name, column)]);
  return Object.fromEntries(entries);
}

function mirrored<T extends TableName>(name: T, indexes: Record<string, (keyof Schema[T])[]>) {
  const columns = { ...builders(SCHEMA[name]), standing: text().$type<Standing>().notNull() };
  return sqliteTable(name, columns, (table) => {
    const pick = (names: PropertyKey[]) => names.map((column): unknown => Reflect.get(table, column)) as [SQLiteColumn];
    return [
      index(`${name}_waiting`)
        .on(...pick(["standing"]))
        .where(sql`standing = 'waiting'`),
      ...Object.entries(indexes).map(([label, names]) => index(`${name}_${label}`).on(...pick(names))),
    ];
  });
}

const OBSERVED: Record<string, (keyof Schema[ObservationTable])[]> = {
  by_page: ["domain", "page", "item", "created_at"],
  by_item: ["item", "created_at"],
};

export const testRuns = mirrored("test_runs", {
  by_time: ["created_at"],
  by_test: ["test_id", "created_at"],
  by_domain: ["domain", "created_at"],
});
export const spend = mirrored("spend", { by_time: ["created_at"] });
export const selectorHistory = mirrored("selector_history", OBSERVED);
export const pageModel = mirrored("page_model", OBSERVED);
export const pageTransitions = mirrored("page_transitions", OBSERVED);
export const waits = mirrored("waits", OBSERVED);
export const insights = mirrored("insights", OBSERVED);
export const resolutions = mirrored("resolutions", { ...OBSERVED, by_wording: ["domain", "wording"] });
export const forgotten = mirrored("forgotten", { by_item: ["item", "created_at"] });

export const TABLES = {
  test_runs: testRuns,
  spend,
  selector_history: selectorHistory,
  page_model: pageModel,
  page_transitions: pageTransitions,
  waits,
  insights,
  resolutions,
  forgotten,
} satisfies Record<TableName, unknown>;

/** The condition that an observation has not been forgotten. Every read of observations needs it. */
export function remembered(table: { item: SQLiteColumn; created_at: SQLiteColumn }): SQL {
  return sql`NOT EXISTS (SELECT 1 FROM forgotten f WHERE f.item = ${table.item} AND f.created_at >= ${table.created_at})`;
}

const { kind, test_id, spec_path, domain, agent, model } = SCHEMA.spend;

/** Sums of `spend`, which triggers keep. An amount that was not reported adds nothing, and `known` tells it from zero. */
export const spendTotals = sqliteTable(
  "spend_totals",
  {
    ...builders({ kind, test_id, spec_path, domain, agent, model }),
    /** Bits for what was reported: input 1, output 2, cache read 4, cache write 8, cost 16; and 32 if tokens were used. */
    known: integer().notNull(),
    sessions: integer().notNull(),
    input_tokens: integer().notNull(),
    output_tokens: integer().notNull(),
    cache_read_tokens: integer().notNull(),
    cache_write_tokens: integer().notNull(),
    cost_micros: integer().notNull(),
    agent_lines: integer().notNull(),
    spared_lines: integer().notNull(),
  },
  (t) => [primaryKey({ columns: [t.kind, t.test_id, t.spec_path, t.domain, t.agent, t.model, t.known] })],
);

/** What the mirror knows of this clone, such as the commit that it has caught up with. */
export const notes = sqliteTable("notes", { name: text().primaryKey(), value: text().notNull() });
