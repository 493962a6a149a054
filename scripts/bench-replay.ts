// Usage: bench-replay.ts [--zibby PATH] [--only ROW]… [--rounds N] [--workers N] [--tests N] [--json]. Races replay against
// `playwright test` on the shop and on a long table; fails if a target is missed. The method is in docs/reference/benchmarks.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { install, serve } from "../specs/acceptance/score/harness";
import { EXIT } from "../src/base/errors";
import { noBrowser } from "../src/browser/launch";
import { findBrowser } from "../src/browser/locate";
import { ROOT } from "../tests/support/executable";
import { compiledZibby, LOAD, MACHINE, runMain } from "./bench/main";
import { Count, Executable, readOptions } from "./bench/options";
import { describeResult, type Result, runRaces } from "./bench/race";
import { ROW_NAMES, ROWS, type RowName } from "./bench-replay/rows";
import type { Setup } from "./bench-replay/setup";

const Options = z.object({
  zibby: Executable,
  only: z.array(z.enum(ROW_NAMES)).default([...ROW_NAMES]),
  /** Each row has its own number if this is left out. */
  rounds: Count.optional(),
  workers: Count.default(1),
  /** The size of a suite, for a quick try. The targets are meant for 20. */
  tests: Count.default(20),
  json: z.boolean().default(false),
});

async function main(): Promise<number> {
  const { only, rounds, workers, tests, json, ...options } = readOptions(Options);
  const browser = findBrowser({ env: process.env, headless: true });
  if (!browser) throw noBrowser();
  await using cleanUp = new AsyncDisposableStack();
  const folder = mkdtempSync(join(tmpdir(), "zibby-bench-"));
  cleanUp.defer(() => rmSync(folder, { recursive: true, force: true }));
  const { base } = cleanUp.use(await serve(await install(join(ROOT, "specs/acceptance"))));
  const zibby = options.zibby ?? (await compiledZibby());
  const setup: Setup = { root: ROOT, folder, zibby, browser, base, workers };

  if (!json) console.log(`${MACHINE}, load ${LOAD}; ${browser}; workers: ${workers}`);
  const rows: (Result & { row: RowName })[] = [];
  for (const row of only) {
    console.error(`Preparing ${row}…`);
    await using stack = new AsyncDisposableStack();
    const races = await ROWS[row].races(setup, tests, stack);
    for (const result of await runRaces(races, rounds ?? ROWS[row].rounds)) {
      if (!json) console.log(`\n${describeResult(result)}`);
      rows.push({ row, ...result });
    }
  }
  const isMet = rows.every((row) => row.isMet !== false);
  if (json) console.log(JSON.stringify({ machine: MACHINE, load: LOAD, browser, workers, rows, isMet }, null, 2));
  return isMet ? EXIT.passed : EXIT.failed;
}

await runMain(main);
