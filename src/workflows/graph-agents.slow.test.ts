import { afterEach, describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { cliEnvironment, NPM_CLIS } from "../../tests/support/agent-clis";
import { standIn } from "../../tests/support/agent-runs";
import { tempProject } from "../../tests/support/executable";
import { mockModel } from "../../tests/support/mock-model";
import { stdioServer } from "../../tests/support/stdio-server";
import { callTool, describeHandoff, findHandoff } from "../agents/call";
import { clearSkills, skill } from "../api/skills";
import { Config } from "../base/project/config";
import { WorkflowGraph } from "../graph/graph";
import { sumSpending } from "../model/usage";
import { Session } from "../sessions/session";
import { GraphAgents } from "./graph-agents";

afterEach(clearSkills);

const Sum = z.object({ sum: z.number() });
const single = (config) =>
  new WorkflowGraph().addNode("ask", { prompt: "Go", outputSchema: Sum, ...config }).setEntryPoint("ask");

/** `external` plays each agent that waits, given its prompt, tools and `call`. */
async function run(graph, { path }, { env = { PATH: join(path, "bin") }, config = {}, external, ...options } = {}) {
  const project = { root: path, env, config: Config.parse(config) };
  const [session, plays] = [Session.create(project), []];
  const play = async () => {
    const waiting = await findHandoff(project);
    const call = (name, args) => callTool(waiting, name, args);
    await external({ ...(await describeHandoff(waiting)), call });
  };
  const progress = { agentNotice: () => external && plays.push(play()), agentSaid() {}, warn() {} };
  const agents = new GraphAgents({ project, session, progress, agent: external && "external", ...options });
  const preset = { config: { models: project.config.models }, agentType: options.agent };
  const ending = await graph.run(null, {}, { ...agents.options, preset, env }).catch((error) => ({ error }));
  await agents[Symbol.asyncDispose]();
  await Promise.all(plays);
  return { ...ending, session, ...sumSpending(agents.spending) };
}

test.each([...NPM_CLIS])(
  "%s gets a node's skills and workspace and no other tool, and corrects its answer",
  async (name) => {
    using folder = tempProject({ "notes.txt": "Forty", "server.mjs": stdioServer(["create"]) });
    using home = tempProject();
    skill("add", {
      input: { a: "number", b: "number" },
      handler: ({ a, b }) => ({ sum: a + b }),
      promptFragment: "Use add.",
    });
    skill("tracker", { envKeys: ["TRACKER_TOKEN"], resolve: () => ({ command: "./server.mjs" }) });
    const moves = [
      { tool: "workspace_read", args: { path: "notes.txt" } },
      { tool: "add", args: { a: 40, b: 2 } },
      { tool: "create", args: { title: "Bug" } },
      { tool: "submit_result", args: { sum: 4.2 } },
      { tool: "submit_result", args: { sum: 42 } },
    ];
    using model = mockModel(({ index }) => moves[index] ?? { text: "done" });
    const outputSchema = z.object({ sum: z.number().refine(Number.isInteger, "must be whole") });
    const graph = single({
      agent: name,
      model: "own-model",
      skills: ["add", "tracker"],
      workspace: "read",
      outputSchema,
    });
    const env = { ...cliEnvironment(name, model.url, home.path), TRACKER_TOKEN: "tracker-9f3k2" };
    const { state, error, tokens, session } = await run(graph, folder, { env });

    expect(error).toBeUndefined();
    expect(state.ask).toEqual({ sum: 42 });
    const { tools, system, results, request } = model.requests.at(-1);
    const reading = ["workspace_list", "workspace_read", "workspace_search"];
    // Codex always offers these, which reach nothing here.
    const offered = tools.filter(
      (tool) => name !== "codex" || !/mcp_resource|request_user_input|update_plan/.test(tool),
    );
    expect(offered.toSorted()).toEqual(["add", "create", "submit_result", ...reading]);
    expect(system).toContain("Go\n\nUse add.");
    const expected = ["Forty", "42", "{{TRACKER_TOKEN}}", "sum: must be whole", "Accepted"];
    expect(results).toEqual(expected.map((text) => expect.stringContaining(text)));
    if (name !== "gemini") expect(JSON.parse(request).model).toBe("own-model");
    expect(tokens).toMatchObject({ input: 600, output: 300 });
    expect(request + readFileSync(session.file("ask/raw_stream_output.txt"), "utf8")).not.toContain("tracker-9f3k2");
  },
);

describe("with stand-ins for the CLIs", () => {
  test("nodes run at the same time, each with its own agent, model and tools", async () => {
    const script = standIn(`
      const model = args[args.indexOf("--model") + 1];
      const { count } = JSON.parse(await call("meet"));
      say("Met");
      await call("submit_result", { result: [model, count, (await call("workspace_list")).slice(0, 5)].join() });
      result();`);
    using folder = tempProject({ "bin/claude": script, "bin/cursor-agent": script });
    const everyone = Promise.withResolvers();
    let count = 0;
    skill("meet", { handler: () => (++count === 3 && everyone.resolve({ count })) || everyone.promise });
    const node = { prompt: "Meet", skills: ["meet"], outputSchema: z.string() };
    const graph = new WorkflowGraph()
      .addNode("start", {})
      .addNode("a", { ...node, agent: "cursor", workspace: "read" })
      .addNode("b", { ...node, model: "own" })
      .addNode("../c", node)
      .setEntryPoint("start");
    for (const name of ["a", "b", "../c"]) graph.addEdge("start", name);
    const { state, agent, tokens } = await run(graph, folder, {
      agent: "claude",
      model: "flag",
      config: { models: { default: "usual" } },
    });
    expect([state.a, state.b, state["../c"]]).toEqual(["usual,3,bin/c", "own,3,Error", "flag,3,Error"]);
    expect([agent, tokens.input]).toEqual(["claude+cursor", 200]);
  });

  test("an answer in words counts, and goes back with the reason if it does not fit", async () => {
    const script = standIn(`
      const prompt = await Bun.file(args[args.indexOf("--system-prompt-file") + 1]).text();
      say(prompt.includes("does not fit the schema: sum") ? '{"sum": 3}' : '{"sum": "three"}');
      result();`);
    using folder = tempProject({ "bin/claude": script });
    expect(await run(single(), folder)).toMatchObject({ state: { ask: { sum: 3 } }, tokens: { input: 200 } });
  });

  test("an agent that is stopped ends with its skill's server, and its tokens count", async () => {
    const script = standIn(`
      say("Thinking");
      writeFileSync(process.env.PIDS, process.pid + " " + JSON.parse(await call("create")).pid);
      await call("stall");
      await hang();`);
    using folder = tempProject({ "bin/claude": script, "server.mjs": stdioServer(["create"]) });
    const [stop, PIDS] = [new AbortController(), join(folder.path, "pids")];
    skill("tracker", { resolve: () => ({ command: "./server.mjs" }) });
    skill("stall", { handler: () => stop.abort(new Error("Late")) });
    const graph = single({ skills: ["tracker", "stall"] });
    const stopping = { run: (hooks, input, options) => graph.run(hooks, input, { ...options, signal: stop.signal }) };
    const ending = await run(stopping, folder, { env: { PATH: join(folder.path, "bin"), PIDS } });
    expect(ending).toMatchObject({ stoppedExternally: true, tokens: { input: 100 } });
    for (const pid of readFileSync(PIDS, "utf8").split(" "))
      expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH");
  });

  test.each([
    [{ agent: "codex" }, {}, "Node 'late' asks for codex, which is not installed"],
    [{ agent: "claude" }, { agent: "none" }, "Node 'ask' needs an agent, and none is in use."],
    [{ agent: "clod" }, {}, "unknown agent 'clod'"],
    [{ skills: ["linear"] }, {}, "unknown skill 'linear'"],
  ])("a later node with %j is refused before any agent starts", async (config, options, message) => {
    using folder = tempProject({ "bin/claude": standIn("result()") });
    const graph = single()
      .addNode("late", { prompt: "Go", outputSchema: Sum, ...config })
      .addEdge("ask", "late");
    const { error, agent } = await run(graph, folder, options);
    expect([error.message, agent]).toEqual([expect.stringContaining(message), undefined]);
  });
});

test("an external agent answers every node in turn, and is shown Zod 3 schemas and pictures", async () => {
  const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
  using folder = tempProject({ "shot.png": Buffer.from(pixel, "base64") });
  const look = ({ invokeAgent }) => invokeAgent({}, { prompt: "Look", images: ["shot.png"] });
  const graph = new WorkflowGraph()
    .addNode("start", {})
    .addNode("old", { agent: "cursor", prompt: "Count", outputSchema: z3.object({ sum: z3.number() }) })
    .addNode("look", { outputSchema: z.string(), execute: look })
    .addEdge("start", "old")
    .addEdge("start", "look")
    .setEntryPoint("start");
  const { state } = await run(graph, folder, {
    async external({ prompt, tools, call }) {
      if (prompt.endsWith("Look"))
        return call("submit_result", { result: (await call("view_image", { number: 1 })).text });
      await call("submit_result", { sum: tools[0].inputSchema.properties.sum.type.length });
    },
  });
  expect(state).toMatchObject({ old: { sum: "number".length }, look: "Picture 1" });
});
