import { Database } from "bun:sqlite";
import { existsSync, readdirSync } from "node:fs";
import { cp, mkdir, rename, rm } from "node:fs/promises";
import { join, sep } from "node:path";
import { sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/bun-sqlite";
import { ZibbyError } from "../../base/errors";
import { createPrivate, DATABASE, openDatabase, PROJECTS } from "./hub";
import { endJob, jobsThatAre } from "./jobs";

/** Copies a hub, which may be running, to a folder that another hub can start on. Both paths are absolute. */
export async function backUp(folder: string, target: string): Promise<void> {
  using db = openDatabase(folder);
  if (`${target}${sep}`.startsWith(`${folder}${sep}`))
    throw new ZibbyError(`${target} is inside the hub's own folder.`, "Name a folder elsewhere, best on another disk.");
  if (existsSync(target) && !isEmptyFolder(target))
    throw new ZibbyError(`${target} exists already.`, "Name a new or empty folder.");
  await mkdir(target, { recursive: true, mode: 0o700 });
  // Files are stored before the rows that name them, so the database goes first. It gets its name last: a hub
  // refuses to start on a copy that was cut short.
  const draft = join(target, `${DATABASE}.partial`);
  try {
    createPrivate(draft);
    db.run(sql`VACUUM INTO ${draft}`);
    endOpenJobs(draft);
    if (existsSync(join(folder, PROJECTS)))
      await cp(join(folder, PROJECTS), join(target, PROJECTS), { recursive: true });
    await rename(draft, join(target, DATABASE));
  } catch (error) {
    for (const path of [draft, join(target, PROJECTS)]) await rm(path, { recursive: true, force: true });
    throw error;
  }
}

/** The hub goes on to run them, so one that is started on the copy must not. */
function endOpenJobs(path: string): void {
  using client = new Database(path);
  const copy = drizzle({ client });
  const reason = "The hub was restored from a backup that was made before it ended. It may have run.";
  copy.transaction(() => {
    for (const id of [...jobsThatAre(copy, "queued"), ...jobsThatAre(copy, "running")])
      endJob(copy, id, { status: "interrupted", reason });
  });
}

function isEmptyFolder(path: string): boolean {
  try {
    return readdirSync(path).length === 0;
  } catch {
    return false;
  }
}
