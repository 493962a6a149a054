import { describe, expect, test } from "bun:test";
import { z } from "zod";
import { WorkflowGraph } from "./graph";

/** first → second, where second doubles first's output. */
function pair(first = {}, options = {}) {
  return new WorkflowGraph(options)
    .addNode("first", { outputSchema: z.number(), execute: () => 1, ...first })
    .addNode("second", { outputSchema: z.number(), execute: ({ state }) => state.get("first") * 2 })
    .addEdge("first", "second")
    .setEntryPoint("first");
}

const saveTo = (saved) => async (name, next) => {
  saved[name] = await next();
  return saved[name];
};

const fail = () => Promise.reject(new Error("broken"));

test("a run gives the state and a log", async () => {
  const entry = (node) => ({ node, success: true, duration: expect.any(Number), timestamp: expect.any(String) });
  expect(await pair().run(null, { spec: "s" })).toStrictEqual({
    success: true,
    state: { messages: [], errors: [], artifacts: {}, metadata: {}, spec: "s", first: 1, second: 2 },
    executionLog: [entry("first"), entry("second")],
  });
});

test("runs at the same time each have their own state and handles", async () => {
  const graph = pair({ execute: async ({ handles, key }) => handles.get(key) });
  const run = (key, value) => graph.run(null, { key }, { handles: new Map([[key, value]]) });
  const results = await Promise.all([run("a", 1), run("b", 5)]);
  expect(results.map(({ state }) => state.second)).toEqual([2, 10]);
});

describe("only", () => {
  test("runs one node on the given outputs, through middleware", async () => {
    const saved = {};
    await pair().use(saveTo(saved)).run(null, { first: 21 }, { only: "second" });
    expect(saved).toEqual({ second: { success: true, output: 42 } });
  });

  test("follows no edge", async () => {
    expect((await pair().run(null, { second: 9 }, { only: "first" })).state).toMatchObject({ first: 1, second: 9 });
  });

  test("names the nodes when it is wrong", async () => {
    await expect(pair().run(null, {}, { only: "third" })).rejects.toMatchObject({
      hint: "The nodes are: first, second.",
    });
  });
});

describe("input", () => {
  const schema = z.object({ spec: z.string(), depth: z.number().default(3) });

  test.each([
    ["stateSchema", "setStateSchema"],
    ["inputSchema", "setInputSchema"],
    ["contextSchema", "setContextSchema"],
  ])("is checked against %s", async (option, setter) => {
    for (const graph of [pair({}, { [option]: schema }), pair()[setter](schema)]) {
      await expect(graph.run(null, { spec: 1 })).rejects.toThrow("State validation failed: spec:");
      expect((await graph.run(null, { spec: "s" })).state).not.toHaveProperty("depth");
    }
  });
});

describe("middleware", () => {
  test("nests in the order given, with retries inside", async () => {
    const calls = [];
    const named = (label) => async (_name, next) => {
      calls.push(`${label}(`);
      const result = await next();
      calls.push(")");
      return result;
    };
    const execute = () => (calls.push("try") < 5 ? fail() : 1);
    const graph = pair({ execute, retries: 1 }, { middleware: [named("a")], nodeMiddleware: named("b") }).use(
      named("c"),
    );
    await graph.run(null, {}, { only: "first" });
    expect(calls.join(" ")).toBe("a( b( c( try try ) ) )");
  });

  test("reads and writes state, and may answer for a node", async () => {
    const graph = pair({ execute: fail }).use((name, next, values, state) => {
      state.append("messages", name);
      return name === "first" ? { success: true, output: values.cached } : next();
    });
    expect((await graph.run(null, { cached: 4 })).state).toMatchObject({ second: 8, messages: ["first", "second"] });
  });

  test("sees a failure, after which nothing runs", async () => {
    const saved = {};
    await expect(pair({ execute: fail }).use(saveTo(saved)).run()).rejects.toThrow("Node 'first' failed");
    expect(saved).toEqual({ first: expect.objectContaining({ success: false, error: "broken" }) });
  });

  test("its own fault ends the run", async () => {
    await expect(pair().use(fail).run()).rejects.toThrow("broken");
    const forgetful = async (_name, next) => void (await next());
    await expect(pair().use(forgetful).run()).rejects.toThrow("gave no result for node 'first'");
  });
});

