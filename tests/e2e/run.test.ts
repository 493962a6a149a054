import { expect, test } from "bun:test";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { standIn } from "../support/agent-runs";
import { runZibby, tempProject } from "../support/executable";

test("a script gets its arguments and .env, runs until it is idle, and sets the exit code", async () => {
  using project = tempProject({
    ".env": "SHOP=lamps",
    "main.ts": `import { WorkflowGraph } from "@zibby/agent-workflow"; import { z } from "zod";
      const graph = new WorkflowGraph().addNode("one", { outputSchema: z.number(), execute: (): number => 1 }).setEntryPoint("one");
      setTimeout(async () => {
        const seen: unknown[] = [];
        const { state } = await graph.run(null, { onPipelineProgress: ({ currentNode }) => seen.push(currentNode) });
        console.log(JSON.stringify([process.argv.slice(2), process.env.SHOP, import.meta.main, state.one, seen]));
        process.exitCode = 7;
      }, 1);`,
  });
  const { exit, stdout } = await runZibby(["run", "--agent", "none", "main.ts", "--help", "--", "a b"], {
    cwd: project.path,
  });
  expect(JSON.parse(stdout)).toEqual([["--help", "--", "a b"], "lamps", true, 1, ["one"]]);
  expect(exit).toBe(7);
  expect(existsSync(join(project.path, ".zibby"))).toBe(false);
});

test("a script's graph gets a real agent and the script's skills, and its tokens are kept", async () => {
  using project = tempProject({
    "bin/claude": standIn(
      `say("Adding"); await call("submit_result", { result: await call("double", { n: 21 }) }); result();`,
    ),
    "main.mjs": `import { callTool, invokeAgent, WorkflowGraph, z } from "@zibby/core"; import { skill } from "@zibby/skills";
      skill("double", { description: "Doubles", input: { n: "number" }, handler: ({ n }) => ({ n: 2 * n }) });
      const graph = new WorkflowGraph().addNode("ask", { prompt: "Double 21", skills: ["double"], outputSchema: z.string() }).setEntryPoint("ask");
      const { state } = await graph.run();
      const alone = await invokeAgent("Once more", {}, { skills: ["double"] });
      console.log(JSON.parse(state.ask).n, JSON.parse(alone).n, (await callTool("double", "double", { n: 2 })).n);`,
  });
  const { exit, stdout } = await runZibby(["run", "main.mjs"], {
    cwd: project.path,
    env: { PATH: join(project.path, "bin") },
  });
  expect([exit, stdout]).toEqual([0, "42 42 4\n"]);
  const sessions = join(project.path, ".zibby/output/sessions");
  const [id, other] = readdirSync(sessions);
  expect(other).toBeUndefined();
  expect(await Bun.file(join(sessions, id, "outcome.json")).json()).toMatchObject({
    status: "passed",
    agent: "claude",
    tokens: { input: 200 },
  });
});

test.each([
  ["\nthrow new Error('No stock');", /main\.mjs:2:\d+: No stock/],
  ["\n\nsetTimeout(() => null.a);", /main\.mjs:3:\d+: /],
  [
    "import { callTool } from '@zibby/core';\nawait callTool('jira', 'jira_search');",
    /JIRA_API_TOKEN.*has no tool jira_search/s,
  ],
  ["import { Graph } from '@zibby/core'; export default new Graph();", /exports a workflow, and does not run it/],
  [undefined, /There is no file main\.mjs/],
])("a fault is one message with its place: %j", async (source, message) => {
  using project = tempProject(source ? { "main.mjs": source } : {});
  const { exit, stderr } = await runZibby(["run", "main.mjs"], { cwd: project.path });
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain("fault in zibby");
  expect(exit).toBe(3);
});
