import { afterEach, describe, expect, test } from "bun:test";
import { z } from "zod";
import { AgentStrategy, clearStrategies, getAgentStrategy, invokeAgent, listStrategies, registerStrategy } from ".";
import { answering, graphOf, rejection } from "./testing";

const Text = z.string();
const Count = z.object({ count: z.number() });

/** The first request of a lone agent node. */
async function requestOf(config, state = {}, options = {}) {
  const { requests, invokeAgent } = answering("ok");
  const graph = graphOf({ n: { prompt: "Hi", outputSchema: Text, ...config } });
  await graph.run(null, state, { invokeAgent, env: {}, ...options });
  return requests[0];
}

afterEach(clearStrategies);

describe("templates", () => {
  const state = { html: `<a href="x">&'`, a: 1, b: 2, log: "text", list: ["x", "y"], braces: "{{a}}", no: false };

  test.each([
    ["{{html}} {{braces}}", `<a href="x">&' {{a}}`],
    ["{{a}}{{b}}", "12"],
    ["{{#if a}}{{{a}}}{{inc b}}{{/if}}", "13"],
    ["{{#each list}}\n{{inc @index}}. {{this}} {{../a}}\n{{/each}}\n", "1. x 1\n2. y 1\n"],
    ["{{json list}}", '[\n  "x",\n  "y"\n]'],
    ["{{#if (eq a 1)}}one{{else}}other{{/if}} {{~no}}", "onefalse"],
    ["{{log}}[{{missing.deep}}] \\{{a}}", "text[] {{a}}"],
  ])("%j", async (prompt, text) => {
    expect((await requestOf({ prompt }, state)).prompt).toBe(text);
  });

  test.each(["{{#if a}}", "{{shout a}}"])("%j is refused before any node runs", async (prompt) => {
    const { requests, invokeAgent } = answering("ok");
    const graph = graphOf({ a: { prompt: "Hi", outputSchema: Text }, b: { prompt, outputSchema: Text } }, "a>b");
    await expect(graph.run(null, {}, { invokeAgent })).rejects.toThrow("The prompt of node 'b' is wrong");
    expect(requests).toEqual([]);
  });

  test("a graph loads Handlebars only for a template", () => {
    const loads = (prompt) => {
      const code = `
        const { WorkflowGraph } = await import("./graph");
        const outputSchema = (await import("zod")).string();
        await new WorkflowGraph({ invokeAgent: () => "ok" }).addNode("n", { prompt: ${prompt}, outputSchema }).setEntryPoint("n").run();
        console.log(Object.keys(require.cache).some((path) => path.includes("handlebars")));`;
      const options = { cwd: import.meta.dir, env: { BUN_BE_BUN: "1" }, timeout: 20_000 };
      return Bun.spawnSync([process.execPath, "-e", code], options).stdout.toString().trim();
    };
    expect([loads("() => 'Hi'"), loads("'Hi'")]).toEqual(["false", "true"]);
  });
});

describe("an answer that does not fit", () => {
  const run = (agent, config) =>
    graphOf({ n: { prompt: "Count", outputSchema: Count, ...config } }, "", { invokeAgent: agent.invokeAgent }).run();

  test("goes back with the reason", async () => {
    const agent = answering('{"count": "two"}', 'Sorry:\n```json\n{"count": 2}\n```\nDone.');
    expect((await run(agent)).state.n).toEqual({ count: 2 });
    expect(agent.requests.map(({ correction }) => correction)).toEqual([undefined, 1]);
    expect(agent.requests[1].prompt).toMatch(/^Count\n.*\{"count": "two"\}.*count: Invalid input: expected number/s);
  });

  test.each([
    [{}, 3],
    [{ corrections: 0 }, 1],
    [{ corrections: 1, retries: 1 }, 4],
  ])("but not for ever (%j)", async (config, calls) => {
    const agent = answering("No.");
    await expect(run(agent, config)).rejects.toThrow("does not fit its schema");
    expect(agent.requests).toHaveLength(calls);
  });

  test("no answer at all is a fault of the agent", async () => {
    await expect(run({ invokeAgent() {} })).rejects.toThrow("The agent gave no answer to node 'n'");
  });
});

test("after a stop, an agent that goes on is not waited for", async () => {
  const stop = new AbortController();
  const invokeAgent = () => new Promise(() => stop.abort(new Error("stopped")));
  const graph = graphOf({ n: { prompt: "Hi", outputSchema: Text } }, "", { invokeAgent });
  expect(await graph.run(null, {}, { signal: stop.signal, strategyAbortTimeoutMs: 1 })).toMatchObject({
    stoppedExternally: true,
    state: { errors: [{ node: "n", error: "stopped" }] },
  });
});

