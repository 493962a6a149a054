// Usage: bench-steps.ts [executable]. Times a test file's shell step against bare bash; fails above 50 ms more.
import { resolve } from "node:path";
import { runZibby, tempProject } from "../tests/support/executable";
import { MACHINE } from "./bench/main";
import { median } from "./bench/race";

const STEPS = 200;
const ROUNDS = 5;
const LIMIT_MS = 50;
const COMMAND = 'echo checked; test -d "$PWD"';

const executable = process.argv[2] && resolve(process.argv[2]);
const env = { PATH: process.env.PATH };
const fileOf = (count: number): string => `import { step, test } from "@zibby/testing";
const one = (_, index) => step({ name: "Step " + index, run: ${JSON.stringify(COMMAND)} });
export default test("steps", { steps: Array.from({ length: ${count} }, one) });`;
using project = tempProject({ "tests/1.ts": fileOf(1), [`tests/${STEPS + 1}.ts`]: fileOf(STEPS + 1) });

/** A whole process. No page is open, so no screenshot is taken. */
async function zibbyMs(count: number): Promise<number> {
  const flags = ["--json", "--headless", "--agent", "none", "--video", "off", "--trace", "off"];
  const start = performance.now();
  const { stdout, stderr } = await runZibby(["test", `tests/${count}.ts`, ...flags], {
    cwd: project.path,
    env,
    executable,
  });
  const ms = performance.now() - start;
  const lines: { shell?: { output: string } }[] = JSON.parse(stdout).tests?.[0]?.lines ?? [];
  if (lines.filter(({ shell }) => shell?.output === "checked\n").length !== count) throw new Error(stderr);
  return ms;
}

function bashMs(): number {
  const start = performance.now();
  for (let step = 0; step < STEPS; step++)
    if (!Bun.spawnSync(["bash", "-e", "-c", COMMAND], { env }).success) throw new Error("bash failed.");
  return performance.now() - start;
}

await zibbyMs(1);
const rounds: { bare: number; ours: number }[] = [];
while (rounds.length < ROUNDS)
  rounds.push({ bare: bashMs() / STEPS, ours: ((await zibbyMs(STEPS + 1)) - (await zibbyMs(1))) / STEPS });
const [bare, ours] = [median(rounds.map(({ bare }) => bare)), median(rounds.map(({ ours }) => ours))];
console.log(`Medians of ${ROUNDS} rounds of ${STEPS} steps on ${MACHINE}`);
console.log(`bare bash  ${bare.toFixed(1)} ms\nzibby      ${ours.toFixed(1)} ms (${(ours / bare).toFixed(1)} times)`);
console.log(`added      ${(ours - bare).toFixed(1)} ms (limit ${LIMIT_MS})`);
process.exitCode = ours - bare <= LIMIT_MS ? 0 : 1;
