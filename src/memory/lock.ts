import { Database } from "bun:sqlite";
import { statSync, truncateSync } from "node:fs";
import { ZibbyError } from "../base/errors";
import { isBusy } from "../base/sqlite";

const WAIT_MS = 20_000;
const POLL_MS = 20;

/** Waits for this project's turn with Dolt. It is SQLite's lock on an empty file, which ends with its holder. */
export async function takeLock(path: string, timeoutMs: number = WAIT_MS): Promise<Disposable> {
  const deadline = Date.now() + timeoutMs;
  // With anything in it, SQLite would refuse the file.
  if (statSync(path, { throwIfNoEntry: false })?.size) truncateSync(path);
  const file = new Database(path);
  try {
    while (!tryLock(file)) {
      if (Date.now() >= deadline)
        throw new ZibbyError(
          `Another zibby has kept .zibby/memory busy for ${Math.round(timeoutMs / 1000)} s.`,
          "Try again when it has finished.",
        );
      await Bun.sleep(POLL_MS * (0.5 + Math.random()));
    }
  } catch (error) {
    file.close();
    throw error;
  }
  return { [Symbol.dispose]: () => file.close() };
}

function tryLock(file: Database): boolean {
  try {
    file.run("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return true;
  } catch (error) {
    if (isBusy(error)) return false;
    throw error;
  }
}
