import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { memoryPaths } from "../../../src/memory/paths";
import { GraphRecord } from "../../../src/sessions/graph-record";
import { standIn } from "../../support/agent-runs";
import { outcomeOf, runZibby, spawnZibby, tempProject } from "../../support/executable";
import { runAgent, workflowFile } from "../../support/workflows";

/** fetch → (draft, count) → publish. Each node logs its visit, and breaks while a file of its name exists. */
const DIAMOND = workflowFile(
  "news",
  `const visit = (name) => { appendFileSync("visits", name + " "); if (existsSync(name)) throw new Error("It is down"); };
  class Echo extends AgentStrategy {
    invoke(prompt) { visit("draft"); return { raw: this.name + ": " + prompt, usage: { input: 7, output: 1 } }; }
  }
  registerStrategy(new Echo("echo", "", 1));
  registerStrategy(new Echo("other"));
  const Text = z.string();
  export default new WorkflowGraph()
    .addNode("fetch", { outputSchema: Text, execute: ({ topic }) => { visit("fetch"); console.log("noise"); return topic; } })
    .addNode("draft", { outputSchema: Text, prompt: "On {{fetch}}" })
    .addNode("count", { outputSchema: z.number(), execute: ({ fetch, state }) => { visit("count"); state.append("notes", 1); return fetch.length; } })
    .addNode("publish", { outputSchema: Text, execute: ({ draft, count }) => { visit("publish"); return draft + " " + count; } })
    .addEdge("fetch", "draft").addEdge("fetch", "count").addEdge("draft", "publish").addEdge("count", "publish")
    .setEntryPoint("fetch");`,
);

function news() {
  const project = tempProject(DIAMOND);
  const at = (name) => join(project.path, name);
  return {
    ...project,
    at,
    run: (...args) => runAgent(["news", ...args], { cwd: project.path }),
    /** Those since the last call. */
    visits() {
      const names = existsSync(at("visits")) ? readFileSync(at("visits"), "utf8").trim().split(" ").sort() : [];
      rmSync(at("visits"), { force: true });
      return names;
    },
  };
}

test("a failed run names its place, and resumes from its failed node", async () => {
  using project = news();
  writeFileSync(project.at("publish"), "");
  const failed = await project.run("--input", "topic=tides");
  expect(failed.exit).toBe(3);
  expect(failed.report).toMatchObject({ status: "error", canResume: true, failure: { node: "publish" } });
  expect(failed.report.failure.reason).toMatch(/graph\.mjs:2:\d+: Node 'publish' failed .*It is down/);
  expect(failed.stderr).toContain("noise");
  expect(failed.stderr).toContain(`zibby agent run news --resume --session ${failed.report.sessionId}`);
  expect(GraphRecord.parse(JSON.parse(failed.read("graph.json"))).nodes).toMatchObject([
    { name: "fetch", status: "done", hasPrompt: false },
    { name: "draft", kind: "agent", agent: "echo", hasPrompt: true, tokens: { input: 7, cacheRead: null } },
    { name: "count", status: "done" },
    { name: "publish", status: "failed", error: "It is down" },
  ]);
  expect(failed.read("draft/prompt.md")).toBe("On tides");
  expect(JSON.parse(failed.read("outcome.json"))).toMatchObject({ kind: "workflow", status: "error" });

  project.visits();
  rmSync(project.at("publish"));
  const resumed = await project.run("--resume");
  expect(project.visits()).toEqual(["publish"]);
  expect(resumed.exit).toBe(0);
  expect(resumed.report).toMatchObject({ status: "passed", sessionId: failed.report.sessionId });
  expect(resumed.report.state).toMatchObject({ publish: "echo: On tides 5", input: { topic: "tides" } });
  const outcome = JSON.parse(resumed.read("outcome.json"));
  expect(outcome).toMatchObject({ status: "passed", tokens: { input: 7 }, agent: "echo" });
  expect(outcome.failure).toBeUndefined();
  expect((await project.run("--resume")).report.error.message).toContain("ran to its end");
  expect(JSON.parse(resumed.read("outcome.json"))).toEqual(outcome);
});

