// Profiles, raw traces and the like hold passwords, so all that a process keeps for a while lies in one private folder.
import { Database } from "bun:sqlite";
import { lstatSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Short, since sockets lie below it, and their paths end at about 100 bytes. */
const PREFIX = "zibby-";
/**
 * An empty database that the folder's process keeps locked. The system frees a lock however a process ends, and unlike
 * a process id it means the same after a restart and in another container.
 */
const LOCK = "lock";
/** Written once the lock is held. It tells zibby's folders from others of a like name. */
const MARK = 0x7a696262;

let held: { root: string; lock: Database } | undefined;

/**
 * Makes a folder that only this user can read. It goes when the process ends or, if that is killed, when the next one
 * makes its first. A caller that is done with it sooner deletes it.
 */
export function temporaryFolder(purpose: string): string {
  // A system may clear its temporary folder under a hub that runs for weeks.
  if (!held || !isOwn(join(held.root, LOCK))) held = lockNewRoot();
  return mkdtempSync(join(held.root, `${purpose}-`));
}

/** A temporary folder that goes at the end of its block. */
export function scratchFolder(purpose: string): Disposable & { path: string } {
  const path = temporaryFolder(purpose);
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }) };
}

function lockNewRoot(): NonNullable<typeof held> {
  const shared = realpathSync(tmpdir());
  sweep(shared);
  // Nobody can guess its name, and so nobody can have put a folder or a link there.
  const root = mkdtempSync(join(shared, PREFIX));
  const lock = new Database(join(root, LOCK));
  lock.run(`PRAGMA busy_timeout = 5000; PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY;
    PRAGMA locking_mode = EXCLUSIVE; PRAGMA application_id = ${MARK}`);
  process.once("exit", () => {
    lock.close();
    remove(root);
  });
  return { root, lock };
}

function sweep(shared: string): void {
  for (const name of new Bun.Glob(`${PREFIX}??????`).scanSync({ cwd: shared, onlyFiles: false }))
    if (isAbandoned(join(shared, name))) remove(join(shared, name));
}

function isAbandoned(root: string): boolean {
  try {
    if (!isOwn(root) || !isOwn(join(root, LOCK))) return false;
    using lock = new Database(join(root, LOCK), { readonly: true });
    return lock.query<{ application_id: number }, []>("PRAGMA application_id").get()?.application_id === MARK;
  } catch {
    // It is locked, or no folder of zibby's.
    return false;
  }
}

function isOwn(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats !== undefined && !stats.isSymbolicLink() && stats.uid === (process.getuid?.() ?? stats.uid);
}

/** The lock goes last, so that what cannot be deleted now is tried again by the next run. */
function remove(root: string): void {
  try {
    const contents = readdirSync(root).filter((name) => name !== LOCK);
    for (const path of [...contents.map((name) => join(root, name)), root])
      rmSync(path, { recursive: true, force: true });
  } catch {
    // A browser is still writing there, or another run was quicker.
  }
}
