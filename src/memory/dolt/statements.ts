import { type AnyRow, type Column, columnsOf, MEMORY_FORMAT, TABLE_NAMES, type TableName, type Value } from "../schema";

/** Dolt plans a longer list of ids in more than linear time. */
const BATCH = 200;
const ESCAPES: Record<string, string> = { "\\": "\\\\", "'": "\\'", "\0": "\\0", "\n": "\\n", "\r": "\\r" };

export function literal(value: Value): string {
  if (typeof value !== "string") return String(value ?? "NULL");
  return `'${value.toWellFormed().replace(/[\\'\0\n\r]/g, (character) => ESCAPES[character] ?? character)}'`;
}

export function createTables(): string {
  const tables = TABLE_NAMES.map((table) => {
    const columns = columnsOf(table).map(([name, column]) => `\`${name}\` ${typeOf(column)}`);
    return `CREATE TABLE ${table} (${columns.join(", ")}, PRIMARY KEY (id));`;
  });
  return `${tables.join("\n")}
    CREATE TABLE memory_format (version INT PRIMARY KEY); INSERT INTO memory_format VALUES (${MEMORY_FORMAT});`;
}

function typeOf(column: Column): string {
  if (column.type === "text") return `VARCHAR(${column.size}) NOT NULL DEFAULT ''`;
  if (column.type === "integer") return column.nullable ? "BIGINT" : "BIGINT NOT NULL DEFAULT 0";
  return column.type === "flag" ? "BOOLEAN NOT NULL DEFAULT 0" : "DATETIME(3) NOT NULL";
}

/** Safe to repeat. INSERT IGNORE would be too, but it also alters bad values without a word. */
export function* inserts(table: TableName, rows: AnyRow[]): Generator<string> {
  const columns = columnsOf(table);
  const names = columns.map(([name]) => `\`${name}\``);
  const tuple = (row: AnyRow): string[] =>
    columns.map(([name, { type }]) =>
      literal(type === "time" ? String(row[name]).replace("T", " ").replace("Z", "") : (row[name] ?? null)),
    );
  for (const batch of batches(rows)) {
    yield `INSERT INTO ${table} (${names}) VALUES ${batch.map((row) => `(${tuple(row)})`)} ON DUPLICATE KEY UPDATE id = id;`;
  }
}

export function* deletes(table: TableName, ids: string[]): Generator<string> {
  for (const batch of batches(ids)) yield `DELETE FROM ${table} WHERE id IN (${batch.map(literal)});`;
}

function* batches<T>(items: T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += BATCH) yield items.slice(start, start + BATCH);
}