test("any node runs again: alone, onward, or in a copy with another prompt and agent", async () => {
  using project = news();
  const first = await project.run("--input", '{"topic": "tides"}');
  const again = (...args) => project.run("--session", first.report.sessionId, "--node", ...args);
  project.visits();

  await again("fetch", "--input", "topic=wind");
  const alone = await again("count");
  expect(alone.report.state).toMatchObject({ count: 4, notes: [1], publish: "echo: On tides 5" });
  const outcome = () => JSON.parse(first.read("outcome.json"));
  expect([alone.report.status, outcome().status]).toEqual(["passed", "undecided"]);
  expect(outcome().failure.reason).toContain("publish");
  expect(project.visits()).toEqual(["count", "fetch"]);
  expect((await again("draft", "--onward")).report.state.publish).toBe("echo: On wind 4");
  expect(project.visits()).toEqual(["draft", "publish"]);
  expect(outcome().status).toBe("passed");

  writeFileSync(project.at("better.md"), "Be {{brief}}");
  const copy = await again("draft", "--onward", "--prompt-file", "better.md", "--agent", "other");
  expect(copy.report.state.publish).toBe("other: Be {{brief}} 4");
  expect(copy.read("draft/prompt.md")).toBe("Be {{brief}}");
  expect(JSON.parse(copy.read("session.json"))).toMatchObject({
    id: copy.report.sessionId,
    workflow: "news",
    parent: { sessionId: first.report.sessionId, node: "draft", isEdited: true },
  });
  expect(copy.read("fetch/result.json")).toBe('"wind"\n');
  expect(first.read("publish/result.json")).toBe('"echo: On wind 4"\n');

  expect((await again("count", "--prompt-file", "better.md")).report.error.message).toContain("sent no prompt");
  expect((await again("nothing")).report.error.message).toContain("'nothing'");
  expect(readdirSync(project.at(".zibby/output/sessions"))).toHaveLength(2);
});

test("a failed node that has run alone is not repeated, and its session does not pass until the rest has run", async () => {
  using project = news();
  writeFileSync(project.at("count"), "");
  await project.run("--input", "topic=tides");
  rmSync(project.at("count"));
  const alone = await project.run("--session", "last", "--node", "count");
  expect(alone.report).toMatchObject({ status: "passed", canResume: true });
  expect(JSON.parse(alone.read("outcome.json")).status).toBe("error");
  project.visits();
  expect((await project.run("--resume")).report.state.publish).toBe("echo: On tides 5");
  expect(project.visits()).toEqual(["publish"]);
});

test.each([
  ["no edge", "", "passed"],
  ["an edge to END", '.addEdge("last", "END")', "passed"],
  ["a route to END", '.addConditionalEdges("last", () => "END")', "passed"],
  ["a route back", '.addConditionalEdges("last", () => "first")', "error"],
])("a failed node with %s runs alone, and its session and memory agree on what is left", async (_, exit, status) => {
  using project = tempProject({
    down: "",
    ...workflowFile(
      "pair",
      `export default new WorkflowGraph()
        .addNode("first", { outputSchema: z.any(), execute: () => 1 })
        .addNode("last", { outputSchema: z.any(), execute: () => { if (existsSync("down")) throw new Error("It is down"); return 2; } })
        .addEdge("first", "last")${exit}.setEntryPoint("first");`,
    ),
  });
  const options = { cwd: project.path };
  const { report } = await runAgent(["pair"], options);
  rmSync(join(project.path, "down"));
  await runZibby(["memory", "init"], options);
  for (const copy of [["--copy"], []]) {
    const again = await runAgent(["pair", "--session", report.sessionId, "--node", "last", ...copy], options);
    expect(again.report).toMatchObject({ status: "passed", canResume: status !== "passed" });
    expect(JSON.parse(again.read("outcome.json")).status).toBe(status);
  }
  using mirror = new Database(memoryPaths(project.path).mirror);
  expect(mirror.query("SELECT status FROM test_runs ORDER BY id").values().flat()).toEqual(["error", status, status]);
});

