import { afterEach, expect, test } from "bun:test";
import { setLogger } from "./logger";
import { graphOf, rejection } from "./testing";

afterEach(() => setLogger({}));

const fail = () => Promise.reject(new Error("Down"));

test("a logger hears of each node, of an attempt that is made again and of the failure", async () => {
  const lines = [];
  const at = (level) => [level, (message) => lines.push(`${level} ${message}`)];
  setLogger(Object.fromEntries(["info", "warn", "error"].map(at)));
  await rejection(graphOf({ a: {}, b: { _isCustomCode: true, retries: 1, execute: fail } }, "a>b").run());
  expect(lines).toEqual([
    "info Node 'a' is done.",
    "warn Node 'b' failed in attempt 1 of 2: Down",
    "error Node 'b' failed after 2 attempt(s): Down",
  ]);
});

test.each([
  ["a forgotten edge", (graph) => graph, ["No edge or label leads to node 'b'."]],
  ["a route without labels", (graph) => graph.addConditionalEdges("a", () => "END"), []],
  ["a label", (graph) => graph.addConditionalEdges("a", () => "END", { labels: { b: "" } }), []],
  [
    "an async child that fails",
    (graph) =>
      graph
        .addNode("c", { workflow: graphOf({ x: fail }), async: true })
        .addEdge("a", "b")
        .addEdge("b", "c"),
    ["The async workflow of node 'c' failed: Node 'x' failed after 1 attempt(s): Down"],
  ],
])("the warnings for %s", async (_, change, expected) => {
  const warnings = [];
  await change(graphOf({ a: {}, b: {} })).run(null, {}, { onWarning: (text) => warnings.push(text) });
  expect(warnings).toEqual(expected);
});
