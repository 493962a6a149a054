// Random graphs against a model that shares nothing with the engine: it has no agenda and no joins, and only goes
// through a list of blocks from top to bottom.
import { expect, test } from "bun:test";
import { z } from "zod";
import { WorkflowGraph } from "./graph";

const SEEDS = Array.from({ length: Number(process.env.GRAPH_SEEDS ?? 200) }, (_, index) => index + 1);

function randomFrom(seed) {
  let value = Bun.hash.crc32(String(seed)) || 1;
  return (below) => {
    value = (value * 48271) % 2147483647;
    return value % below;
  };
}

/**
 * Blocks whose edges only lead down the list. A block is a node, or a loop: a list of its own, whose last node goes
 * back to its first or on to one later block. In a loop, every branch leads towards that last node.
 */
function randomBlocks(random, depth = 0, names = { count: 0 }) {
  const length = depth === 0 ? 3 + random(6) : 2 + random(4);
  const blocks = Array.from({ length }, (_, index) => {
    const isInner = index > 0 && index < length - 1;
    if (isInner && depth < 2 && random(4) === 0) {
      const body = randomBlocks(random, depth + 1, names);
      return { body, name: body[0].name, rounds: 1 + random(3) };
    }
    return { name: `n${names.count++}`, retries: random(2) };
  });
  for (const [index, block] of blocks.entries()) {
    const later = blocks.slice(index + 1);
    block.next = later.filter(() => random(2) === 0);
    if (block.next.length === 0 && later.length > 0 && (depth > 0 || index === 0)) block.next = [later[0]];
    if (random(2) === 0) block.next.reverse();
    if (block.body) block.next = block.next.slice(0, 1);
    else if (block.next.length > 0 && random(3) === 0) block.choices = [...block.next, ...(random(3) ? [] : [null])];
  }
  return blocks;
}

const nodesOf = (blocks) => blocks.flatMap((block) => (block.body ? nodesOf(block.body) : block));
const lastOf = (block) => (block.body ? block.body.at(-1) : block);

/** Gives each node the names of those with an edge to it. */
function link(blocks, sources = new Map()) {
  const add = (from, to) => sources.set(to.name, [...(sources.get(to.name) ?? []), from.name]);
  for (const block of blocks) {
    for (const next of block.next) add(lastOf(block), next);
    if (block.body) {
      add(lastOf(block), block);
      link(block.body, sources);
    }
  }
  return sources;
}

/** A node's output is a digest of all that came to it, so one that ran early, late or twice shows in the end state. */
function compute(name, sources, state) {
  const digest = Bun.hash.crc32(JSON.stringify([name, state[name], (sources.get(name) ?? []).map((n) => state[n])]));
  return { visits: (state[name]?.visits ?? 0) + 1, digest };
}
const choose = (block, state) => block.choices[state[block.name].digest % block.choices.length];
const goesRound = (loop, state) => state[lastOf(loop).name].visits % loop.rounds !== 0;

/** Gives whether the list's last block ran. */
function model(blocks, sources, state, ran) {
  const reached = new Set([blocks[0]]);
  for (const block of blocks) {
    if (!reached.has(block)) continue;
    let next = block.next;
    if (block.body) {
      let whole = null;
      do whole = model(block.body, sources, state, ran);
      while (whole && goesRound(block, state));
      if (!whole) next = [];
    } else {
      state[block.name] = compute(block.name, sources, state);
      ran.push(block.name);
      if (block.choices) next = [choose(block, state)];
    }
    for (const each of next) reached.add(each);
  }
  return reached.has(blocks.at(-1));
}

function addEdges(graph, blocks) {
  const labels = (targets) => ({ labels: Object.fromEntries(targets.map((to) => [to?.name ?? "END", ""])) });
  for (const block of blocks) {
    if (block.body) {
      addEdges(graph, block.body);
      const route = (state) => (goesRound(block, state) ? block.name : (block.next[0]?.name ?? "END"));
      graph.addConditionalEdges(lastOf(block).name, route, labels([block, block.next[0]]));
    } else if (block.choices) {
      graph.addConditionalEdges(block.name, (state) => choose(block, state)?.name ?? "END", labels(block.choices));
    } else for (const next of block.next) graph.addEdge(block.name, next.name);
  }
}

