// The way in for a command that only asks one question. While the mirror is current it loads neither drizzle nor Dolt.
import type { Database } from "bun:sqlite";
import { existsSync } from "node:fs";
import type { MemoryOptions } from "./memory";
import { Mirror } from "./mirror/mirror";
import { isCurrent } from "./mirror/notes";
import { memoryPaths } from "./paths";

/** Throws if there is no memory. `query` may be run twice. */
export async function readMemory<T>(options: MemoryOptions, query: (sqlite: Database) => T): Promise<T> {
  const paths = memoryPaths(options.root);
  const mirror = new Mirror(paths, options.warn);
  try {
    if (existsSync(paths.mirror) && isCurrent(mirror.sqlite, paths)) return query(mirror.sqlite);
  } catch (error) {
    mirror.recoverFrom(error);
  } finally {
    mirror.close();
  }
  const { Memory } = await import("./memory");
  using memory = await Memory.open(options, { whole: true });
  return await memory.read((db) => query(db.$client));
}
