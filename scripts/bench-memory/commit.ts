// What the end of a run does to memory: it adds its rows to the mirror and makes one commit.
import { join } from "node:path";
import type { Race } from "../bench/race";
import type { Side } from "../bench/timed";
import { type Bench, copyStore, openMemory, runDolt, sessions } from "./store";

async function committer(root: string, bench: Bench): Promise<Side> {
  let first = bench.runs;
  const side: Side = async () => {
    const rows = sessions(bench, first, bench.tests, Date.now);
    first += bench.tests;
    const start = performance.now();
    using memory = await openMemory(root, bench);
    memory.add(rows);
    const { hash } = await memory.commit("A run");
    const ms = performance.now() - start;
    const { stdout } = await runDolt(root, ["sql", "-r", "json", "-q", newSpend(hash)], bench);
    if (JSON.parse(stdout).rows[0].n !== bench.tests) throw new Error(`The commit ${hash} does not hold the run.`);
    return { ms };
  };
  await side();
  return side;
}

const newSpend = (hash?: string): string => `SELECT COUNT(*) AS n FROM dolt_diff('${hash}~1', '${hash}', 'spend')`;

export async function commitRace(bench: Bench): Promise<Race> {
  const [full, empty] = [join(bench.folder, "commit-full"), join(bench.folder, "commit-empty")];
  copyStore(bench, full);
  return {
    title: `A commit of ${bench.tests} tests`,
    sides: { "full store": await committer(full, bench), "empty store": await committer(empty, bench) },
    target: { atMost: 1.5 },
  };
}
