import { expect, test } from "bun:test";
import { z } from "zod";
import { tempProject } from "../../tests/support/executable";
import { WorkflowGraph } from "../graph/graph";
import { MemoryProject } from "../memory/testing";
import {
  compactMemory,
  createMemoryMiddleware,
  getCost,
  getStats,
  initMemory,
  listEntries,
  resetMemory,
} from "./ui-memory";

const USAGE = { input: 100, output: 10, cacheRead: 1000, cacheWrite: 0, costUsd: 0.25 };

/** Asks its agent, unless `skips`, and then judges as its input says. */
function triage(options, invokeAgent = () => ({ raw: "ok", agent: "claude", usage: USAGE })) {
  return new WorkflowGraph({ invokeAgent, middleware: [createMemoryMiddleware({ name: "triage", ...options })] })
    .addNode("start", {})
    .addNode("ask", { prompt: ({ ticket }) => `Read ${ticket}`, outputSchema: z.string() })
    .addNode("judge", {
      outputSchema: z.object({ passed: z.boolean() }),
      execute: ({ passed = true }) => ({ passed }),
    })
    .addConditionalEdges("start", ({ skips }) => (skips ? "judge" : "ask"))
    .addEdge("ask", "judge")
    .setEntryPoint("start");
}

function withoutDolt(files) {
  const project = tempProject(files);
  const warnings = [];
  return { ...project, warnings, access: { cwd: project.path, env: {}, warn: (text) => warnings.push(text) } };
}

test("each run of a workflow is one commit with its verdict and tokens, and the next one sees it", async () => {
  using project = new MemoryProject();
  const access = { cwd: project.root, env: project.env, warn: project.warn };
  expect(await initMemory(access)).toMatchObject({ created: true, imported: 0 });
  const graph = triage({ ...access, domain: "shop.test" });
  expect((await graph.run(null, { ticket: "hunter2" })).state.memory).toEqual({ history: [] });
  await graph.run(null, { passed: false });
  await expect(graph.run(null, { passed: "broken" })).rejects.toThrow("does not fit");
  const { state } = await graph.run(null, { skips: true });
  expect(state.memory.history.map(({ status }) => status)).toEqual(["error", "failed", "passed"]);

  expect((await getCost({ ...access, by: "agent" })).rows).toMatchObject([
    { key: "claude", tests: 3, inputTokens: 300, cacheReadTokens: 3000, estimatedCostUsd: 0.75 },
    { key: "none", tests: 1, totalTokens: 0 },
  ]);
  expect((await getStats(access)).specs).toMatchObject([{ spec: "triage", runs: 4, passed: 2 }]);
  expect(await project.sql("SELECT message FROM dolt_log WHERE message LIKE 'Workflow%';")).toHaveLength(4);
  expect(JSON.stringify(await project.inDolt())).not.toContain("hunter2");
  expect(project.warnings).toEqual([]);
});

test("runs at the same time stay apart, and an agent that reports nothing is unknown", async () => {
  using project = withoutDolt();
  const graph = triage(project.access, () => "ok");
  await Promise.all([graph.run(), graph.run(null, { passed: false }), graph.run(null, { skips: true })]);
  expect((await getCost(project.access)).total).toMatchObject({ tests: 3, unknownTests: 2, totalTokens: null });
  expect((await getStats(project.access)).specs).toMatchObject([{ runs: 3, passed: 2 }]);
  expect((await compactMemory({ ...project.access, maxRuns: 1 })).deleted.test_runs).toBe(2);
  expect(await resetMemory(project.access)).toMatchObject({ existed: true, remote: null });
  await expect(getStats(project.access)).rejects.toThrow("There is no test memory");
});

test("a fault in memory is one warning, and the workflow runs on", async () => {
  using project = withoutDolt({ ".zibby/memory": "a file where the folder should be" });
  expect((await triage(project.access).run()).state).toMatchObject({
    judge: { passed: true },
    memory: { history: [] },
  });
  expect(project.warnings).toHaveLength(1);
});

test("options are checked", async () => {
  await expect(getCost({ by: "spec_path; --" })).rejects.toThrow("Cost cannot go by");
  await expect(listEntries({ kind: "tip" })).rejects.toThrow("no kind of entry");
  await expect(compactMemory({ maxRuns: -1 })).rejects.toThrow("maxRuns must be");
});
