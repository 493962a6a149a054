import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bytesIn } from "./disk";
import { takeLock } from "./lock";
import { memoryPaths } from "./paths";

/** Deletes this project's memory, with the setting of its remote. It opens neither store, so either may be damaged. */
export async function reset(root: string): Promise<{ bytesFreed: number }> {
  const { folder, repository, lock } = memoryPaths(root);
  if (!existsSync(folder)) return { bytesFreed: 0 };
  const bytesFreed = bytesIn(folder);
  {
    using _lock = await takeLock(lock);
    // Moved first, so that a kill leaves no half of a repository.
    if (existsSync(repository)) renameSync(repository, join(folder, `.deleted-${crypto.randomUUID()}`));
    for (const path of readdirSync(folder).map((name) => join(folder, name))) {
      if (path !== lock) rmSync(path, { recursive: true, force: true });
    }
  }
  rmSync(folder, { recursive: true, force: true });
  return { bytesFreed };
}
