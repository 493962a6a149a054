import type { Dolt } from "./dolt";
import { DoltError } from "./faults";
import type { RepositoryState } from "./state";
import { literal } from "./statements";

/**
 * A fast-forward moves the branch and then its tables. Killed in between, it leaves the old tables staged, as if
 * someone had deleted all that was pulled. zibby's own merges take one write, but a `dolt pull` by hand does not.
 * The sign is a branch that went forward to a remote's commit, while its tables are exactly as zibby last saw them.
 */
export async function isCutPull(dolt: Dolt, seen: RepositoryState | undefined, now: RepositoryState): Promise<boolean> {
  if (!now.edited || !seen || seen.branch !== now.branch || seen.head.hash === now.head.hash) return false;
  const before = literal(seen.head.hash);
  try {
    const [row] = await dolt.sql(`SELECT DOLT_MERGE_BASE(${before}, 'HEAD') AS base,
      (SELECT COUNT(*) FROM dolt_diff_summary(${before}, 'WORKING')) AS changed,
      (SELECT COUNT(*) FROM dolt_status WHERE NOT staged) AS unstaged,
      (SELECT COUNT(*) FROM dolt_remote_branches WHERE hash = ${literal(now.head.hash)}) AS pulled;`);
    return row?.base === seen.head.hash && Number(row.pulled) > 0 && !Number(row.changed) && !Number(row.unstaged);
  } catch (error) {
    if (error instanceof DoltError && /not found|no common ancestor/.test(error.reason)) return false;
    throw error;
  }
}
