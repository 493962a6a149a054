import { describe, expect, test } from "bun:test";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { explain, ZibbyError } from "../base/errors";
import { WorkflowGraph } from "./graph";

const single = (config, options) => new WorkflowGraph(options).addNode("n", config).setEntryPoint("n");
const outputOf = async (config, options, state) => (await single(config, options).run(null, state)).state.n;
const Count = z.object({ count: z.number() });

test.each([
  [{ execute() {} }, "custom node: outputSchema: expected a Zod schema"],
  [{ execute() {}, outputSchema: Count, retires: 2 }, 'custom node: Unrecognized key: "retires"'],
  [{ execute() {}, outputSchema: Count, retries: -1 }, "custom node: retries"],
  [{ prompt: () => "hi", outputSchema: { count: "number" } }, "agent node: outputSchema: expected a Zod schema"],
  [{ prompt: 7, outputSchema: Count }, "agent node: prompt: expected a function or a template"],
  [{ prompt: "hi", outputSchema: Count, workspace: true }, "agent node: workspace"],
  [{ prompt: "hi", outputSchema: Count, skills: [undefined] }, "agent node: skills.0: expected a skill's id"],
  [{ workflow: {} }, "sub-graph node: workflow: expected a graph"],
  [{ workflow: "child", async: true, output: "a" }, "sub-graph node: output: an async node"],
  [{ exec() {} }, 'router node: Unrecognized key: "exec"'],
  [undefined, "router node"],
])("a wrong config is refused (%#)", (config, message) => {
  expect(() => single(config)).toThrow(`Node 'n' is not a valid ${message}`);
});

test("a router outputs an empty object", async () => {
  expect(await outputOf({ description: "Choose" })).toEqual({});
});

describe("custom nodes", () => {
  test.each([z, z3])("the parsed output is stored, and a wrong one fails (Zod %#)", async (zod) => {
    const outputSchema = zod.object({ count: zod.number().default(1) });
    expect(await outputOf({ outputSchema, execute: () => ({ extra: true }) })).toEqual({ count: 1 });
    await expect(outputOf({ outputSchema, execute: () => ({ count: "1" }) })).rejects.toThrow("fit its schema: count:");
  });

  test("an output must be JSON, with or without a schema", async () => {
    expect(await outputOf({ _isCustomCode: true, execute: () => [1] })).toEqual([1]);
    await expect(outputOf({ outputSchema: z.date(), execute: () => new Date() })).rejects.toThrow("is not JSON");
  });

  test("a failure carries what was thrown, and keeps its remedy", async () => {
    const thrown = new ZibbyError("No browser.", "Install one.");
    const error = await outputOf({ outputSchema: Count, retries: 2, execute: () => Promise.reject(thrown) }).catch(
      (e) => e,
    );
    expect(error.message).toBe("Node 'n' failed after 3 attempt(s): No browser.");
    expect(error.cause).toBe(thrown);
    expect(explain(error)).toBe(thrown);
  });

  test("retries end at the first good output", async () => {
    const outputs = [null, { success: false }, { count: 3 }, { count: 4 }];
    expect(await outputOf({ outputSchema: Count, retries: 5, execute: () => outputs.shift() })).toEqual({ count: 3 });
  });

  test("onComplete may replace the output", async () => {
    const node = { outputSchema: Count, execute: () => ({ count: 2 }) };
    expect(await outputOf({ ...node, onComplete: ({ by }, { count }) => count * by }, {}, { by: 3 })).toBe(6);
    expect(await outputOf({ ...node, onComplete() {} })).toEqual({ count: 2 });
  });

  const failure = () => ({ success: false, error: "no luck" });

  test.each([undefined, z.object({}), z.looseObject({}), z.any(), z3.object({}).passthrough()])(
    "success: false fails the node (schema %#)",
    async (outputSchema) => {
      await expect(outputOf({ outputSchema, _isCustomCode: true, execute: failure })).rejects.toThrow("no luck");
    },
  );

  test.each(
    [z, z3].flatMap((zod) => {
      const Verdict = zod.object({ success: zod.boolean() });
      return [
        Verdict,
        Verdict.refine(() => true).optional(),
        Verdict.transform((verdict) => verdict),
        Verdict.and(zod.object({})),
        Verdict.brand("Verdict"),
        zod.lazy(() => Verdict),
        zod.union([zod.string(), Verdict]),
      ];
    }),
  )("success: false is a result where the schema declares it (schema %#)", async (outputSchema) => {
    expect(await outputOf({ outputSchema, execute: failure })).toEqual({ success: false });
  });
});

describe("agent nodes", () => {
  const node = { prompt: ({ thing }) => `Count ${thing}`, outputSchema: Count };

  test("the agent gets the prompt and the node's settings", async () => {
    const requests = [];
    const invokeAgent = (request) => {
      requests.push(request);
      return { raw: "two", structured: { count: 2 } };
    };
    const settings = { agent: "codex", model: "small", disallowedTools: ["Bash"] };
    expect(await outputOf({ ...node, ...settings }, { invokeAgent }, { thing: "rows" })).toEqual({ count: 2 });
    expect(requests).toMatchObject([{ ...settings, nodeName: "n", prompt: "Count rows", timeout: 300_000 }]);
    expect(requests[0].schema).toBe(Count);
  });

  test("text is read as JSON, unless the schema wants text", async () => {
    const invokeAgent = () => '{"count": 2}';
    expect(await outputOf(node, { invokeAgent })).toEqual({ count: 2 });
    expect(await outputOf({ ...node, outputSchema: z.string() }, { invokeAgent })).toBe('{"count": 2}');
  });

  test.each(["All done!", '{"count": "2"}', { raw: "", structured: {} }])("the answer %j fails", async (answer) => {
    await expect(outputOf(node, { invokeAgent: () => answer })).rejects.toThrow("does not fit its schema");
  });

  test("a prompt that gives no text is not sent", async () => {
    await expect(outputOf({ ...node, prompt() {} }, { invokeAgent: () => "{}" })).rejects.toThrow("has no prompt");
  });

  test("an agent that never answers is told to stop, and the node fails", async () => {
    const signals = [];
    const invokeAgent = ({ signal }) => new Promise(() => signals.push(signal));
    await expect(outputOf({ ...node, timeout: 1, retries: 1 }, { invokeAgent })).rejects.toThrow("within 1 ms");
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
  });

  test("a custom node can ask the agent too", async () => {
    const execute = async ({ invokeAgent }) => [
      await invokeAgent({ thing: "cards" }),
      await invokeAgent({}, { prompt: '{"count": 1}', schema: Count }),
    ];
    const build = (options) =>
      new WorkflowGraph(options)
        .addNode("n", { _isCustomCode: true, execute }, { prompt: node.prompt })
        .setEntryPoint("n");
    const { state } = await build({ invokeAgent: ({ prompt }) => prompt }).run();
    expect(state.n).toEqual(["Count cards", { raw: '{"count": 1}', structured: { count: 1 } }]);
    await expect(build().run()).rejects.toThrow("Node 'n' needs an agent");
  });
});
