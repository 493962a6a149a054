import { expect, test } from "bun:test";
import { MemoryProject, rowOf } from "../testing";
import { getCost } from "./cost";
import { GROUPINGS } from "./spend";
import { MIXED, spendOf } from "./testing";

test("cost reads the same after compact, and from Dolt alone", async () => {
  using project = new MemoryProject();
  const access = { cwd: project.root, env: project.env, warn: project.warn };
  const reports = () => Promise.all(GROUPINGS.map((by) => getCost({ ...access, by })));
  const memory = await project.open();
  const spend = spendOf(MIXED);
  memory.add({ spend, test_runs: spend.map((row) => rowOf("test_runs", row)) });
  await memory.commit("Runs");
  const before = await reports();
  expect((await memory.compact({ maxRuns: 1, maxAgeMs: 0 })).deleted.test_runs).toBeGreaterThan(0);
  memory.close();
  expect(await reports()).toEqual(before);
  project.deleteMirror();
  expect(await reports()).toEqual(before);
  expect(project.warnings).toEqual([]);
});
