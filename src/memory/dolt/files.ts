// What can be told of a repository from its files, without the 100 ms that dolt takes to start.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export function journalPath(folder: string): string {
  return join(folder, ".dolt", "noms", "v".repeat(32));
}

export function journalSize(folder: string): number {
  return statSync(journalPath(folder), { throwIfNoEntry: false })?.size ?? 0;
}

/** Changes with every edit, commit and checkout. These formats are Dolt's own: without a token, ask dolt. */
export function tokenOf(folder: string): string | undefined {
  try {
    const root = readFileSync(join(folder, ".dolt", "noms", "manifest"), "utf8").split(":")[3];
    const { head } = JSON.parse(readFileSync(join(folder, ".dolt", "repo_state.json"), "utf8"));
    return root && head ? `${root} ${journalSize(folder)} ${head}` : undefined;
  } catch {
    return undefined;
  }
}
