import type { Database } from "bun:sqlite";
import { existsSync } from "node:fs";
import { tokenOf } from "../dolt/files";
import type { RepositoryState } from "../dolt/state";
import type { MemoryPaths } from "../paths";
import type { AnyRow, TableName } from "../schema";

/** What a row became. Without `row`, it was removed. */
export interface Change {
  table: TableName;
  id: string;
  row?: AnyRow;
}

/** The small facts that the mirror keeps about how far it has followed the repository. */
interface Notes {
  state: RepositoryState;
  /** Takes the mirror from a person's uncommitted edits back to the commit under them. */
  undo: Change[];
  token: string;
}

export function readNote<Name extends keyof Notes>(sqlite: Database, name: Name): Notes[Name] | undefined {
  const note = sqlite.query<{ value: string }, [string]>("SELECT value FROM notes WHERE name = ?").get(name);
  return note ? JSON.parse(note.value) : undefined;
}

export function writeNote<Name extends keyof Notes>(sqlite: Database, name: Name, value: Notes[Name]): void {
  sqlite.run("REPLACE INTO notes VALUES (?, ?)", [name, JSON.stringify(value)]);
}

export function clearNotes(sqlite: Database): void {
  sqlite.run("DELETE FROM notes");
}

/** Whether the mirror has seen all that the repository holds. */
export function isCurrent(sqlite: Database, { folder, repository }: MemoryPaths): boolean {
  if (!existsSync(repository)) return true;
  const token = tokenOf(folder);
  return token !== undefined && token === readNote(sqlite, "token");
}
