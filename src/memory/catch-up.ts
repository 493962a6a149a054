import type { Dolt } from "./dolt/dolt";
import { DoltError } from "./dolt/faults";
import type { RepositoryState } from "./dolt/state";
import { literal } from "./dolt/statements";
import { mend } from "./mend";
import type { Mirror } from "./mirror/mirror";
import { type Change, clearNotes, readNote, writeNote } from "./mirror/notes";
import { TABLE_NAMES } from "./schema";

/** The commit was squashed away, the repository replaced, or a table's key changed by hand. */
const NO_DIFFERENCE = /not found|primary key/i;

/** Makes the mirror show what `dolt sql` shows: the branch that is checked out, with its uncommitted edits. */
export async function catchUp(mirror: Mirror, dolt: Dolt, state: RepositoryState): Promise<void> {
  // Should the mirror be replaced meanwhile, this handle fails, and the new one is not taken for complete.
  const { sqlite } = mirror;
  const seen = readNote(sqlite, "state");
  if (seen?.head.hash === state.head.hash && !seen.edited && !state.edited) return writeNote(sqlite, "state", state);
  const undo = state.edited ? await changesBetween(dolt, "WORKING", state.head.hash) : [];
  const changes = seen && (await changesBetween(dolt, seen.head.hash, "WORKING"));
  const lastUndo = readNote(sqlite, "undo");
  if (!changes || !lastUndo) await reload(mirror, dolt);
  mirror.write(() => {
    if (changes && lastUndo) mirror.apply([...lastUndo, ...changes]);
    clearNotes(sqlite);
    writeNote(sqlite, "state", state);
    if (undo) writeNote(sqlite, "undo", undo);
  });
}

async function changesBetween(dolt: Dolt, from: string, to: string): Promise<Change[] | undefined> {
  const range = `${literal(from)}, ${literal(to)}`;
  const changes: Change[] = [];
  try {
    const summary = await dolt.sql(`SELECT * FROM dolt_diff_summary(${range});`);
    for (const table of TABLE_NAMES) {
      const entry = summary.find((entry) => entry.from_table_name === table || entry.to_table_name === table);
      if (!entry) continue;
      if (entry.diff_type !== "modified" || Number(entry.schema_change)) return undefined;
      for (const row of await dolt.sql(`SELECT * FROM dolt_diff(${range}, '${table}');`)) {
        const kept = row.diff_type === "removed" ? undefined : mend(table, row, "to_");
        changes.push({ table, id: String(row.to_id ?? row.from_id), row: kept });
      }
    }
    return changes;
  } catch (error) {
    if (error instanceof DoltError && NO_DIFFERENCE.test(error.reason)) return undefined;
    throw error;
  }
}

/** The notes go first, so a reload that is cut short starts again. */
async function reload(mirror: Mirror, dolt: Dolt): Promise<void> {
  const present = (await dolt.sql("SHOW TABLES;")).flatMap(Object.values);
  clearNotes(mirror.sqlite);
  for (const table of TABLE_NAMES) {
    const rows = present.includes(table) ? await dolt.sql(`SELECT * FROM ${table};`) : [];
    mirror.replaceCommitted(
      table,
      rows.map((row) => mend(table, row)),
    );
  }
}
