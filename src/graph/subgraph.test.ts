import { describe, expect, test } from "bun:test";
import { z } from "zod";
import { dispatchSubgraph, exportedWorkflow, openWorkflow, WorkflowAgent } from ".";
import { answering, aTurn, graphOf, rejection } from "./testing";

const double = graphOf({ twice: ({ n }) => ({ value: n * 2 }) }, "", {
  inputSchema: z.strictObject({ n: z.number() }),
});
const resolveWorkflow = (name) => (name === "double" ? double : undefined);
const run = (child, input = {}, options = {}) => graphOf({ child }).run(null, input, { resolveWorkflow, ...options });

test.each([
  [{ workflow: double, input: { n: 2 }, output: "twice.value" }, 4],
  [{ workflow: "double", input: ({ start }) => ({ n: start }), output: ({ twice }) => [twice.value] }, [6]],
  [
    { workflow: double, input: { n: 1 } },
    { n: 1, twice: { value: 2 }, messages: [], errors: [], artifacts: {}, metadata: {} },
  ],
])("input goes in and output comes out (%#)", async (config, output) => {
  expect((await run(config, { start: 3, config: { key: "secret" } })).state.child).toEqual(output);
});

test("an output must be there, and fit the schema", async () => {
  const child = { workflow: double, input: { n: 1 } };
  await expect(run({ ...child, output: "twice.valeu" })).rejects.toThrow("left nothing at 'twice.valeu'");
  await expect(run({ ...child, output: "twice", outputSchema: z.number() })).rejects.toThrow("does not fit");
});

test("a child has its parent's agent, config and handles, and its calls count for the parent", async () => {
  const { requests, invokeAgent } = answering("ok");
  const workflow = graphOf(
    { ask: { prompt: "[{{private}}]", outputSchema: z.string() }, h: (c) => c.handles },
    "ask>h",
  );
  const heard = [];
  const afterRun = ({ agentCalls }) => heard.push(agentCalls.length);
  const middleware = [Object.assign((node, next) => heard.push(node) && next(), { afterRun })];
  const input = { private: "x", config: { models: { ask: "small" } } };
  const { state } = await run({ workflow, output: "h" }, input, { invokeAgent, handles: 7, middleware });
  expect(requests).toMatchObject([{ prompt: "[]", model: "small" }]);
  expect([state.child, heard]).toEqual([7, ["child", 1]]);
});

describe("faults", () => {
  const hang = graphOf({ wait: () => new Promise(() => {}) });
  const broken = () => Promise.reject(new Error("syntax"));

  test.each([
    ["INVALID_INPUT", { workflow: double, input: { n: "1" } }],
    ["INVALID_INPUT", { workflow: double, input: () => "text" }],
    ["INVALID_INPUT", { workflow: double, async: true }],
    ["NOT_FOUND", { workflow: "triple" }],
    ["TIMEOUT", { workflow: hang, timeoutMs: 1 }],
    ["TRIGGER_FAILED", { workflow: "double" }, { resolveWorkflow: broken }],
  ])("SUBGRAPH_%s (%#)", async (code, config, options = {}) => {
    expect((await rejection(run(config, {}, options))).code).toBe(`SUBGRAPH_${code}`);
  });

  test.each([
    [{}, 11],
    [{ ZIBBY_SUBGRAPH_MAX_DEPTH: "2" }, 3],
  ])("a workflow that calls itself ends at the cap (%j)", async (env, levels) => {
    let count = 0;
    const graph = graphOf({ a: () => count++, again: { workflow: "self" } }, "a>again");
    const error = await rejection(graph.run(null, {}, { resolveWorkflow: () => graph, env }));
    expect([error.code, count]).toEqual(["SUBGRAPH_QUOTA_EXCEEDED", levels]);
  });

  test.each([
    ["triple", "Node 'child' names the unknown workflow 'triple'."],
    [graphOf({ a: {} }, "a>b"), "In the workflow of node 'child': An edge from 'a' leads to 'b'"],
    [graphOf({ a: { prompt: "Hi", outputSchema: z.string(), skills: ["x"] } }), "unknown skill 'x'"],
  ])("a wrong child is refused before the parent's first node (%#)", async (workflow, message) => {
    let ran = false;
    const graph = graphOf({ first: () => (ran = true), child: { workflow } }, "first>child", { resolveWorkflow });
    await expect(graph.run()).rejects.toThrow(message);
    expect(ran).toBe(false);
  });

  test("a retry starts the child afresh", async () => {
    let starts = 0;
    const workflow = graphOf({ a: () => ++starts, b: ({ a }) => (a < 2 ? broken() : a) }, "a>b");
    expect((await run({ workflow, output: "b", retries: 1 }, {}, { onCheckpoint() {} })).state.child).toBe(2);
  });

  test("a stopped child gives no output", async () => {
    const stop = new AbortController();
    const workflow = graphOf({ a: () => stop.abort(), b: {} }, "a>b");
    const { state, stoppedExternally } = await run({ workflow }, {}, { signal: stop.signal });
    expect([stoppedExternally, state.child]).toEqual([true, undefined]);
  });
});

