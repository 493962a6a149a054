// Usage: bench-write.ts [--zibby PATH] [--rounds N]. Times trying the last of twenty lines in the editor against running
// the test again; fails above a tenth. The method is in docs/reference/benchmarks.md.
import { z } from "zod";
import { EXIT } from "../src/base/errors";
import type { BodyOf, Command } from "../src/studio/editor/commands";
import { launchEditor } from "../src/studio/editor/testing";
import type { EditorState } from "../src/studio/editor/views";
import { Shop } from "../src/studio/ui/testing";
import { runZibby, tempProject } from "../tests/support/executable";
import { LOAD, MACHINE } from "./bench/main";
import { Count, Executable, readOptions } from "./bench/options";
import { describeResult, type Race, runRace } from "./bench/race";
import type { Sample } from "./bench/timed";

const FILE = "order.txt";
const LINES = [
  "Open /",
  ...["Basil", "Radish", "Sunflower", "Runner bean"].flatMap((seed) => [
    `Type "${seed}" into "Search"`,
    `Verify "${seed}" is shown`,
    `Click "Add" in the row for "${seed}"`,
  ]),
  'Verify the "Checkout" button is enabled',
  'Click "Checkout"',
  'Type "Ann" into "Your name"',
  'Select "Express" from "Delivery"',
  'Click "Place order"',
  'Verify "Thank you, Ann" is shown',
  'Verify "Total: $14.00" is shown',
];

const { zibby, rounds } = readOptions(z.object({ zibby: Executable, rounds: Count.default(11) }));

const shop = new Shop();
await using _server = shop.server;
using folder = tempProject({
  ".zibby.config.mjs": `export default ${JSON.stringify({ baseUrl: shop.server.url, headless: true })}`,
  [FILE]: LINES.join("\n"),
});
const project = { cwd: folder.path, executable: zibby, deadline: 1_800_000 };
await using editor = await launchEditor([FILE], project);
const { origin, searchParams } = new URL(editor.url);
const headers = { Authorization: `Bearer ${searchParams.get("token")}` };

async function ask(path: string, init?: RequestInit): Promise<EditorState> {
  return (await fetch(`${origin}/api/editor/${path}`, { ...init, headers })).json();
}

const send = <Name extends Command>(name: Name, body: BodyOf<Name>): Promise<EditorState> =>
  ask(name, { method: "POST", body: JSON.stringify(body) });

async function runInEditor(row: number, how: BodyOf<"run">["how"]): Promise<Sample> {
  const started = performance.now();
  let state = await send("run", { row, how });
  while (state.isBusy) state = await ask(`state?after=${state.revision}`);
  const ms = performance.now() - started;
  const passed = state.marks.filter(({ status }) => status === "passed");
  if (passed.length !== row) throw new Error(`Not every line passed: ${JSON.stringify(state.notice ?? state.marks)}`);
  return { ms };
}

let edits = 0;

/** The line gains a space each time, so that no reading of the spec is kept. */
async function tryLastLine(): Promise<Sample> {
  await runInEditor(LINES.length - 1, "to");
  const { text: base } = await ask("state");
  const text = [...LINES.slice(0, -1), (LINES.at(-1) as string).replace(" ", " ".repeat(2 + edits++))].join("\n");
  await send("text", { file: FILE, base, text });
  return runInEditor(LINES.length, "line");
}

async function runAgain(): Promise<Sample> {
  const started = performance.now();
  const { exit, stdout } = await runZibby(["test", FILE, "--agent=none"], project);
  if (exit !== 0) throw new Error(stdout);
  return { ms: performance.now() - started };
}

// It records the test, so that the timed runs are replays.
await runAgain();
console.log(`${MACHINE}, load ${LOAD}; rounds: ${rounds}`);
const races: Race[] = [
  {
    title: "Against zibby test",
    sides: { "the last line": tryLastLine, "the test": runAgain },
    target: { atMost: 0.1 },
  },
  {
    title: "Against Run from the top",
    sides: { "the last line": tryLastLine, "the test": () => runInEditor(LINES.length, "top") },
  },
];
for (const race of races) {
  const result = await runRace(race, rounds);
  console.log(`\n${describeResult(result)}`);
  if (result.isMet === false) process.exitCode = EXIT.failed;
}
