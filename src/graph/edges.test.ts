import { describe, expect, test } from "bun:test";
import { z } from "zod";
import { WorkflowGraph } from "./graph";

/** Nodes that count their visits, joined by edges such as "a>b". The first is the entry. */
function sketch(names, edges = "") {
  const graph = new WorkflowGraph().setEntryPoint(names[0]);
  const ran = [];
  for (const name of names) {
    const execute = (ctx) => {
      ran.push(name);
      return (ctx[name] ?? 0) + 1;
    };
    graph.addNode(name, { outputSchema: z.number(), execute });
  }
  for (const edge of edges.split(" ").filter(Boolean)) graph.addEdge(...edge.split(">"));
  const order = async (state) => (await graph.run(null, state)).executionLog.map(({ node }) => node).join("");
  return { graph, ran, order };
}

describe("order", () => {
  test.each([
    ["a chain", "abc", "a>b b>c c>END", "abc"],
    ["a fan-out, depth first in declared order", "abcde", "a>d a>b b>c d>e", "adebc"],
    ["a join of uneven branches", "abcdj", "a>b a>c b>j c>d d>j", "abcdj"],
    ["a join that is declared before its other branch", "abj", "a>j a>b b>j", "abj"],
    ["a join whose other source never runs", "axj", "a>j x>j", "aj"],
    ["an edge declared twice", "ab", "a>b a>b", "ab"],
  ])("%s", async (_, names, edges, expected) => {
    expect(await sketch(names, edges).order()).toBe(expected);
  });

  test.each(["x", "y"])("a join after an if/else runs once (%s)", async (arm) => {
    const { graph, order } = sketch("axyj", "x>j y>j");
    graph.addConditionalEdges("a", (state) => state.arm);
    expect(await order({ arm })).toBe(`a${arm}j`);
  });

  test.each([
    ["x", "abcxj"],
    ["j", "abcj"],
    ["END", "abcj"],
  ])("a join waits for a route in another branch (%s)", async (arm, expected) => {
    const { graph, order } = sketch("abcxj", "a>b a>c b>j x>j");
    graph.addConditionalEdges("c", async () => arm).addConditionalEdges("j", () => "END");
    expect(await order()).toBe(expected);
  });

  test("a label makes a join of a route's own target", async () => {
    const { graph, order } = sketch("abcj", "a>b a>c b>j");
    graph.addConditionalEdges("c", () => "j", { labels: { j: "always" } });
    expect(await order()).toBe("abcj");
  });

  test("a route in a later branch does not hold back a chain", async () => {
    const { graph, order } = sketch("abcd", "a>b b>c a>d");
    graph.addConditionalEdges("d", () => "END");
    expect(await order()).toBe("abcd");
  });

  test("an inner join goes before the outer one that it feeds", async () => {
    const { graph, order } = sketch("abcxyjk", "a>k a>b a>c b>j x>j y>j j>k");
    graph.addConditionalEdges("c", () => "x").addConditionalEdges("k", () => "END");
    expect(await order()).toBe("abcxjk");
  });

  test("a join inside a loop runs once each time round", async () => {
    const { graph, order } = sketch("abcj", "a>b a>c b>j c>j");
    graph.addConditionalEdges("j", ({ j }) => (j < 2 ? "a" : "END"));
    expect(await order()).toBe("abcjabcj");
  });

  test("a join waits for a loop in another branch, closed by a plain edge", async () => {
    const { graph, order } = sketch("abcfdj", "a>b a>c b>j f>c d>j");
    graph.addConditionalEdges("c", ({ c }) => (c < 3 ? "f" : "d"));
    expect(await order()).toBe("abcfcfcdj");
  });

  test("in random graphs without loops, each reached node runs once, after its sources", async () => {
    let seed = 7;
    const random = () => {
      seed = (seed * 48271) % 2147483647;
      return seed / 2147483647;
    };
    for (let round = 0; round < 300; round++) {
      const names = [..."abcdefgh"];
      const { graph, order } = sketch(names);
      const reached = new Set("a");
      const followed = [];
      for (const [index, from] of names.entries()) {
        let targets = names.slice(index + 1).filter(() => random() < 0.45);
        if (random() < 0.5) targets.reverse();
        if (targets.length > 0 && random() < 0.3) {
          const choice = targets[Math.floor(random() * targets.length)];
          graph.addConditionalEdges(from, () => choice, { labels: Object.fromEntries(targets.map((to) => [to, to])) });
          targets = [choice];
        } else for (const to of targets) graph.addEdge(from, to);
        for (const to of reached.has(from) ? targets : []) {
          reached.add(to);
          followed.push([from, to]);
        }
      }
      const ran = await order();
      expect([...ran].sort()).toEqual([...reached].sort());
      expect(followed.filter(([from, to]) => ran.indexOf(from) > ran.indexOf(to))).toEqual([]);
    }
  });
});