test("a class in TypeScript gets its notes, .env, a sub-graph by name and a real agent, and no secret is stored", async () => {
  const claude = standIn(`say("Thinking"); await call("submit_result", { passed: false }); result();`);
  using project = tempProject({
    ".env": "SHOP_TOKEN=tok-8d1f03aa\n",
    ".zibby.config.mjs": "export default { agents: { '../judge': 'claude' }, agent: { provider: 'codex' } }",
    "CONTEXT.md": "Prices are in euros.",
    "bin/claude": claude,
    ...workflowFile(
      "inner",
      `export default new WorkflowGraph().addNode("id", { outputSchema: z.string(), execute: () => process.env.SHOP_TOKEN }).setEntryPoint("id");`,
    ),
    ".zibby/workflows/quick-smoke/graph.ts": `import { WorkflowAgent, WorkflowGraph } from "@zibby/core"; import { z } from "zod";
      export class Smoke extends WorkflowAgent {
        buildGraph(): WorkflowGraph {
          return new WorkflowGraph()
            .addNode("child", { workflow: "inner" })
            .addNode("../judge", { prompt: "{{context.context}} {{child.id}} {{password}}", outputSchema: z.object({ passed: z.boolean() }) })
            .addEdge("child", "../judge").setEntryPoint("child");
        }
      }`,
  });
  const options = { cwd: project.path, env: { PATH: join(project.path, "bin"), ZIBBY_EMIT_GRAPH_MARKERS: "1" } };
  const { exit, report, read, stdout, stderr } = await runAgent(
    ["QuickSmokeWorkflow", "--input", "password=hunter2"],
    options,
  );
  expect(report).toMatchObject({ status: "failed", state: { child: { id: "{{SHOP_TOKEN}}" } } });
  expect(exit).toBe(1);
  expect(report.tokens).toEqual(report.nodes[1].tokens);
  expect(report.nodes[1].agent).toBe("claude");
  expect(read(`${report.nodes[1].folder}/prompt.md`)).toBe("Prices are in euros. {{SHOP_TOKEN}} {{password}}");
  expect(stderr).toContain('__WORKFLOW_GRAPH_LOG__{"phase":"node_end","node":"child"}');
  const files = [...new Bun.Glob("**").scanSync({ cwd: report.sessionPath })].map(read);
  expect([stdout, stderr, ...files].join()).not.toMatch(/tok-8d1f03aa|hunter2/);
  expect(readdirSync(join(report.sessionPath, ".."))).toEqual([report.sessionId]);

  const judge = ["quick-smoke", "--session", "last", "--node", "../judge"];
  expect((await runAgent(judge, options)).report.error.hint).toContain("--input password=");
  const again = await runAgent(judge, { ...options, env: { ...options.env, password: "hunter2" } });
  expect(again.stderr).toContain("in place of its value in: child.");
  expect(again.stdout + again.stderr).not.toContain("hunter2");
});

