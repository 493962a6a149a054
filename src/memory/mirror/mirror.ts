import type { Database, Statement } from "bun:sqlite";
import { renameSync, rmSync, type Stats, statSync } from "node:fs";
import { isWritable } from "../../base/is-writable";
import { connect, isBusy, isCorruption, withBriefWait } from "../../base/sqlite";
import { mend } from "../mend";
import type { MemoryPaths } from "../paths";
import { type AnyRow, columnsOf, type Rows, TABLE_NAMES, type TableName, tablesIn } from "../schema";
import { MIGRATIONS } from "./migrations";
import { type Change, clearNotes } from "./notes";
import { connectToCopy } from "./read-only";
import { readSpooled, spool, spooledFiles } from "./spool";
import type { Standing } from "./tables";

/** The SQLite file: a copy of what Dolt holds, with the rows that wait for a commit and those that stay local. */
export class Mirror {
  private connection?: Database;
  private inode?: number;

  constructor(
    readonly paths: MemoryPaths,
    private readonly warn: (message: string) => void,
  ) {}

  get sqlite(): Database {
    if (this.connection) return this.connection;
    const before = this.file();
    this.inode = before?.ino;
    this.connection =
      before?.size && !isWritable(this.paths.folder)
        ? connectToCopy(this.paths.mirror)
        : connect(this.paths.mirror, MIGRATIONS);
    this.inode = this.file()?.ino;
    if (!before?.size) this.restoreWaiting();
    return this.connection;
  }

  /** Lets go of a file that another process has replaced. */
  reopenIfReplaced(): void {
    const file = this.file();
    if (file && file.ino !== this.inode) this.close();
  }

  /** If `error` says that the file is damaged, sets it aside for an empty one. Any other error is thrown on. */
  recoverFrom(error: unknown): void {
    if (!isCorruption(error)) throw error;
    const { mirror } = this.paths;
    this.close();
    const file = this.file();
    // Another process may have met the damage first.
    if (!file || file.ino !== this.inode) return;
    for (const suffix of ["-wal", "-shm"]) rmSync(mirror + suffix, { force: true });
    renameSync(mirror, `${mirror}.corrupt`);
    this.warn(`Memory's mirror was damaged, and is rebuilt. You may delete the old one, ${mirror}.corrupt.`);
  }

  /** Takes in the spool's copies of waiting rows, in case the mirror has lost them. Returns their files. */
  restoreWaiting(): string[] {
    return this.write(() => {
      const files = spooledFiles(this.paths.spool);
      for (const file of files) this.insertAll(readSpooled(file), "waiting");
      return files;
    });
  }

  /** Returns the rows that were new. While another process holds the file, only the spool takes them. */
  add(rows: Rows, standing: Exclude<Standing, "committed">): Rows {
    if (tablesIn(rows).length === 0) return {};
    const copy = (added: Rows): Rows => {
      if (standing === "waiting" && tablesIn(added).length > 0) spool(this.paths.spool, added);
      return added;
    };
    try {
      return withBriefWait(this.sqlite, () => this.write(() => copy(this.insertAll(rows, standing))));
    } catch (error) {
      if (!isBusy(error)) throw error;
      return copy(rows);
    }
  }

  waiting(): [TableName, AnyRow[]][] {
    const rowsOf = (table: TableName): AnyRow[] =>
      this.sqlite.query<AnyRow, []>(`SELECT * FROM ${table} WHERE standing = 'waiting'`).all();
    return TABLE_NAMES.map((table): [TableName, AnyRow[]] => [table, rowsOf(table)]).filter(([, rows]) => rows.length);
  }

  count(standing: Standing): number {
    const counts = TABLE_NAMES.map((table) => `(SELECT count(*) FROM ${table} WHERE standing = '${standing}')`);
    return this.sqlite.query<{ n: number }, []>(`SELECT ${counts.join(" + ")} AS n`).get()?.n ?? 0;
  }

  markCommitted(written: [TableName, AnyRow[]][]): void {
    this.write(() => {
      for (const [table, rows] of written) {
        const mark = this.sqlite.query(`UPDATE ${table} SET standing = 'committed' WHERE id = ?`);
        for (const { id } of rows) mark.run(id);
      }
    });
  }

  /** For a new repository, which gets all that the last one held. */
  markAllWaiting(): void {
    this.write(() => {
      for (const table of TABLE_NAMES)
        this.sqlite.run(`UPDATE ${table} SET standing = 'waiting' WHERE standing = 'committed'`);
      clearNotes(this.sqlite);
    });
  }

  /** Follows the repository. A waiting row is left alone: it may be on another branch, and main still needs it. */
  apply(changes: Change[]): void {
    for (const [table, own] of Map.groupBy(changes, (change) => change.table)) {
      const remove = this.sqlite.query(`DELETE FROM ${table} WHERE id = ? AND standing <> 'waiting'`);
      const insert = this.insertion(table);
      for (const { id, row } of own) {
        remove.run(id);
        if (row) insert.run(...Object.values(row), "committed");
      }
    }
  }

  replaceCommitted(table: TableName, rows: AnyRow[]): void {
    this.write(() => {
      this.sqlite.run(`DELETE FROM ${table} WHERE standing = 'committed'`);
      this.apply(rows.map((row) => ({ table, id: row.id, row })));
    });
  }

  write<T>(work: () => T): T {
    return this.sqlite.transaction(work).immediate();
  }

  close(): void {
    this.connection?.close();
    this.connection = undefined;
  }

  private insertAll(rows: Rows, standing: Standing): Rows {
    const added = tablesIn(rows).map(([table, given]) => {
      const insert = this.insertion(table);
      const mended = given.map((row) => mend(table, row));
      return [table, mended.filter((row) => insert.run(...Object.values(row), standing).changes > 0)];
    });
    return Object.fromEntries(added);
  }

  private insertion(table: TableName): Statement {
    const names = [...columnsOf(table).map(([name]) => name), "standing"];
    return this.sqlite.query(`INSERT INTO ${table} (${names}) VALUES (${names.map(() => "?")}) ON CONFLICT DO NOTHING`);
  }

  private file(): Stats | undefined {
    return statSync(this.paths.mirror, { throwIfNoEntry: false });
  }
}
