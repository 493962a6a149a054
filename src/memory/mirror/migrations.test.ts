import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getTableConfig } from "drizzle-orm/sqlite-core";
import { connect } from "../../base/sqlite";
import { MIGRATIONS } from "./migrations";
import { notes, spendTotals, TABLES } from "./tables";

test("every migration is built in", () => {
  const folder = join(import.meta.dir, "../../../migrations");
  const files = readdirSync(folder).filter((name) => name.endsWith(".sql"));
  expect(MIGRATIONS).toEqual(files.sort().map((name) => readFileSync(join(folder, name), "utf8")));
});

test("the migrations give the columns and indexes of the schema", () => {
  using sqlite = connect(":memory:", MIGRATIONS);
  for (const table of [...Object.values(TABLES), spendTotals, notes]) {
    const { name, columns, indexes } = getTableConfig(table);
    const made = sqlite.query(`SELECT name, lower(type), "notnull" FROM pragma_table_info(?)`).values(name);
    expect(made.sort()).toEqual(columns.map((column) => [column.name, column.getSQLType(), +column.notNull]).sort());
    const indexed = sqlite.query("SELECT name FROM pragma_index_list(?) WHERE origin = 'c'").values(name);
    expect(indexed.flat().sort()).toEqual(indexes.map(({ config }) => config.name).sort());
  }
});
