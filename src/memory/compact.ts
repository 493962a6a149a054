import { existsSync, rmSync } from "node:fs";
import type { Env } from "../base/environment";
import { bytesIn } from "./disk";
import type { Dolt } from "./dolt/dolt";
import { findDolt } from "./dolt/program";
import { MAIN } from "./dolt/state";
import { deletes, literal } from "./dolt/statements";
import { LockedRepository } from "./locked-repository";
import type { Mirror } from "./mirror/mirror";
import { findOutdated, type Limits, type Outdated } from "./mirror/outdated";
import { dropSpooled, spool } from "./mirror/spool";
import type { TableName } from "./schema";
import { readRemote } from "./sync/settings";

export type { Limits };

export interface Compacted {
  deleted: Partial<Record<TableName, number>>;
  /** Whether the history became one commit. Until it does, it holds the deleted rows. */
  squashed: boolean;
  /** Of the whole folder. */
  bytesBefore: number;
  bytesAfter: number;
}

const GC_MS = 1_800_000;
const SCRATCH = "zibby-compact";

export async function compact(mirror: Mirror, env: Env, limits: Limits): Promise<Compacted> {
  const { repository } = mirror.paths;
  const bytesBefore = settledSize(mirror);
  const { outdated, squashed } =
    existsSync(repository) || findDolt(env)
      ? await LockedRepository.take(mirror, env, (locked) => compactRepository(locked, mirror, limits))
      : { outdated: findOutdated(mirror.sqlite, limits), squashed: false };
  pruneUncommitted(mirror, outdated);
  mirror.sqlite.run("VACUUM");
  const deleted = Object.fromEntries([...outdated].map(([table, ids]) => [table, ids.length]));
  return { deleted, squashed, bytesBefore, bytesAfter: settledSize(mirror) };
}

async function compactRepository(locked: LockedRepository, mirror: Mirror, limits: Limits) {
  await locked.ready();
  await locked.commitWaiting("Record what was waiting");
  const outdated = findOutdated(mirror.sqlite, limits);
  await locked.commit(
    "Compact",
    outdated.entries().flatMap(([table, ids]) => deletes(table, ids)),
  );
  const [remote] = await locked.dolt.sql("SELECT name FROM dolt_remotes LIMIT 1;");
  const squashed = !remote && !readRemote(mirror.paths.folder) && (await squash(locked.dolt));
  // The mirror's commit must still be there when it catches up.
  await locked.follow();
  await locked.dolt.run(["gc", "--full"], { timeoutMs: GC_MS });
  await locked.follow();
  await locked.dolt.close();
  removeLeftovers(mirror.paths.folder);
  return { outdated, squashed };
}

/** Keeps the two commits that all clones share. Main moves in one step to equal tables, so a kill leaves it clean. */
async function squash(dolt: Dolt): Promise<boolean> {
  const [, base, , more] = await dolt.sql("SELECT commit_hash FROM dolt_log ORDER BY commit_order LIMIT 4;");
  if (!more) return false;
  const [left] = await dolt.sql(`SELECT name FROM dolt_branches WHERE name = '${SCRATCH}';`);
  if (left) await dolt.sql(`CALL DOLT_BRANCH('-D', '${SCRATCH}');`);
  await dolt.sql(`CALL DOLT_CHECKOUT('-b', '${SCRATCH}');
    CALL DOLT_RESET('--soft', ${literal(String(base?.commit_hash))});
    CALL DOLT_COMMIT('-A', '--allow-empty', '-m', 'Compact, and squash the history');
    CALL DOLT_CHECKOUT('${MAIN}');
    CALL DOLT_RESET('--soft', '${SCRATCH}');
    CALL DOLT_BRANCH('-D', '${SCRATCH}');`);
  return true;
}

function pruneUncommitted(mirror: Mirror, outdated: Outdated): void {
  const files = mirror.restoreWaiting();
  mirror.write(() => {
    for (const [table, ids] of outdated) {
      const remove = mirror.sqlite.query(`DELETE FROM ${table} WHERE id = ? AND standing <> 'committed'`);
      for (const id of ids) remove.run(id);
    }
    const waiting = mirror.waiting();
    if (waiting.length > 0) spool(mirror.paths.spool, Object.fromEntries(waiting));
  });
  dropSpooled(files);
}

/** What killed processes left, which Dolt's gc does not remove. */
function removeLeftovers(folder: string): void {
  const leftovers = new Bun.Glob("{.draft-*,.dolt/temptf/*,.dolt/noms/nbs_manifest_*}");
  for (const path of leftovers.scanSync({ cwd: folder, dot: true, absolute: true, onlyFiles: false }))
    rmSync(path, { recursive: true, force: true });
}

/** SQLite's log would count as freed, though it goes by itself. */
function settledSize(mirror: Mirror): number {
  mirror.sqlite.run("PRAGMA wal_checkpoint(TRUNCATE)");
  return bytesIn(mirror.paths.folder);
}