test("an async child lets its branch go on, is waited for at the end, and its failure is noted", async () => {
  const passed = Promise.withResolvers();
  const job = graphOf({ late: () => passed.promise.then(aTurn).then(() => Promise.reject(new Error("broken"))) });
  const graph = graphOf({ child: { workflow: "job", async: true }, next: () => passed.resolve() }, "child>next");
  const { state } = await graph.run(null, {}, { resolveWorkflow: () => job });
  expect(state.child).toEqual({ jobId: expect.any(String), status: "accepted", workflow: "job" });
  expect(state.errors).toEqual([{ node: "child", jobId: state.child.jobId, error: expect.stringContaining("broken") }]);
});

test("a custom node can dispatch a child for each item", async () => {
  const each = (n) => dispatchSubgraph("double", { input: { n }, output: "twice.value" });
  expect((await run(() => Promise.all([1, 2].map(each)))).state.child).toEqual([2, 4]);
  await expect(each(1)).rejects.toThrow("outside a node");
  await expect(run(() => dispatchSubgraph())).rejects.toThrow("workflow: expected a graph");
});

describe("a workflow as a class", () => {
  const results = [];
  class Greeter extends WorkflowAgent {
    buildGraph() {
      return graphOf({ greet: ({ name, config }) => `${this.config.word} ${name}${config.mark}` });
    }
    onComplete(result) {
      super.onComplete(result);
      results.push(result.state.greet);
    }
  }

  test("runs alone, opened or as a child, with its hooks", async () => {
    const config = { word: "Hi", mark: "!" };
    await new Greeter(config).run({ name: "a" });
    const { graph, hooks } = await openWorkflow(Greeter, config);
    await graph.run(hooks, { name: "b" }, { preset: { config } });
    await run({ workflow: Greeter, input: { name: "c" } }, { config });
    expect(results).toEqual(["Hi a!", "Hi b!", "Hi c!"]);
    await expect(openWorkflow({ buildGraph() {} })).rejects.toThrow("buildGraph() gave no graph");
  });

  test("either style is found among a module's exports", () => {
    expect(exportedWorkflow({ default: double, Greeter })).toBe(double);
    expect(exportedWorkflow({ Greeter, other: 1 })).toBe(Greeter);
    expect(exportedWorkflow({ default: double, Greeter }, "Greeter")).toBe(Greeter);
    expect(exportedWorkflow({ default: Greeter }, "Greeter")).toBe(Greeter);
    expect(() => exportedWorkflow({ default: null })).toThrow("exports no workflow.");
    expect(() => exportedWorkflow({ double, Greeter })).toThrow("several workflows");
    expect(() => exportedWorkflow({ Greeter }, "Other")).toThrow("no workflow named 'Other'");
  });
});
