// Usage: bench-graph.ts. Times four independent one-second nodes and their join; fails above 1.1 seconds.
import { WorkflowGraph } from "../src/graph/graph";
import { MACHINE } from "./bench/main";
import { median } from "./bench/race";

const NODE_MS = 1000;
const LIMIT_MS = 1100;
const ROUNDS = 3;

const graph = new WorkflowGraph().addNode("start", {}).addNode("join", {}).setEntryPoint("start");
for (const name of ["a", "b", "c", "d"]) {
  graph.addNode(name, { _isCustomCode: true, execute: () => Bun.sleep(NODE_MS) });
  graph.addEdge("start", name).addEdge(name, "join");
}

async function medianMs(concurrency?: number): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await graph.run(null, {}, { concurrency });
    times.push(performance.now() - start);
  }
  return Math.round(median(times));
}

const together = await medianMs();
console.log(`Medians of ${ROUNDS} rounds on ${MACHINE}`);
console.log(`by default      ${together} ms (limit ${LIMIT_MS})`);
console.log(`concurrency: 1  ${await medianMs(1)} ms`);
process.exitCode = together <= LIMIT_MS ? 0 : 1;
