import { and, eq, max } from "drizzle-orm";
import type { BunSQLiteDatabase } from "drizzle-orm/bun-sqlite";
import { remembered, TABLES } from "./mirror/tables";
import { OBSERVATION_TABLES, type Row } from "./schema";

/** The row that hides all that is known of an item, if anything is. */
export function forgetting(db: BunSQLiteDatabase, item: string): Row<"forgotten"> | undefined {
  const times = OBSERVATION_TABLES.flatMap((name) => {
    const table = TABLES[name];
    const newest = db
      .select({ time: max(table.created_at) })
      .from(table)
      .where(and(eq(table.item, item), remembered(table)))
      .get();
    return newest?.time ? Date.parse(newest.time) : [];
  });
  if (times.length === 0) return undefined;
  // A teammate's clock may be ahead of this one.
  const time = Math.max(Date.now(), ...times);
  return { id: `${time}_${item}`, created_at: new Date(time).toISOString(), item };
}
