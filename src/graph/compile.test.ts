import { describe, expect, test } from "bun:test";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { compileGraph, Node, OutputParser, SchemaTypes, toMermaid, validateGraphConfig, WorkflowGraph } from ".";
import { answering, graphOf } from "./testing";

const execute = ({ rate }) => rate.score * 2;
const route = ({ rate }) => (rate.score > 1 ? "act" : "END");

function sample() {
  return new WorkflowGraph({ inputSchema: z.object({ text: z.string() }) })
    .addNode("rate", { prompt: "Rate {{text}}", outputSchema: z.object({ score: z.number().max(5) }), retries: 1 })
    .addNode("pick", {})
    .addNode("act", new Node({ execute, outputSchema: z.number() }))
    .addNode("tell", { workflow: "notify", input: { urgent: true }, output: "sent" })
    .addEdge("rate", "pick")
    .addConditionalEdges("pick", route, { labels: { act: "high", END: "low" } })
    .addEdge("act", "tell")
    .setEntryPoint("rate");
}

describe("JSON", () => {
  const json = JSON.parse(JSON.stringify(sample().serialize()));
  const code = { nodes: { act: { execute } }, routes: { pick: route } };

  test("a graph comes back from it, schemas included", async () => {
    const { requests, invokeAgent } = answering('{"score": 9}', '{"score": 2}');
    const resolveWorkflow = () => graphOf({ sent: ({ urgent }) => urgent });
    const graph = compileGraph(json, { ...code, invokeAgent, resolveWorkflow });
    expect(validateGraphConfig(json, code)).toEqual({ valid: true, errors: [] });
    expect((await graph.run(null, { text: "this" })).state).toMatchObject({ act: 4, tell: true });
    expect([requests.length, requests[0].prompt]).toEqual([2, "Rate this"]);
    await expect(graph.run()).rejects.toThrow("State validation failed: text");
    expect(graph.serialize()).toMatchObject({ nodes: json.nodes, edges: json.edges, entryPoint: "rate" });
  });

  test("code that is left out is named, and never dropped in silence", () => {
    expect(validateGraphConfig(json).errors).toEqual([
      "Node 'act' has code that was not given: execute.",
      "The route from 'pick' is code, and was not given.",
    ]);
    const old = graphOf({ a: { prompt: () => "Hi", outputSchema: z3.string() } }, "", { stateSchema: z3.object({}) });
    expect(() => compileGraph(old.serialize())).toThrow(/stateSchema is code.*not given: prompt, outputSchema/);
  });

  const [a, b] = [{ id: "a" }, { id: "b" }];

  test("the entry may be left to the edges", () => {
    expect(compileGraph({ nodes: [a, b], edges: [{ source: "b", target: "a" }] }).serialize().entryPoint).toBe("b");
  });

  test.each([
    [null, "expected object"],
    [{ nodes: [], edges: [] }, "at least one node"],
    [{ nodes: [a, b], edges: [] }, "no entryPoint"],
    [{ nodes: [a], edges: [{ source: "a" }] }, "edges.0.target"],
    [{ nodes: [a], edges: [{ source: "a", target: "x" }] }, "leads to 'x'"],
    [{ nodes: [{ id: "a", type: "agent" }], edges: [] }, "has the type 'agent'"],
    [{ nodes: [a], edges: [], nodeConfigs: { x: {} } }, "config for 'x'"],
    [{ nodes: [a], edges: [], nodeConfigs: { a: { execute: "() => 1" } } }, "execute: expected a function"],
    [{ nodes: [a], edges: [], inputSchema: { type: "nonsense" } }, "inputSchema cannot be read"],
  ])("what is wrong is reported (%#)", (wrong, message) => {
    expect(validateGraphConfig(wrong)).toEqual({ valid: false, errors: [expect.stringContaining(message)] });
  });
});

describe("Mermaid", () => {
  test("draws each kind of node and edge", () => {
    const graph = sample().addConditionalEdges("tell", () => "END");
    expect(toMermaid(graph.serialize()).trimEnd().split("\n  ")).toEqual([
      "flowchart TD",
      'n0("rate")',
      'n1{"pick"}',
      'n2["act"]',
      'n3[["tell"]]',
      'start(["START"]) --> n0',
      "n0 --> n1",
      'n1 -.->|"high"| n2',
      'n4(["END"])',
      'n1 -.->|"low"| n4',
      "n2 --> n3",
      'n3 -.-> n3_route(("?"))',
    ]);
  });

  test.each(['a"] --> b["', "<b>x</b> &amp; #35;", "`**x** _y_`", "%%{init: {}}%%", "a|b; fa:fa-car", "größe_1 - 2"])(
    "%j stays text",
    (text) => {
      const graph = graphOf({ [text]: {} }).addConditionalEdges(text, () => text, { labels: { [text]: text } });
      const labels = toMermaid(graph.serialize()).match(/^.*\n {2}n0\{"(.*)"\}\n.*\n {2}n0 -\.->\|"(.*)"\| n0\n$/);
      for (const label of labels.slice(1)) {
        expect(label).toMatch(/^([\p{L}\d _-]|#\d+;)+$/u);
        expect(label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code))).toBe(text);
      }
    },
  );
});

test("OutputParser reads and checks an answer", () => {
  const parser = new OutputParser({ level: SchemaTypes.enum(["low", "high"]), tags: SchemaTypes.array(false) });
  expect(parser.parse('Here:\n```json\n{"level": "low", "more": 1}\n```')).toEqual({ level: "low", more: 1 });
  expect(() => parser.parse('{"level": "low", "tags": 1}')).toThrow("Output validation failed: tags");
  expect(() => parser.parse("All done")).toThrow("expected object");
  expect(() => new OutputParser({ level: "string" })).toThrow("'level' has no schema");
});
