// Usage: bench-startup.ts [executable]. Times `zibby --version` against an empty Bun executable; fails above LIMIT.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { MACHINE } from "./bench/main";
import { median } from "./bench/race";

const WARM_UP = 10;
const ROUNDS = 200;
const LIMIT = 1.3;

function time(program: string): number {
  const start = performance.now();
  if (!Bun.spawnSync([program, "--version"], { timeout: 10_000 }).success) throw new Error(`${program} failed.`);
  return performance.now() - start;
}

const folder = mkdtempSync(join(tmpdir(), "zibby-bench-"));
try {
  const zibby = resolve(process.argv[2] ?? join(import.meta.dir, "../dist/zibby"));
  const empty = join(folder, "empty");
  await Bun.write(`${empty}.ts`, "");
  const compile = { outfile: empty, autoloadDotenv: false, autoloadBunfig: false };
  await Bun.build({ entrypoints: [`${empty}.ts`], bytecode: true, compile });

  // Interleaved, so that a busy moment slows both alike.
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () => ({ zibby: time(zibby), empty: time(empty) }));
  const ours = median(rounds.slice(WARM_UP).map((round) => round.zibby));
  const floor = median(rounds.slice(WARM_UP).map((round) => round.empty));
  console.log(`Medians of ${ROUNDS} rounds on ${MACHINE}`);
  console.log(`zibby --version   ${ours.toFixed(1)} ms\nempty executable  ${floor.toFixed(1)} ms`);
  console.log(`ratio             ${(ours / floor).toFixed(2)} (limit ${LIMIT})`);
  process.exitCode = ours / floor <= LIMIT ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true });
}