/** The seed's graph and what the model makes of it. `fault(name, visit)` may throw, or stop the run. */
function scenario(seed) {
  const random = randomFrom(seed);
  const blocks = randomBlocks(random);
  const sources = link(blocks);
  const expected = { state: {}, ran: [] };
  model(blocks, sources, expected.state, expected.ran);

  const trial = (fault = () => {}) => {
    const seen = { ran: [], now: 0, most: 0 };
    const graph = new WorkflowGraph().setEntryPoint(blocks[0].name);
    for (const { name, retries } of nodesOf(blocks)) {
      const execute = async (ctx) => {
        seen.most = Math.max(seen.most, ++seen.now);
        for (let turns = random(4) ** 3 * 3; turns > 0; turns--) await null;
        seen.now--;
        const output = compute(name, sources, ctx);
        fault(name, output.visits, retries);
        seen.ran.push(name);
        return output;
      };
      graph.addNode(name, { execute, retries, outputSchema: z.object({ visits: z.int(), digest: z.int() }) });
    }
    addEdges(graph, blocks);
    const run = (options) => graph.run(null, { config: { recursionLimit: 1000 } }, options);
    const agrees = ({ state, executionLog }) => {
      const outputs = Object.fromEntries(Object.entries(state).filter(([key]) => /^n\d/.test(key)));
      const ran = expected.ran.toSorted();
      expect({ seed, outputs, ran: seen.ran.toSorted(), logged: order({ executionLog }).sort() }).toEqual({
        seed,
        outputs: expected.state,
        ran,
        logged: ran,
      });
    };
    return { seen, run, agrees };
  };
  return { random, expected, trial };
}

const order = ({ executionLog }) => executionLog.map(({ node }) => node);

test("under any limit and timing, a run does what the model does, and logs it in one order", async () => {
  let overlapping = 0;
  let looping = 0;
  for (const seed of SEEDS) {
    const { trial, expected } = scenario(seed);
    let sequential = null;
    for (const concurrency of [1, 2, 16]) {
      const { seen, run, agrees } = trial();
      const result = await run({ concurrency });
      agrees(result);
      sequential ??= seen.ran;
      expect({ seed, log: order(result) }).toEqual({ seed, log: sequential });
      expect(seen.most).toBeLessThanOrEqual(concurrency);
      if (concurrency === 16 && seen.most > 1) overlapping++;
    }
    if (new Set(expected.ran).size < expected.ran.length) looping++;
  }
  // The generator still makes the graphs that matter.
  expect(Math.min(overlapping, looping)).toBeGreaterThan(SEEDS.length / 10);
});

test("through failures, stops and resuming, no finished node runs twice and none is lost", async () => {
  for (const seed of SEEDS) {
    const { trial, expected, random } = scenario(seed);
    let stop = null;
    // Each of these visits fails a few times, or stops the run.
    const faults = new Map();
    for (let count = 0; count < 3; count++) {
      const name = expected.ran[random(expected.ran.length)];
      faults.set(`${name}#${1 + random(expected.state[name].visits)}`, random(4) === 0 ? "stop" : 1 + random(3));
    }
    let attempts = null;
    let fatal = null;
    const { run, agrees } = trial((name, visit, retries) => {
      const key = `${name}#${visit}`;
      const fault = faults.get(key);
      if (fault === "stop" && faults.delete(key)) stop.abort();
      else if (fault > 0) {
        faults.set(key, fault - 1);
        attempts[key] = (attempts[key] ?? 0) + 1;
        if (attempts[key] > retries) fatal.push(name);
        throw new Error("planned");
      }
    });

    let saved = null;
    let result = null;
    do {
      [stop, attempts, fatal] = [new AbortController(), {}, []];
      result = await run({
        concurrency: 1 + random(4),
        signal: stop.signal,
        resume: saved ? JSON.parse(saved) : undefined,
        onCheckpoint: (checkpoint) => (saved = JSON.stringify(checkpoint)),
      }).catch((error) => error);
      if (result instanceof Error) expect(fatal).toContain(result.node);
      else if (!stop.signal.aborted) expect(fatal).toEqual([]);
    } while (result instanceof Error || result.stoppedExternally);
    agrees(result);
    expect(JSON.parse(saved).pending).toEqual([]);
  }
});
