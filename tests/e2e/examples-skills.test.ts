// Each example in specs/examples/skills, run by the compiled zibby in a project with no node_modules.
import { afterAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { shop, standIn } from "../support/agent-runs";
import { example, machineWith } from "../support/examples";
import { stdioServer } from "../support/stdio-server";
import { workflowFile } from "../support/workflows";

const app = shop();
afterAll(() => app.stop(true));

const CONFIG = { ".zibby.config.mjs": `export default { video: "off", headless: true };` };
const MEMORY_TOOLS = ["get_navigation", "get_page_model", "get_selectors", "get_test_history", "save_insight"];

const playing =
  (...moves) =>
  ({ results }) =>
    moves[results.length]?.(results) ?? { text: "Done." };
const calling = (tool, args) => () => ({ tool, args });
const handingIn = (results) => ({ tool: "submit_result", args: { heard: results.at(-1) } });

const Heard = "z.object({ heard: z.string() })";
const oneNode = (name, node) =>
  `export default new WorkflowGraph().addNode("${name}", ${node}).setEntryPoint("${name}");`;
const asking = (skill) => oneNode("ask", `{ prompt: "Go", skills: ["${skill}"], outputSchema: ${Heard} }`);

async function run(machine, flags = "--agent claude") {
  const outcome = await machine.sh(`zibby agent run demo --json ${flags}`);
  const report = JSON.parse(outcome.stdout);
  expect([outcome.exit, report.failure ?? report.error]).toEqual([0, undefined]);
  return { ...outcome, ...report };
}

test("a node declares the browser and memory skills", async () => {
  const code = `const ExecutionSchema = ${Heard};\n${example("skills/node.mjs")}${oneNode("execute_live", "executeLiveNode")}`;
  const script = playing(
    calling("browser_navigate", { url: app.url.href }),
    calling("memory_save_insight", { category: "general", content: "The cart starts empty." }),
    calling("browser_check", { that: "text", expected: "Nothing yet" }),
    handingIn,
  );
  using machine = machineWith({ ...CONFIG, ...workflowFile("demo", code) }, { script });
  await machine.sh("zibby memory init");
  const { state } = await run(machine, "--agent claude --input 'testSpec=See the empty cart'");

  const { system, tools, results } = machine.model.requests.at(-1);
  expect(system).toContain("Execute the test: See the empty cart");
  expect(tools.filter((name) => name.startsWith("memory_")).toSorted()).toEqual(
    MEMORY_TOOLS.map((name) => `memory_${name}`),
  );
  expect(results[1]).toContain("Saved.");
  expect(state).toMatchObject({ execute_live: { heard: expect.stringContaining("Holds") }, memory: { history: [] } });
});

test("a skill has every key of the anatomy", async () => {
  const anatomy = example("skills/anatomy.mjs").replace("{ ... }", "{}");
  const code = `import { registerSkill } from "@zibby/skills";\nregisterSkill(${anatomy});\n${asking("browser")}`;
  const cursor = standIn(`
    await call("submit_result", { heard: await call("tool_name") + "\\n" + await Bun.file("AGENTS.md").text() });
    result();`);
  // The example's script is a placeholder, so the server stands in for the node that would run it.
  const programs = { node: stdioServer(["tool_name"]), "cursor-agent": cursor };
  using machine = machineWith(workflowFile("demo", code), { programs });
  const { state, sessionPath } = await run(machine, "--agent cursor");

  const { args, env } = JSON.parse(state.ask.heard.split("\n")[0]);
  expect(args).toEqual(["/path/to/mcp-server.js", "--output-dir", sessionPath]);
  expect(JSON.parse(readFileSync(env.ZIBBY_SESSION_INFO, "utf8"))).toEqual({ sessionPath, currentNode: "ask" });
  expect(state.ask.heard).toEndWith("Go\n\nExecute using browser tools...");
});

test("an MCP skill wraps Linear's server for a node, and gives no tools without its key", async () => {
  const code = `${example("skills/linear.mjs")}
    const [graph, IssueSchema] = [new WorkflowGraph(), ${Heard}];
    ${example("skills/linear-node.mjs")}
    export default graph.setEntryPoint("create_issue");`;
  const script = playing(calling("create_issue", { title: "Crash" }), handingIn);
  const programs = { npx: stdioServer(["create_issue"]) };
  using machine = machineWith(workflowFile("demo", code), { script, programs });
  const flags = "--agent claude --input 'bugReport=Checkout crashes'";
  const without = await run(machine, flags);
  expect(without.stderr).toContain("Skill 'linear' gives no tools without LINEAR_API_KEY");
  expect(machine.model.requests.at(-1).tools).toEqual(["submit_result"]);

  machine.env.LINEAR_API_KEY = "lin_api_dummy";
  const { name, given, args, env } = JSON.parse((await run(machine, flags)).state.create_issue.heard.split("\n")[0]);
  expect([name, given, args]).toEqual(["create_issue", { title: "Crash" }, ["-y", "@anthropic/linear-mcp-server"]]);
  expect(env).toEqual({ HOME: machine.home, PATH: machine.env.PATH, LINEAR_API_KEY: "{{LINEAR_API_KEY}}" });
  expect(machine.model.requests.at(-1).system).toContain("Create a Linear issue for: Checkout crashes");
});

test("a function skill is a tool of the agent's", async () => {
  const script = playing(calling("calculator", { expression: "6 * 7" }), handingIn);
  using machine = machineWith(workflowFile("demo", example("skills/calculator.mjs") + asking("calculator")), {
    script,
  });
  expect((await run(machine)).state.ask.heard).toStartWith('{"result":"42"}');
});

test("a skill's middleware runs around the nodes that use it", async () => {
  const code = `${example("skills/audit.mjs")}
    const node = (skills) => ({ skills, _isCustomCode: true, execute: ({ nodeId }) => console.log("[in]", nodeId) ?? {} });
    export default new WorkflowGraph().addNode("a", node(["audit"])).addNode("b", node([])).addEdge("a", "b").setEntryPoint("a");`;
  using machine = machineWith(workflowFile("demo", code));
  expect((await run(machine, "--agent none")).stderr.match(/^\[.*/gm)).toEqual([
    "[audit] Node a starting",
    "[in] a",
    expect.stringMatching(/^\[audit] Node a completed in \d+ms$/),
    "[in] b",
  ]);
});

test("the browser skill is MCP_BROWSER_PATH's server, or else zibby's own", async () => {
  using machine = machineWith({ "other-browser": stdioServer(["browser_other"]) });
  const tools = async () => JSON.parse((await machine.sh("zibby skills browser --json")).stdout).tools;
  expect(await tools()).toContainEqual(expect.objectContaining({ name: "browser_check" }));
  machine.env.MCP_BROWSER_PATH = "./other-browser";
  expect(await tools()).toMatchObject([{ name: "browser_other" }]);
});

test("@zibby/skills has its exports, and shares its registry with @zibby/core", async () => {
  const code = `${example("skills/exports.mjs")}
    import * as core from "@zibby/core";
    skill("a", { promptFragment: "A" });
    functionSkill("b", { handler() {} });
    registerSkill({ id: "c", resolve: () => null });
    const builtIn = [browserSkill, jiraSkill, githubSkill, slackSkill, memorySkill].map(({ id }) => id);
    const found = [getSkill("b").type, hasSkill("c"), hasSkill("d"), getAllSkills().size, core.hasSkill("a")];
    console.log(JSON.stringify({ SKILLS, builtIn, found, ids: listSkillIds() }));`;
  using machine = machineWith({ "exports.mjs": code });
  expect(JSON.parse((await machine.sh("zibby run exports.mjs")).stdout)).toEqual({
    SKILLS: { BROWSER: "browser", JIRA: "jira", GITHUB: "github", SLACK: "slack", MEMORY: "memory" },
    builtIn: ["browser", "jira", "github", "slack", "memory"],
    found: ["function", true, false, 8, true],
    ids: ["browser", "memory", "jira", "github", "slack", "a", "b", "c"],
  });
});
