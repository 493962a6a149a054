// The replay benchmark's suite, in a project with the full store and in one with no memory.
import { mkdtempSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { noBrowser } from "../../src/browser/launch";
import { findBrowser } from "../../src/browser/locate";
import { memoryExists } from "../../src/memory/paths";
import { ROOT } from "../../tests/support/executable";
import type { Race } from "../bench/race";
import type { Side } from "../bench/timed";
import { record, replaySide } from "../bench-replay/zibby";
import { type Bench, copyStore, runDolt } from "./store";

async function recorded({ folder: parent, zibby, base, tests }: Bench): Promise<{ replay: Side; root: string }> {
  const browser = findBrowser({ env: process.env, headless: true });
  if (!browser) throw noBrowser();
  const folder = mkdtempSync(join(parent, "suite-"));
  const replay = replaySide(await record({ root: ROOT, folder, zibby, browser, base, workers: 1 }, tests), "off");
  return { replay, root: join(folder, readdirSync(folder)[0] ?? "") };
}

async function committedIn(root: string, bench: Bench): Promise<{ runs: number; commits: number }> {
  const query = "SELECT (SELECT COUNT(*) FROM spend) AS runs, (SELECT COUNT(*) FROM dolt_log) AS commits";
  return JSON.parse((await runDolt(root, ["sql", "-r", "json", "-q", query], bench)).stdout).rows[0];
}

export async function suiteRace(bench: Bench): Promise<Race> {
  // A replay inherits this process's environment.
  process.env.PATH = `${bench.env.PATH}${delimiter}${process.env.PATH}`;
  const [remembering, plain] = [await recorded(bench), await recorded(bench)];
  copyStore(bench, remembering.root);

  const withMemory: Side = async () => {
    const before = await committedIn(remembering.root, bench);
    const sample = await remembering.replay();
    const { runs, commits } = await committedIn(remembering.root, bench);
    if (runs !== before.runs + bench.tests || commits !== before.commits + 1)
      throw new Error(`The suite left ${runs - before.runs} runs in ${commits - before.commits} commits.`);
    return sample;
  };
  const without: Side = async () => {
    const sample = await plain.replay();
    if (memoryExists(plain.root)) throw new Error("The suite without memory made one.");
    return sample;
  };
  return {
    title: `${bench.tests} replayed tests`,
    sides: { "with memory": withMemory, without },
    target: { atMost: 1.1 },
  };
}
