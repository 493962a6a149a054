// Usage: bench-memory.ts [--zibby PATH] [--only ROW]… [--rounds N] [--runs N] [--tests N] [--json]. Times memory with
// 100,000 runs stored; fails if a target is missed. The method is in docs/reference/benchmarks.md.
import { join } from "node:path";
import { z } from "zod";
import { install, serve } from "../specs/acceptance/score/harness";
import { EXIT } from "../src/base/errors";
import { doltEnvironment, ensureDolt } from "../tests/support/dolt";
import { ROOT, tempProject } from "../tests/support/executable";
import { compiledZibby, LOAD, MACHINE, runMain } from "./bench/main";
import { Count, Executable, readOptions } from "./bench/options";
import { describeResult, type Race, type Result, runRace } from "./bench/race";
import { commitRace } from "./bench-memory/commit";
import { costRace, sinceRace } from "./bench-memory/cost";
import { type Bench, fillStore } from "./bench-memory/store";
import { suiteRace } from "./bench-memory/suite";
import { toolsRace } from "./bench-memory/tools";

const ROW_NAMES = ["cost", "since", "tools", "commit", "suite"] as const;
type RowName = (typeof ROW_NAMES)[number];

/** What is put on `stack` ends with the row. */
type Row = { race: (bench: Bench, stack: AsyncDisposableStack) => Race | Promise<Race>; rounds: number };

const ROWS: Record<RowName, Row> = {
  cost: { race: costRace, rounds: 21 },
  since: { race: sinceRace, rounds: 21 },
  tools: { race: toolsRace, rounds: 11 },
  commit: { race: commitRace, rounds: 21 },
  suite: { race: suiteRace, rounds: 3 },
};

const Options = z.object({
  zibby: Executable,
  only: z.array(z.enum(ROW_NAMES)).default([...ROW_NAMES]),
  rounds: Count.optional(),
  /** Smaller sizes are for a quick try. The targets are meant for these. */
  runs: Count.default(100_000),
  tests: Count.default(20),
  json: z.boolean().default(false),
});

async function clocked<T>(name: string, work: () => Promise<T>): Promise<T> {
  console.error(`Starting ${name}…`);
  const start = performance.now();
  const result = await work();
  console.error(`Finished ${name} in ${Math.round((performance.now() - start) / 1000)} s.`);
  return result;
}

async function main(): Promise<number> {
  const { only, rounds, runs, tests, json, ...options } = readOptions(Options);
  await ensureDolt({ env: process.env, log: console.error });
  using folder = tempProject();
  await using shop = await serve(await install(join(ROOT, "specs/acceptance")));
  const bench: Bench = {
    folder: folder.path,
    full: join(folder.path, "full"),
    zibby: options.zibby ?? (await compiledZibby()),
    env: { ...doltEnvironment(join(folder.path, "home")), DOLT_DISABLE_EVENT_FLUSH: "1" },
    base: shop.base,
    runs,
    tests,
  };
  const { dolt, bytes } = await clocked("the store", () => fillStore(bench));

  if (!json) console.log(`${MACHINE}, load ${LOAD}; Dolt ${dolt}; ${runs} runs in ${Math.round(bytes / 1e6)} MB`);
  const rows: (Result & { row: RowName })[] = [];
  for (const row of only) {
    await using stack = new AsyncDisposableStack();
    const result = await clocked(row, async () =>
      runRace(await ROWS[row].race(bench, stack), rounds ?? ROWS[row].rounds),
    );
    if (!json) console.log(`\n${describeResult(result)}`);
    rows.push({ row, ...result });
  }
  const isMet = rows.every((row) => row.isMet !== false);
  if (json) console.log(JSON.stringify({ machine: MACHINE, load: LOAD, dolt, runs, bytes, rows, isMet }, null, 2));
  return isMet ? EXIT.passed : EXIT.failed;
}

await runMain(main);