describe("routes", () => {
  test.each([
    [undefined, "undefined"],
    ["typo", "'typo'"],
  ])("returning %p is an error", async (to, shown) => {
    const { graph } = sketch("ab");
    await expect(graph.addConditionalEdges("a", () => to).run()).rejects.toMatchObject({
      message: `The route from 'a' returned ${shown}, which is not a node.`,
      hint: "The nodes are: a, b, END.",
    });
  });

  test("one that throws is named", async () => {
    const { graph } = sketch("a");
    await expect(graph.addConditionalEdges("a", (state) => state.b.c).run()).rejects.toThrow(
      "The route from 'a' failed",
    );
  });

  test.each([
    [{}, 100],
    [{ config: { recursionLimit: 3 } }, 3],
  ])("an endless loop stops at the limit (%j)", async (state, limit) => {
    const { graph, ran, order } = sketch("a");
    graph.addConditionalEdges("a", () => "a");
    await expect(order(state)).rejects.toThrow(`limit of ${limit} node executions`);
    expect(ran).toHaveLength(limit);
  });

  test("a run may use its whole limit, and the limit must be a count", async () => {
    const { order } = sketch("ab", "a>b");
    expect(await order({ config: { recursionLimit: 2 } })).toBe("ab");
    await expect(order({ config: { recursionLimit: "many" } })).rejects.toThrow("recursionLimit");
  });
});

describe("a wrong graph is refused before any node runs", () => {
  test.each([
    ["The entry point is 'x'", (graph) => graph.setEntryPoint("x")],
    ["An edge from 'b' leads to 'x'", (graph) => graph.addEdge("b", "x")],
    ["An edge from 'b' leads to undefined", (graph) => graph.addEdge("b")],
    ["An edge starts at 'x'", (graph) => graph.addEdge("x", "b")],
    ["An edge from 'b' leads to 'y'", (graph) => graph.addConditionalEdges("b", () => "END", { labels: { y: "" } })],
    ["can never end", (graph) => graph.addEdge("b", "a")],
    ["a conditional edge and another edge", (graph) => graph.addConditionalEdges("a", () => "b")],
    ["a conditional edge and another edge", (graph) => graph.addConditionalEdges("b", () => "a").addEdge("b", "END")],
    ["is not a function", (graph) => graph.addConditionalEdges("b", "a")],
    ["added twice", (graph) => graph.addNode("a", {})],
    ["cannot be named 'END'", (graph) => graph.addNode("END", {})],
    ["cannot be named '__proto__'", (graph) => graph.addNode("__proto__", {})],
    ["Node 'c' needs an agent", (graph) => graph.addNode("c", { prompt: () => "hi", outputSchema: z.string() })],
  ])("%s", async (message, spoil) => {
    const { graph, ran } = sketch("ab", "a>b");
    await expect(Promise.try(() => spoil(graph).run())).rejects.toThrow(message);
    expect(ran).toEqual([]);
  });

  test("no entry point", async () => {
    await expect(new WorkflowGraph().addNode("a", {}).run()).rejects.toThrow("no entry point");
  });
});
