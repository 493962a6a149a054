import { existsSync } from "node:fs";
import type { Env } from "../base/environment";
import { catchUp } from "./catch-up";
import { createRepository } from "./dolt/create";
import { isCutPull } from "./dolt/cut-pull";
import { type Deadline, Dolt } from "./dolt/dolt";
import { DoltError, noDolt } from "./dolt/faults";
import { journalSize, tokenOf } from "./dolt/files";
import { findDolt, withHome } from "./dolt/program";
import { obstacleIn, type RepositoryState, readState } from "./dolt/state";
import { inserts, literal } from "./dolt/statements";
import { takeLock } from "./lock";
import type { Mirror } from "./mirror/mirror";
import { readNote, writeNote } from "./mirror/notes";
import { dropSpooled } from "./mirror/spool";

/** Dolt reads the whole journal at every start: about half a millisecond for each megabyte. */
const JOURNAL_LIMIT = 32_000_000;

/** One turn at the repository, with no other zibby at work in it. It ends with the mirror up to date. */
export class LockedRepository {
  /** The journal's size when the mirror last caught up. */
  private followed?: number;

  private constructor(
    readonly dolt: Dolt,
    private readonly mirror: Mirror,
  ) {}

  /** `timeoutMs` bounds the wait for the turn. */
  static async take<T>(
    mirror: Mirror,
    env: Env,
    work: (locked: LockedRepository) => Promise<T>,
    deadline: Deadline = {},
  ): Promise<T> {
    const { paths } = mirror;
    const program = findDolt(env);
    if (!program) throw noDolt();
    using _lock = await takeLock(paths.lock, deadline.timeoutMs);
    if (!existsSync(paths.repository)) {
      mirror.markAllWaiting();
      await createRepository(program, paths, env);
    }
    await using dolt = new Dolt(program, paths.folder, withHome(env, paths.folder));
    const locked = new LockedRepository(dolt, mirror);
    try {
      return await work(locked);
    } finally {
      await locked.end();
    }
  }

  /** Brings the mirror up to date. */
  async follow(): Promise<RepositoryState> {
    let size = journalSize(this.dolt.folder);
    let state = await readState(this.dolt);
    if (await isCutPull(this.dolt, readNote(this.mirror.sqlite, "state"), state)) {
      await this.dolt.sql("CALL DOLT_RESET('--hard');");
      size = journalSize(this.dolt.folder);
      state = await readState(this.dolt);
    }
    await catchUp(this.mirror, this.dolt, state);
    this.followed = size;
    return state;
  }

  /** Throws unless zibby may write. */
  async ready(): Promise<RepositoryState> {
    const state = await this.follow();
    const obstacle = obstacleIn(state);
    if (obstacle) throw obstacle;
    return state;
  }

  /** Runs the statements as one commit, or not at all. */
  async commit(message: string, statements: Iterable<string>): Promise<RepositoryState> {
    await this.dolt.sql("START TRANSACTION;");
    for (const statement of statements) await this.dolt.sql(statement);
    await this.dolt.sql(`CALL DOLT_COMMIT('-a', '--skip-empty', '--message', ${literal(message)}); COMMIT;`);
    return this.follow();
  }

  /** A kill at any point leaves the rows waiting, and committing them again changes nothing. */
  async commitWaiting(message: string): Promise<void> {
    const { mirror } = this;
    const files = mirror.restoreWaiting();
    const waiting = mirror.waiting();
    if (waiting.length > 0) {
      await this.commit(
        message,
        waiting.values().flatMap(([table, rows]) => inserts(table, rows)),
      );
      mirror.markCommitted(waiting);
    }
    dropSpooled(files);
  }

  /** Packs a long journal. It is housekeeping: if it fails, the next turn tries again. */
  async tidy(): Promise<void> {
    if (journalSize(this.dolt.folder) < JOURNAL_LIMIT) return;
    await this.dolt.run(["gc"]).catch((error) => {
      if (!(error instanceof DoltError)) throw error;
    });
    await this.follow();
  }

  /** Dolt writes its manifest as it exits. The token counts only if nothing was written since the mirror caught up. */
  private async end(): Promise<void> {
    await this.dolt.close();
    const token = tokenOf(this.dolt.folder);
    const branch = readNote(this.mirror.sqlite, "state")?.branch;
    if (token?.endsWith(` ${this.followed} refs/heads/${branch}`)) writeNote(this.mirror.sqlite, "token", token);
  }
}
