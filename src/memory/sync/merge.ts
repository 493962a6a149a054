import { ZibbyError } from "../../base/errors";
import type { Dolt } from "../dolt/dolt";
import { DoltError } from "../dolt/faults";
import { MAIN } from "../dolt/state";
import { TABLE_NAMES } from "../schema";
import { TEAM } from "./origin";

const MESSAGE = "Merge what the team learned";
// A fast-forward takes two writes. Killed between them, it leaves a staged edit that undoes the pull.
const MERGE = `CALL DOLT_MERGE('--no-ff', '-m', '${MESSAGE}', '${TEAM}');`;
const JOINING = "zibby-joining";

/** Brings the fetched commits into main. A kill at any point leaves main clean, and with all its rows. */
export async function merge(dolt: Dolt, tell: (news: string) => void): Promise<void> {
  try {
    await dolt.sql(MERGE);
  } catch (error) {
    const reason = error instanceof DoltError ? error.reason : "";
    if (/no common ancestor/.test(reason)) tell(await join(dolt));
    else if (/conflict|can't be merged/i.test(reason)) await mergeTwins(dolt);
    else throw error;
  }
}

/** Two clones with different settings may describe one session differently. The row that reached the team first stays. */
async function mergeTwins(dolt: Dolt): Promise<void> {
  await dolt.sql(`START TRANSACTION; ${MERGE}`).catch((error) => {
    throw error instanceof DoltError ? conflictingEdits() : error;
  });
  const tables = (await dolt.sql("SELECT `table` FROM dolt_conflicts;")).map(({ table }) => String(table));
  for (const table of tables) {
    const isOurs = TABLE_NAMES.some((name) => name === table);
    const edits = `SELECT 1 FROM dolt_conflicts_${table} WHERE base_id IS NOT NULL LIMIT 1;`;
    if (!isOurs || (await dolt.sql(edits)).length > 0) return abandon(dolt);
    await dolt.sql(`CALL DOLT_CONFLICTS_RESOLVE('--theirs', '${table}');`);
  }
  if (tables.length === 0) return abandon(dolt);
  await dolt.sql(`CALL DOLT_COMMIT('-a', '--allow-empty', '-m', '${MESSAGE}'); COMMIT;`);
}

async function abandon(dolt: Dolt): Promise<never> {
  await dolt.sql("ROLLBACK;");
  throw conflictingEdits();
}

function conflictingEdits(): ZibbyError {
  return new ZibbyError(
    "An edit by hand conflicts with the team's memory, so nothing was merged.",
    `In .zibby/memory run \`dolt merge ${TEAM}\`, settle it with \`dolt conflicts resolve\`, and commit.`,
  );
}

/**
 * Moves our rows onto the team's history, which has no commit in common with ours. Moving a branch takes two writes,
 * so main is first given the very tables that it moves to. Cut short anywhere, the next sync simply starts again.
 */
async function join(dolt: Dolt): Promise<string> {
  const [head] = await dolt.sql(`SELECT dolt_hashof('${MAIN}') AS hash;`);
  const before = `before-joining-${String(head?.hash).slice(0, 8)}`;
  const copies = TABLE_NAMES.map(
    (table) => `INSERT INTO ${table} SELECT * FROM ${table} AS OF '${MAIN}' WHERE id NOT IN (SELECT id FROM ${table});`,
  );
  const commit = "CALL DOLT_COMMIT('-a', '--skip-empty', '-m', 'Join the team'); COMMIT;";
  await dolt.sql(`CALL DOLT_BRANCH('-f', '${before}', '${MAIN}');
    CALL DOLT_BRANCH('-f', '${JOINING}', '${TEAM}');
    CALL DOLT_CHECKOUT('${JOINING}');
    START TRANSACTION; ${copies.join("\n")} ${commit}
    CALL DOLT_CHECKOUT('${MAIN}');
    START TRANSACTION; CALL DOLT_CHECKOUT('${JOINING}', '--', ${TABLE_NAMES.map((table) => `'${table}'`)}); ${commit}
    CALL DOLT_RESET('--hard', '${JOINING}');
    CALL DOLT_BRANCH('-D', '${JOINING}');`);
  return `This memory began apart from the team's, and its rows have joined it. Its old history is on the branch ${before}.`;
}
