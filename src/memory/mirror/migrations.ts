import tables from "../../../migrations/0000_tables.sql" with { type: "text" };
import totals from "../../../migrations/0001_totals.sql" with { type: "text" };

export const MIGRATIONS: string[] = [tables, totals];
