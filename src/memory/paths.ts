import { existsSync } from "node:fs";
import { join } from "node:path";

export interface MemoryPaths {
  /** Where `dolt` is run. It keeps itself out of git, with all that is in it. */
  folder: string;
  repository: string;
  mirror: string;
  /** A second copy of the rows that are not yet committed. */
  spool: string;
  lock: string;
}

export function memoryPaths(root: string): MemoryPaths {
  const folder = join(root, ".zibby", "memory");
  return {
    folder,
    repository: join(folder, ".dolt"),
    mirror: join(folder, "mirror.db"),
    spool: join(folder, "waiting"),
    lock: join(folder, "lock"),
  };
}

/** Loads nothing else, so a project without memory pays nothing for asking. */
export function memoryExists(root: string): boolean {
  const { repository, mirror, spool } = memoryPaths(root);
  return [repository, mirror, `${mirror}.corrupt`, spool].some((path) => existsSync(path));
}
