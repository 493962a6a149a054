import { NewerFormat, ZibbyError } from "../../base/errors";
import { MEMORY_FORMAT } from "../schema";
import type { Dolt } from "./dolt";
import { DoltError } from "./faults";

export const MAIN = "main";
const START_MS = 30_000;

export interface RepositoryState {
  doltVersion: string;
  branch: string;
  /** Whether there are uncommitted changes. */
  edited: boolean;
  head: { hash: string; message: string; date: string };
}

export async function readState(dolt: Dolt): Promise<RepositoryState> {
  const [row = {}] = await dolt
    .sql(
      `SELECT dolt_version() AS version, active_branch() AS branch, (SELECT COUNT(*) FROM dolt_status) AS edits,
        (SELECT MAX(version) FROM memory_format AS OF '${MAIN}') AS format,
        hash, latest_commit_message AS message, latest_commit_date AS date
      FROM dolt_branches WHERE name = active_branch();`,
      { timeoutMs: START_MS },
    )
    .catch((error) => {
      throw error instanceof DoltError && /table not found/.test(error.reason) ? foreignRepository() : error;
    });
  if (Number(row.format) > MEMORY_FORMAT)
    throw new NewerFormat("The repository in .zibby/memory", Number(row.format), MEMORY_FORMAT);
  return {
    doltVersion: String(row.version),
    branch: String(row.branch),
    edited: Number(row.edits) > 0,
    head: { hash: String(row.hash), message: String(row.message), date: `${String(row.date).replace(" ", "T")}Z` },
  };
}

/** Why zibby may not write: it never commits or discards what a person is doing. */
export function obstacleIn({ branch, edited }: RepositoryState): ZibbyError | undefined {
  if (branch !== MAIN)
    return new ZibbyError(
      `.zibby/memory is on the branch "${branch}", so new rows wait in the mirror.`,
      `Run \`dolt checkout ${MAIN}\` there, and the next run commits them.`,
    );
  if (edited)
    return new ZibbyError(
      ".zibby/memory has uncommitted edits, so new rows wait in the mirror.",
      "Keep the edits with `dolt commit -Am <message>` there, or drop them with `dolt reset --hard` and `dolt clean`.",
    );
}

function foreignRepository(): ZibbyError {
  return new ZibbyError(
    "The Dolt repository in .zibby/memory was not made by this zibby: it has no table memory_format.",
    "Move .zibby/memory/.dolt away, and run `zibby memory init`.",
  );
}
