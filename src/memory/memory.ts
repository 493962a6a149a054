import type { Database } from "bun:sqlite";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type BunSQLiteDatabase, drizzle } from "drizzle-orm/bun-sqlite";
import type { Env } from "../base/environment";
import { explain, NewerFormat, type ZibbyError } from "../base/errors";
import { isCorruption } from "../base/sqlite";
import { writeWhole } from "../base/write-whole";
import { type Compacted, compact, type Limits } from "./compact";
import type { Deadline, Dolt } from "./dolt/dolt";
import { noMemory } from "./faults";
import { forgetting } from "./forget";
import { LockedRepository } from "./locked-repository";
import { Mirror } from "./mirror/mirror";
import { isCurrent, readNote } from "./mirror/notes";
import { spooledFiles } from "./mirror/spool";
import { type MemoryPaths, memoryExists, memoryPaths } from "./paths";
import type { Rows } from "./schema";
import { type Status, statusOf } from "./status";

export interface MemoryOptions {
  root: string;
  env: Env;
  /** Gets one line, with its remedy. */
  warn: (message: string) => void;
}

export type MemoryDb = BunSQLiteDatabase & { $client: Database };

export interface OpenOptions {
  /** Start a memory if the project has none. */
  create?: boolean;
  /** Throw, rather than warn, if the mirror is new and the repository cannot be read into it. */
  whole?: boolean;
}

export interface Committed {
  /** The commit that holds the rows. None if there were none, or if they wait. */
  hash?: string;
  waiting: number;
  /** Why they wait. It has been given as a warning. */
  reason?: ZibbyError;
}

/** A project's test memory. Reads and writes go to the mirror, and `commit` carries the writes to Dolt. */
export class Memory implements Disposable {
  readonly paths: MemoryPaths;
  private readonly mirror: Mirror;
  private readonly warned = new Set<string>();
  private orm?: MemoryDb;

  private constructor(private readonly options: MemoryOptions) {
    this.paths = memoryPaths(options.root);
    this.mirror = new Mirror(this.paths, (message) => this.warn(message));
  }

  /** Throws if there is no memory, or a newer zibby wrote it. A fault of Dolt costs only a warning. */
  static async open(options: MemoryOptions, { create, whole }: OpenOptions = {}): Promise<Memory> {
    if (!create && !memoryExists(options.root)) throw noMemory(options.root);
    const memory = new Memory(options);
    const ignore = join(memory.paths.folder, ".gitignore");
    if (!existsSync(ignore)) writeWhole(ignore, "*\n");
    try {
      await memory.update({ create, whole });
      return memory;
    } catch (error) {
      memory.close();
      throw error;
    }
  }

  /** The mirror, for reading. Do not keep it: it is replaced if it turns out to be damaged. */
  get db(): MemoryDb {
    if (this.orm?.$client !== this.mirror.sqlite) this.orm = drizzle({ client: this.mirror.sqlite });
    return this.orm;
  }

  /** Like a query on `db`, but if it meets damage the mirror is rebuilt and the query run again. */
  async read<T>(query: (db: MemoryDb) => T): Promise<T> {
    try {
      return query(this.db);
    } catch (error) {
      this.mirror.recoverFrom(error);
      await this.update({ whole: true });
      return query(this.db);
    }
  }

  /** Mends and stores rows, and returns those that were new. Local rows are never committed. */
  add(rows: Rows, { local = false }: { local?: boolean } = {}): Rows {
    const standing = local ? "local" : "waiting";
    try {
      return this.mirror.add(rows, standing);
    } catch (error) {
      this.mirror.recoverFrom(error);
      return this.mirror.add(rows, standing);
    }
  }

  /** Catches up with a pull, a hand edit or a checkout. It starts no dolt if there was none. */
  refresh(): Promise<void> {
    return this.update({});
  }

  /** Makes one commit of all that waits. If it cannot, it warns and the rows wait on. */
  commit(message: string): Promise<Committed> {
    return this.repairing(async () => {
      if (this.mirror.count("waiting") + spooledFiles(this.paths.spool).length === 0) return { waiting: 0 };
      const reason = await this.withDolt(async () => {}, { commit: message }).catch((error) => this.excuse(error));
      if (reason) return { waiting: this.mirror.count("waiting"), reason };
      return { hash: readNote(this.mirror.sqlite, "state")?.head.hash, waiting: 0 };
    });
  }

  /**
   * Runs `work` while no other zibby uses Dolt, and then catches up. It throws unless the repository is on main and
   * clean. With `commit`, waiting rows are first committed under that message. `timeoutMs` bounds the wait for a turn.
   */
  withDolt<T>(work: (dolt: Dolt) => Promise<T>, options: Deadline & { commit?: string } = {}): Promise<T> {
    const withLock = async (locked: LockedRepository): Promise<T> => {
      await locked.ready();
      if (options.commit !== undefined) await locked.commitWaiting(options.commit);
      // After a failure the mirror catches up at the next refresh, so that a dead remote costs no further wait.
      const result = await work(locked.dolt);
      await locked.follow();
      await locked.tidy();
      return result;
    };
    return this.repairing(() => LockedRepository.take(this.mirror, this.options.env, withLock, options));
  }

  /** Hides all that is known of an item so far. `commit` and a push take that to the team. Says if it was known. */
  async forget(item: string): Promise<boolean> {
    const row = await this.read((db) => forgetting(db, item));
    if (row) this.add({ forgotten: [row] });
    return row !== undefined;
  }

  compact(limits: Limits): Promise<Compacted> {
    return this.repairing(() => compact(this.mirror, this.options.env, limits));
  }

  /** Starts no dolt. */
  status(): Promise<Status> {
    return this.read(() => statusOf(this.mirror, this.options.env));
  }

  /** Gives each warning once, however many steps of a run meet its cause. */
  warn(problem: unknown): void {
    const { message, hint } = typeof problem === "string" ? { message: problem, hint: "" } : explain(problem);
    if (!this.warned.has(message)) this.options.warn(`${message} ${hint}`.trim());
    this.warned.add(message);
  }

  close(): void {
    this.mirror.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  private update({ create, whole }: OpenOptions): Promise<void> {
    const current = (): boolean =>
      isCurrent(this.mirror.sqlite, this.paths) && (!create || existsSync(this.paths.repository));
    return this.repairing(async () => {
      if (current()) return;
      try {
        // Another zibby may have done it while this one waited.
        await LockedRepository.take(this.mirror, this.options.env, async (locked) => current() || locked.follow());
      } catch (error) {
        const empty = whole && existsSync(this.paths.repository) && !readNote(this.mirror.sqlite, "state");
        if (empty || error instanceof NewerFormat) throw error;
        this.excuse(error);
      }
    });
  }

  private excuse(error: unknown): ZibbyError {
    if (isCorruption(error)) throw error;
    this.warn(error);
    return explain(error);
  }

  private async repairing<T>(work: () => Promise<T>): Promise<T> {
    try {
      this.mirror.reopenIfReplaced();
      return await work();
    } catch (error) {
      this.mirror.recoverFrom(error);
      return work();
    }
  }
}
