import { expect, test } from "bun:test";
import { is, sql } from "drizzle-orm";
import { getTableConfig, SQLiteTable } from "drizzle-orm/sqlite-core";
import { tempProject } from "../../../tests/support/executable";
import { openHub } from "./hub";
import * as exported from "./tables";

test("the migrations give the tables and columns that queries use", async () => {
  using folder = tempProject();
  using hub = await openHub(folder.path);
  const tables = Object.values(exported).flatMap((value) => (is(value, SQLiteTable) ? getTableConfig(value) : []));
  const declared = tables.flatMap(({ name, columns }) =>
    columns.map((column) => [name, column.name, column.getSQLType(), +column.notNull]),
  );
  const made = hub.db.values(sql`SELECT t.name, c.name, lower(c.type), c."notnull"
    FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'`);
  expect(made.sort()).toEqual(declared.sort());
});
