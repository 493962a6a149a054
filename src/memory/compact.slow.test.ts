import { expect, test } from "bun:test";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bytesIn } from "./disk";
import { inMirror, MemoryProject, rowOf, sessionOf } from "./testing";

const DAY = 86_400_000;
const NOW = Date.now();
const daysAgo = (days) => ({ created_at: new Date(NOW - days * DAY).toISOString() });
const ids = (rows) => rows.map(({ id }) => id);
const commits = async (project) => (await project.sql("SELECT * FROM dolt_log;")).length;

test.each([
  ["with Dolt", undefined],
  ["without Dolt", {}],
])("each test keeps its newest runs, each item its newest knowledge, and all spend stays (%s)", async (_, env) => {
  using project = new MemoryProject();
  using memory = await project.open(env);
  for (const day of [1, 2, 3, 4]) memory.add(sessionOf(`login-${day}`, daysAgo(day)));
  memory.add(sessionOf("cart-5", { ...daysAgo(5), test_id: "cart", item: "cart", succeeded: false }));
  for (const day of [200, 201])
    memory.add(sessionOf(`cart-${day}`, { ...daysAgo(day), test_id: "cart", item: "cart" }));
  memory.add({ insights: [rowOf("insights", { id: "shared", item: "tip", ...daysAgo(300) })] });
  memory.add({ insights: [rowOf("insights", { id: "wrong", item: "myth" })] });
  const local = [1, 2].map((day) => rowOf("insights", { id: `local-${day}`, item: "tip", ...daysAgo(day) }));
  memory.add({ insights: local }, { local: true });
  await memory.forget("myth");
  const { spend } = inMirror(memory);

  const { deleted } = await memory.compact({ maxRuns: 2, maxAgeMs: 90 * DAY });
  expect(deleted).toMatchObject({ test_runs: 4, selector_history: 3, insights: 2 });
  await memory.commit("Nothing comes back");
  const kept = inMirror(memory);
  expect(ids(kept.test_runs)).toEqual(["cart-5", "login-1", "login-2"]);
  expect(ids(kept.selector_history)).toEqual(["cart-200", "cart-5", "login-1", "login-2"]);
  expect(ids(kept.insights)).toEqual(["local-1", "shared"]);
  expect(kept.spend).toEqual(spend);

  memory.close();
  project.deleteMirror();
  using rebuilt = await project.open(env);
  expect(inMirror(rebuilt)).toEqual({ ...kept, insights: kept.insights.slice(1) });
});

test("with no remote it squashes down to the commits that all clones share, and really frees the bytes", async () => {
  using project = new MemoryProject();
  using memory = await project.open();
  const base = (await memory.status()).lastCommit.hash;
  for (let run = 0; run < 3; run++) {
    for (let n = 0; n < 100; n++)
      memory.add(sessionOf(`${run}-${n}`, { selector: crypto.getRandomValues(new Uint8Array(2000)).toHex() }));
    await memory.commit("Run");
  }
  await project.sql("CALL DOLT_CHECKOUT('-b', 'zibby-compact'); DELETE FROM spend;"); // As a killed compaction may leave it.
  const repositoryBefore = bytesIn(project.paths.repository);
  const { squashed, bytesBefore, bytesAfter } = await memory.compact({ maxRuns: 1, maxAgeMs: DAY });
  expect(squashed).toBe(true);
  expect(bytesIn(project.paths.repository)).toBeLessThan(repositoryBefore / 5);
  expect(bytesAfter).toBe(bytesIn(project.paths.folder));
  expect(bytesAfter).toBeLessThan(bytesBefore / 3);
  const state =
    "SELECT dolt_hashof('HEAD~1') AS base, name, (SELECT COUNT(*) FROM dolt_status) AS edits FROM dolt_branches;";
  expect(await project.sql(state)).toEqual([{ base, name: "main", edits: 0 }]);
  expect(inMirror(memory)).toEqual(await project.inDolt());
  expect(inMirror(memory).spend).toHaveLength(300);
});

test("two clones that compact at once keep their history, merge cleanly and agree on the spend", async () => {
  using ann = new MemoryProject();
  using bob = new MemoryProject();
  using anns = await ann.open();
  using bobs = await bob.open();
  const add = `CALL DOLT_REMOTE('add', 'origin', '${pathToFileURL(join(ann.root, "remote"))}');`;
  const pull = "CALL DOLT_FETCH('origin'); CALL DOLT_MERGE('--no-ff', 'origin/main');";
  const push = "CALL DOLT_PUSH('origin', 'main');";
  for (const day of [3, 4, 5, 6]) anns.add(sessionOf(`day-${day}`, { ...daysAgo(day), item: `item-${day % 2}` }));
  await anns.withDolt((dolt) => dolt.sql(add + push), { commit: "Run" });
  await bobs.withDolt((dolt) => dolt.sql(add + pull));
  bobs.add(sessionOf("day-1", { ...daysAgo(1), item: "item-1" }));

  const before = await commits(ann);
  const results = await Promise.all([
    anns.compact({ maxRuns: 3, maxAgeMs: 90 * DAY }),
    bobs.compact({ maxRuns: 50, maxAgeMs: 2 * DAY }),
  ]);
  expect(results.map(({ squashed }) => squashed)).toEqual([false, false]);
  expect(await commits(ann)).toBe(before + 1);
  await anns.withDolt((dolt) => dolt.sql(push));
  await bobs.withDolt((dolt) => dolt.sql(pull + push));
  await anns.withDolt((dolt) => dolt.sql(pull));
  expect(inMirror(anns)).toEqual(inMirror(bobs));
  expect(inMirror(anns).spend).toHaveLength(5);
  expect(ids(inMirror(anns).selector_history)).toEqual(["day-1", "day-4"]);
});

test("it refuses to work on a person's edit", async () => {
  using project = new MemoryProject();
  using memory = await project.open();
  await project.sql("CREATE TABLE mine (id INT PRIMARY KEY);");
  await expect(memory.compact({ maxRuns: 1, maxAgeMs: DAY })).rejects.toThrow("uncommitted edits");
});
