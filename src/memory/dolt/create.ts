import { mkdirSync, mkdtempSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../base/environment";
import type { MemoryPaths } from "../paths";
import { MEMORY_FORMAT } from "../schema";
import { Dolt } from "./dolt";
import { OFFLINE_SETTINGS, privateHome } from "./program";
import { MAIN } from "./state";
import { createTables } from "./statements";

const NAME = "zibby";
const EMAIL = "zibby@example.invalid";

/** With these the first two commits are the same on every machine, so teammates who began apart can merge. */
const FIXED_AUTHOR: Env = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`DOLT_${role}_NAME`, NAME],
    [`DOLT_${role}_EMAIL`, EMAIL],
    [`DOLT_${role}_DATE`, "2020-01-01T00:00:00Z"],
  ]),
);

/** Builds the repository aside and moves it into place, so that a kill leaves a whole one or none. */
export async function createRepository(program: string, paths: MemoryPaths, env: Env): Promise<void> {
  using home = privateHome(mkdtempSync(join(paths.folder, ".draft-")));
  const folder = join(home.path, "memory");
  mkdirSync(folder);
  await using dolt = new Dolt(program, folder, { ...env, ...home.env, ...FIXED_AUTHOR });
  await dolt.run(["init", "--name", NAME, "--email", EMAIL, "-b", MAIN]);
  await dolt.run(["config", "--local", "--add", ...Object.entries(OFFLINE_SETTINGS).flat()]);
  await dolt.sql(`CALL DOLT_COMMIT('--amend', '-m', 'Start test memory');
    ${createTables()}
    CALL DOLT_COMMIT('-Am', 'Create the tables of format ${MEMORY_FORMAT}');`);
  await dolt.close();
  renameSync(join(folder, ".dolt"), paths.repository);
}