test("a signal or a stop file ends a run that can go on, and a running session is not run twice", async () => {
  using project = tempProject(
    workflowFile(
      "slow",
      `const Any = z.any();
      export default new WorkflowGraph()
        .addNode("wait", { outputSchema: Any, execute: ({ signal, hang }) => hang ? new Promise((_, fail) => { signal.onabort = fail; setInterval(() => {}, 1000); writeFileSync("waiting", ""); }) : 1 })
        .addNode("stop", { outputSchema: Any, execute: ({ sessionPath }) => writeFileSync(sessionPath + "/.zibby-stop", "") })
        .addNode("last", { outputSchema: Any, execute: () => 3 })
        .addEdge("wait", "stop").addEdge("stop", "last").setEntryPoint("wait");`,
    ),
  );
  const options = { cwd: project.path };
  const child = spawnZibby(["agent", "run", "slow", "--input", '{"hang": true}', "--json"], options);
  while (!existsSync(join(project.path, "waiting")) && child.exitCode === null) await Bun.sleep(20);
  const twice = await runAgent(["slow", "--resume"], options).finally(() => child.kill("SIGINT"));
  expect(twice.report.error.message).toContain("is still running");
  const interrupted = await outcomeOf(child);
  expect(interrupted.exit).toBe(130);
  expect(JSON.parse(interrupted.stdout).nodes[0].status).toBe("stopped");

  const stopped = await runAgent(["slow", "--resume", "--input", "-"], { ...options, input: '{"hang": false}' });
  expect(stopped.report).toMatchObject({ interrupted: true, nodes: [{}, { status: "done" }, { status: "pending" }] });
  expect((await runAgent(["slow", "--resume"], options)).report).toMatchObject({
    status: "passed",
    state: { last: 3 },
  });
});

test("each run is in memory's spend once, also with the memory middleware", async () => {
  using project = tempProject(
    workflowFile(
      "paid",
      `import { createMemoryMiddleware } from "@zibby/ui-memory";
      const invokeAgent = () => ({ raw: "ok", agent: "mine", usage: { input: 40, output: 2 } });
      export default new WorkflowGraph({ invokeAgent, middleware: [createMemoryMiddleware()] })
        .addNode("preflight", { prompt: "Go", outputSchema: z.string() }).setEntryPoint("preflight");`,
    ),
  );
  const options = { cwd: project.path };
  await runAgent(["paid"], options);
  expect((await runAgent(["paid"], options)).report.state.memory.history).toMatchObject([{ status: "passed" }]);
  const imported = await runZibby(["memory", "import", ".zibby/output/sessions", "--json"], options);
  expect(JSON.parse(imported.stdout)).toMatchObject({ imported: 0, known: 2, skipped: [] });
  const { stdout } = await runZibby(["memory", "cost", "--by", "agent", "--json"], options);
  expect(JSON.parse(stdout).rows).toMatchObject([{ key: "mine", tests: 2, inputTokens: 80 }]);
});

test("a node that ends the process does not pass", async () => {
  using project = tempProject(
    workflowFile("quits", graphWith("{ outputSchema: z.any(), execute: () => process.exit(0) }")),
  );
  const { exit, stderr } = await runZibby(["agent", "run", "quits"], { cwd: project.path });
  expect([exit, stderr]).toEqual([3, expect.stringContaining("called process.exit()")]);
});

test.each([
  ["an output that does not fit", "() => 'one'", /graph\.mjs:3:\d+: Node 'b' failed .* does not fit/],
  ["a thrown object", "() => Promise.reject({ code: 5 })", /graph\.mjs:3:\d+: Node 'b' failed .*\{ code: 5 \}/],
  ["a throw in a timer", "() => new Promise(() => setTimeout(() => {\n null.a; }))", /graph\.mjs:4:\d+: null is/],
  ["a promise that never settles", "() => new Promise(() => {})", /nothing can settle/],
])("%s breaks its node, from which the run can go on", async (_, execute, reason) => {
  using project = tempProject(workflowFile("odd", graphWith(`{ outputSchema: z.number(), execute: ${execute} }`)));
  const { exit, report, read } = await runAgent(["odd"], { cwd: project.path });
  expect(report.failure.reason).toMatch(reason);
  expect([exit, report.canResume]).toEqual([3, true]);
  expect(JSON.parse(read("graph.json")).nodes).toMatchObject([{ status: "done" }, { status: "failed" }]);
});

test("a failure that the last node did not wait for is no pass", async () => {
  const execute = "() => void Promise.reject(new Error('Not sent'))";
  using project = tempProject(workflowFile("drops", graphWith(`{ outputSchema: z.any(), execute: ${execute} }`)));
  const { exit, report } = await runAgent(["drops"], { cwd: project.path });
  expect([exit, report.failure.reason]).toEqual([3, expect.stringContaining("Not sent")]);
});