describe("abort", () => {
  test("awaits the running node, keeps its output and starts no other", async () => {
    const stop = new AbortController();
    const started = Promise.withResolvers();
    const execute = async ({ signal }) => {
      await new Promise((resolve) => {
        signal.addEventListener("abort", resolve);
        started.resolve();
      });
      await new Promise(setImmediate);
      return 7;
    };
    const saved = {};
    const running = pair({ execute }).use(saveTo(saved)).run(null, {}, { signal: stop.signal });
    await started.promise;
    stop.abort();
    expect(await running).toMatchObject({ success: true, stoppedExternally: true, state: { first: 7 } });
    expect(saved).toEqual({ first: { success: true, output: 7 } });
  });

  test("a node that throws on the signal is noted and not retried", async () => {
    const stop = new AbortController();
    const execute = ({ signal, state }) => {
      state.append("messages", "tried");
      stop.abort(new Error("stopped"));
      signal.throwIfAborted();
    };
    expect(await pair({ execute, retries: 3 }).run(null, {}, { signal: stop.signal })).toMatchObject({
      stoppedExternally: true,
      state: { messages: ["tried"], errors: [{ node: "first", error: "stopped" }] },
      executionLog: [{ node: "first", success: false }],
    });
  });

  test("reaches the agent", async () => {
    const stop = new AbortController();
    const invokeAgent = ({ signal }) => {
      stop.abort();
      return String(Number(signal.aborted));
    };
    const graph = pair({}, { invokeAgent }).addNode("ask", { prompt: () => "Hi", outputSchema: z.number() });
    const result = await graph.run(null, {}, { signal: stop.signal, only: "ask" });
    expect(result).toMatchObject({ stoppedExternally: true, state: { ask: 1 } });
  });

  test("before the start runs nothing", async () => {
    const result = await pair().run(null, {}, { signal: AbortSignal.abort() });
    expect(result).toMatchObject({ stoppedExternally: true, executionLog: [] });
  });
});

describe("hooks", () => {
  class Hooks {
    calls = [];
    normalizeInput = ({ file }) => ({ specPath: `${file}.txt` });
    calculateOutputPath = (specPath) => `out/${specPath}`;
    onComplete({ state }) {
      this.calls.push(state.outputPath);
    }
    cleanup() {
      this.calls.push("cleanup");
    }
  }

  test("shape the input before it is checked, and see the result", async () => {
    const hooks = new Hooks();
    await pair({}, { inputSchema: z.object({ specPath: z.string() }) }).run(hooks, { file: "login" });
    expect(hooks.calls).toEqual(["out/login.txt", "cleanup"]);
  });

  test("only cleanup follows a failure or a stop", async () => {
    const hooks = new Hooks();
    await expect(pair({ execute: fail }).run(hooks)).rejects.toThrow("broken");
    await pair().run(hooks, {}, { signal: AbortSignal.abort() });
    expect(hooks.calls).toEqual(["cleanup", "cleanup"]);
  });

  test("a failed cleanup is reported, but never in place of an earlier fault", async () => {
    const cleanup = () => Promise.reject(new Error("untidy"));
    await expect(pair().run({ cleanup })).rejects.toThrow("untidy");
    await expect(pair({ execute: fail }).run({ cleanup })).rejects.toThrow("broken");
  });
});

test("afterRun hears how each run ended, and of every call of the agent", async () => {
  const endings = [];
  const afterRun = ({ outcome, agentCalls }) => endings.push([outcome, agentCalls]);
  const middleware = [Object.assign((_, next) => next(), { afterRun })];
  const replies = [fail, () => ({ raw: "yes", model: "small", usage: { input: 3 } })];
  await new WorkflowGraph({ middleware, invokeAgent: () => replies.shift()() })
    .addNode("ask", { prompt: () => "Well?", outputSchema: z.string(), agent: "codex", retries: 1 })
    .setEntryPoint("ask")
    .run();
  await expect(pair({ execute: fail }, { middleware }).run()).rejects.toThrow("broken");
  await pair({}, { middleware }).run(null, {}, { signal: AbortSignal.abort() });
  expect(endings).toEqual([
    ["finished", [{ agent: "codex" }, { agent: "codex", model: "small", usage: { input: 3 } }]],
    ["broken", []],
    ["stopped", []],
  ]);
});
