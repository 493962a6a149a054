import { existsSync } from "node:fs";
import type { Env } from "../base/environment";
import type { ZibbyError } from "../base/errors";
import { bytesIn } from "./disk";
import { noDolt } from "./dolt/faults";
import { findDolt } from "./dolt/program";
import { obstacleIn, type RepositoryState } from "./dolt/state";
import type { Mirror } from "./mirror/mirror";
import { readNote } from "./mirror/notes";

export interface Status {
  /** The version that last read the repository. None if Dolt is not on PATH, or has made no repository yet. */
  dolt?: string;
  branch?: string;
  lastCommit?: RepositoryState["head"];
  /** Rows that wait for a commit. */
  waiting: number;
  /** Rows that are never committed. */
  local: number;
  /** What keeps zibby from committing. A lock shows only when it tries. */
  obstacle?: ZibbyError;
  bytes: number;
}

export function statusOf(mirror: Mirror, env: Env): Status {
  const state = existsSync(mirror.paths.repository) ? readNote(mirror.sqlite, "state") : undefined;
  const installed = findDolt(env) !== null;
  return {
    dolt: installed ? state?.doltVersion : undefined,
    branch: state?.branch,
    lastCommit: state?.head,
    waiting: mirror.count("waiting"),
    local: mirror.count("local"),
    obstacle: installed ? state && obstacleIn(state) : noDolt(),
    bytes: bytesIn(mirror.paths.folder),
  };
}