test("what a nested sub-graph finds decides the status, and what goes wrong on the way is said", async () => {
  using project = tempProject({
    ...workflowFile(
      "checks",
      `const one = (name, config) => new WorkflowGraph().addNode(name, config).setEntryPoint(name);
      export default one("deep", { workflow: one("test", { outputSchema: z.any(), execute: () => ({ passed: false }) }) });`,
    ),
    ...workflowFile(
      "outer",
      `import { timeline } from "@zibby/core";
      let tries = 0;
      const flaky = ({ token }) => { timeline.step("Sending " + token); if (!tries++) throw new Error("No " + token); };
      export default new WorkflowGraph().addNode("child", { workflow: "checks" }).addNode("forgotten", {})
        .addNode("send", { outputSchema: z.any(), retries: 1, execute: flaky }).addEdge("child", "send").setEntryPoint("child");`,
    ),
  });
  const { exit, stderr } = await runAgent(["outer", "--input", "token=tok-8d1f03aa"], { cwd: project.path });
  expect(exit).toBe(1);
  expect(stderr).toMatch(/leads to node 'forgotten'.*Sending \{\{token}}.*attempt 1 of 2: No \{\{token}}/s);
});

const graphWith = (config, rest = '.setEntryPoint("a")') =>
  `export default new WorkflowGraph({ inputSchema: z.object({ n: z.number().optional() }) })
    .addNode("a", { outputSchema: z.any(), execute: () => writeFileSync("ran", "") }).addNode("b", ${config}).addEdge("a", "b")${rest};`;

test.each([
  ["a syntax error", "export default {;", [], /graph\.mjs:2:\d+/],
  ["no export", "", [], /graph\.mjs: The module exports no workflow/],
  ["no entry", graphWith("{}", ""), [], /graph\.mjs:2:\d+: The graph has no entry point/],
  ["a wrong entry", graphWith("{}", '\n.setEntryPoint("c")'), [], /graph\.mjs:4:\d+: The entry point is 'c'/],
  [
    "a wrong edge",
    graphWith("{}", '\n.addEdge("a", "c")\n.setEntryPoint("a")'),
    [],
    /graph\.mjs:4:\d+: An edge from 'a'/,
  ],
  ["a wrong node", graphWith("{ promt: 1 }"), [], /graph\.mjs:3:\d+: Node 'b'/],
  [
    "an unknown skill",
    graphWith('{ prompt: "x", outputSchema: z.any(), skills: ["jura"] }'),
    [],
    /graph\.mjs:3:\d+: Node 'b' uses the unknown skill 'jura'/,
  ],
  ["no agent", graphWith('{ prompt: "x", outputSchema: z.any() }'), [], /needs an agent/],
  ["an unknown agent", graphWith("{}"), ["--agent", "clod"], /no agent "clod"/],
  ["input that does not fit", graphWith("{}"), ["--input", "n=1"], /State validation failed: n/],
  ["input that is no JSON", graphWith("{}"), ["--input", "{n: 1}"], /--input is not JSON/],
  ["input that is no object", graphWith("{}"), ["--input", "[1]"], /not a JSON object/],
  ["a missing input file", graphWith("{}"), ["--input", "in.json"], /no input file/],
  ["--node alone", graphWith("{}"), ["--node", "a"], /--node needs --session/],
  ["nothing to resume", graphWith("{}"), ["--resume"], /has no session yet/],
])("%s is refused before any node runs", async (_, code, args, message) => {
  using project = tempProject(workflowFile("wrong", code));
  const { exit, report } = await runAgent(["wrong", ...args], { cwd: project.path });
  expect(report.error.message).toMatch(message);
  expect(exit).toBe(3);
  expect([...new Bun.Glob("{ran,.zibby/output/sessions/**}").scanSync({ cwd: project.path, dot: true })]).toEqual([]);
});