describe("the choice", () => {
  /** Takes away the winner, again and again. */
  async function ranking(part, sources) {
    const winners = [];
    for (const index of sources.keys()) {
      const given = { node: {}, state: {}, config: { agent: {}, models: {} }, options: { env: {} } };
      for (const source of sources.slice(index)) source(given);
      winners.push((await requestOf(given.node, { ...given.state, config: given.config }, given.options))[part]);
    }
    return winners.join(" ");
  }

  test("of agent", async () => {
    const winners = await ranking("agent", [
      ({ node }) => (node.agent = "node"),
      ({ config }) => (config.agents = { n: "agents" }),
      ({ state }) => (state.agentType = "state"),
      ({ config }) => (config.agent.provider = "provider"),
      ({ config }) => (config.agent.gemini = {}),
      ({ config }) => (config.agent.codex = {}),
      ({ options }) => (options.env.AGENT_TYPE = "env"),
      ({ options }) => (options.defaultAgent = "default"),
    ]);
    expect(winners).toBe("node agents state provider gemini codex env default");
  });

  test("of model", async () => {
    const winners = await ranking("model", [
      ({ node }) => (node.model = "node"),
      ({ config }) => (config.models.n = "models"),
      ({ config }) => (config.models.default = "default"),
      ({ config }) => (config.agent.codex = { model: "codex" }),
      ({ options }) => (options.env.MODEL = "env"),
    ]);
    expect(winners).toBe("node models default codex env");
  });

  test("an agent that the run does not serve is refused", async () => {
    expect(await rejection(requestOf({ agent: "cluade" }, {}, { agents: ["claude"] }))).toMatchObject({
      message: "Node 'n' asks for the unknown agent 'cluade'.",
      hint: "The agents are: claude.",
    });
  });

  test("a workspace is given only to the node that asks, in its config", async () => {
    expect((await requestOf({}, { workspace: "/app" })).workspace).toBeUndefined();
    expect((await requestOf({ workspace: "read" })).workspace).toBe("read");
    const execute = ({ invokeAgent }) => invokeAgent({}, { workspace: "edit" });
    expect((await requestOf({ execute })).workspace).toBeUndefined();
  });
});

describe("strategies", () => {
  class Echo extends AgentStrategy {
    calls = [];
    ready = true;
    canHandle() {
      return this.ready;
    }
    invoke(prompt, options) {
      this.calls.push(options);
      return `${this.name}: ${prompt}`;
    }
  }
  const register = (name, priority) => {
    const strategy = new Echo(name, "Echoes", priority);
    registerStrategy(strategy);
    return strategy;
  };
  const answer = async (config, graphOptions, runOptions, state) => {
    const graph = graphOf({ n: { prompt: "Hi", outputSchema: Text, ...config } }, "", graphOptions);
    return (await graph.run(null, state, { env: {}, ...runOptions })).state.n;
  };

  test("one is chosen by name, or else by priority among those that can work", async () => {
    register("low", 0);
    register("high", 1);
    register("off", 2).ready = false;
    expect(listStrategies()).toEqual(["low", "high", "off"]);
    expect([await answer({ agent: "low" }), await answer()]).toEqual(["low: Hi", "high: Hi"]);
    expect(getAgentStrategy({ state: { agentType: "low" } }).name).toBe("low");
    await expect(answer({ agent: "off" })).rejects.toThrow("'off' cannot work here");
    await expect(answer({ agent: "other" })).rejects.toThrow("unknown agent 'other'");
    expect(() => getAgentStrategy({ preferredAgent: "other" })).toThrow("No agent named 'other'");
    expect(() => registerStrategy(Echo)).toThrow("A strategy needs");
  });

  test("it comes after the graph's own agent, and before the run's", async () => {
    register("echo");
    const given = { invokeAgent: () => "given" };
    expect(await answer({ agent: "echo" }, given)).toBe("given");
    expect(await answer({ agent: "echo" }, {}, given)).toBe("echo: Hi");
    expect(await answer({ agent: "claude" }, {}, given)).toBe("given");
  });

  test("it gets the node's settings, and a folder only on request", async () => {
    const { calls } = register("echo");
    const state = { cwd: "/app", sessionPath: "/out", config: { agent: { echo: { model: "m" } } } };
    await answer({ workspace: "edit" }, {}, {}, state);
    await answer({}, {}, {}, state);
    expect(calls).toMatchObject([
      {
        nodeName: "n",
        model: "m",
        sessionPath: "/out",
        config: state.config,
        workspace: "/app",
        workspaceAccess: "edit",
      },
      { skills: [], images: [], timeout: 300_000, workspace: undefined },
    ]);
  });

  test("a graph's agent may hand on to a strategy", async () => {
    register("echo");
    const options = { invokeAgent: ({ prompt }) => invokeAgent(`${prompt}!`, { preferredAgent: "echo" }) };
    expect(await answer({ execute: (ctx) => ctx.invokeAgent() }, options)).toBe("echo: Hi!");
  });

  test("the imported invokeAgent asks a strategy, or inside a node the run's agent", async () => {
    register("echo");
    expect(await invokeAgent("{{Hi}}", { preferredAgent: "echo" })).toBe("echo: {{Hi}}");
    const agent = answering('{"count": 1}');
    const n = async () => (await invokeAgent("Count", {}, { schema: Count })).structured;
    expect((await graphOf({ n }, "", { invokeAgent: agent.invokeAgent }).run()).state.n).toEqual({ count: 1 });
    expect(agent.requests).toMatchObject([{ nodeName: "n", prompt: "Count" }]);
  });
});
