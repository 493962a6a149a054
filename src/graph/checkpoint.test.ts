import { expect, test } from "bun:test";
import { z } from "zod";
import { aTurn, graphOf, rejection } from "./testing";

/** Nodes that note their runs, and that fail while their name is in `broken`. */
function bench(...names) {
  const [ran, broken, saved] = [[], new Set(names), []];
  const node = ({ nodeId }) => {
    ran.push(nodeId);
    if (broken.has(nodeId)) throw new Error("broken");
    return nodeId;
  };
  const onCheckpoint = (checkpoint) => saved.push(JSON.parse(JSON.stringify(checkpoint)));
  /** Runs to a failure, mends all, and gives the checkpoint. */
  const fail = async (graph, input) => {
    await rejection(graph.run(null, input, { onCheckpoint }));
    broken.clear();
    ran.length = 0;
    return saved.at(-1);
  };
  return { ran, saved, node, onCheckpoint, fail };
}

test("a failed run goes on from its failed node, and its join still waits", async () => {
  const { ran, node, fail } = bench("a");
  const nodes = { s: node, a: (ctx) => aTurn().then(() => node(ctx)), b: node, j: ({ a, b, spec }) => a + b + spec };
  const graph = graphOf(nodes, "s>a s>b a>j b>j", { inputSchema: z.strictObject({ spec: z.string() }) });
  const resume = await fail(graph, { spec: "!" });
  expect(resume.pending).toEqual([
    { node: "a", from: ["s"] },
    { node: "j", from: ["b"] },
  ]);
  const { state, executionLog } = await graph.run(null, {}, { resume });
  expect([ran, state.j]).toEqual([["a"], "ab!"]);
  expect(executionLog.map(({ node }) => node)).toEqual(["s", "b", "a", "j"]);
});

test("after a route has failed, the route runs again and its node does not", async () => {
  const { ran, node, fail } = bench();
  const graph = graphOf({ a: node, b: node }).addConditionalEdges("a", ({ to }) => to);
  await graph.run(null, { to: "b" }, { resume: await fail(graph, { to: "typo" }) });
  expect(ran).toEqual(["b"]);
});

test("the limit on executions counts those before the resume", async () => {
  const { ran, node, fail } = bench();
  const graph = graphOf({ a: node }).addConditionalEdges("a", () => "a");
  const resume = await fail(graph, { config: { recursionLimit: 3 } });
  await expect(graph.run(null, { config: { recursionLimit: 5 } }, { resume })).rejects.toThrow("limit of 5");
  expect(ran).toHaveLength(2);
});

test("a sub-graph goes on from its own failed node", async () => {
  const { ran, node, fail } = bench("y");
  const workflow = graphOf({ x: node, y: node, z: ({ x, y, agentType }) => x + y + agentType }, "x>y y>z");
  const graph = graphOf({ a: node, child: { workflow, input: { agentType: "own" }, output: "z" } }, "a>child");
  const { state } = await graph.run(null, {}, { resume: await fail(graph, { agentType: "outer" }) });
  expect([ran, state.child]).toEqual([["y"], "xyown"]);
});

test("every checkpoint on the way can be resumed, as after a kill", async () => {
  const { ran, saved, node, onCheckpoint } = bench();
  const graph = graphOf({ a: node, b: node, c: node }, "a>b b>c");
  await graph.run(null, {}, { onCheckpoint });
  const rests = [];
  for (const resume of saved) {
    ran.length = 0;
    await graph.run(null, {}, { resume });
    rests.push(ran.join(""));
  }
  expect(rests).toEqual(["abc", "bc", "c", ""]);
});

test("checkpoints are written one at a time, and one that fails ends the run", async () => {
  const { ran, node } = bench();
  const graph = graphOf({ s: node, a: node, b: node }, "s>a s>b");
  const writes = [];
  const onCheckpoint = () => writes.push("(") && aTurn().then(() => writes.push(")"));
  await graph.run(null, {}, { onCheckpoint });
  expect(writes.join("")).toBe("()()()()");
  ran.length = 0;
  await expect(graph.run(null, {}, { onCheckpoint: () => Promise.reject(new Error("full")) })).rejects.toThrow("full");
  expect(ran).toEqual([]);
});

test.each([
  [{ version: 2 }, "newer format 2"],
  [{ pending: "a" }, "is damaged: pending"],
  [{ pending: [{ node: "gone", from: [] }] }, "resumes at 'gone', which is not a node"],
])("a wrong checkpoint is refused (%j)", async (change, message) => {
  const resume = { version: 1, state: {}, pending: [], executionLog: [], ...change };
  await expect(graphOf({ a: {} }).run(null, {}, { resume })).rejects.toThrow(message);
});
