import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { journalSize } from "./dolt/files";
import { Memory } from "./memory";
import { remembered, selectorHistory } from "./mirror/tables";
import { readMemory } from "./read";
import { reset } from "./reset";
import { inMirror, MemoryProject, rowOf, sessionOf } from "./testing";

const messages = async (project) => (await project.sql("SELECT message FROM dolt_log;")).map((row) => row.message);

test("a run of many tests is one commit by one dolt process, and reading starts none", async () => {
  using project = new MemoryProject();
  using memory = await project.open();
  const starts = project.countStarts();
  for (const id of ["a", "b", "c"]) memory.add(sessionOf(id));
  const { hash, waiting } = await memory.commit("-m 'Run' 1");
  expect([waiting, starts()]).toEqual([0, 1]);

  const rows = await project.sql(
    "SELECT spec_path, passed, duration_ms FROM test_runs ORDER BY created_at DESC LIMIT 20;",
  );
  expect(rows).toHaveLength(3);
  expect(await messages(project)).toEqual(["-m 'Run' 1", "Create the tables of format 1", "Start test memory"]);
  expect(inMirror(memory)).toEqual(await project.inDolt());

  using again = await project.open();
  expect(await again.commit("Nothing")).toEqual({ waiting: 0 });
  expect(await again.status()).toMatchObject({ branch: "main", lastCommit: { hash }, waiting: 0 });
  expect(await readMemory(project, (sqlite) => sqlite.query("SELECT id FROM spend").all().length)).toBe(3);
  expect(starts()).toBe(1);
  expect(project.warnings).toEqual([]);
});

test("every machine makes the same first commits, with no global settings and no metrics", async () => {
  using ann = new MemoryProject();
  using bob = new MemoryProject();
  rmSync(join(bob.env.HOME, ".dolt"), { recursive: true });
  using first = await ann.open();
  using second = await bob.open({ ...bob.env, TZ: "Asia/Tokyo", DOLT_AUTHOR_NAME: "Bob" });
  expect((await second.status()).lastCommit.hash).toBe((await first.status()).lastCommit.hash);

  second.add(sessionOf("a"));
  expect(await second.commit("Run")).toMatchObject({ waiting: 0 });
  const events = [...new Bun.Glob("**/*.devts").scanSync({ cwd: join(bob.root, ".."), dot: true })];
  expect(events).toEqual([]);
  expect(readFileSync(join(bob.paths.folder, ".gitignore"), "utf8")).toBe("*\n");
});

test("a user with no home folder can commit", async () => {
  using project = new MemoryProject();
  using memory = await project.open({ ...project.env, HOME: join(project.root, "absent") });
  memory.add(sessionOf("a"));
  expect(await memory.commit("Run")).toMatchObject({ waiting: 0 });
});

test("a project's path may hold what a URL would escape", async () => {
  using project = new MemoryProject();
  const root = join(project.root, "feature%2Fx 100% #é?");
  using memory = await Memory.open({ ...project, root }, { create: true });
  memory.add(sessionOf("a"));
  expect(await memory.commit("Run")).toMatchObject({ waiting: 0 });
  expect(await memory.compact({ maxRuns: 1, maxAgeMs: 1e9 })).toMatchObject({ squashed: false });
  expect(readdirSync(join(root, ".zibby/memory"))).toContain(".dolt");
  expect(project.warnings).toEqual([]);
});

test("a long journal is packed after the commit", async () => {
  using project = new MemoryProject();
  using memory = await project.open();
  const noise = () => crypto.getRandomValues(new Uint8Array(9000)).toBase64();
  memory.add({
    resolutions: Array.from({ length: 2800 }, (_, n) => rowOf("resolutions", { id: `${n}`, steps: noise() })),
  });
  expect(await memory.commit("Run")).toMatchObject({ waiting: 0 });
  expect(journalSize(project.paths.folder)).toBeLessThan(1_000_000);
  expect(await project.sql("SELECT COUNT(*) AS n FROM resolutions;")).toEqual([{ n: 2800 }]);
});

test("a row is added once, and a local one never reaches Dolt", async () => {
  using project = new MemoryProject();
  using memory = await project.open();
  const session = sessionOf("a");
  expect(memory.add(session)).toEqual(session);
  expect(memory.add(session).spend).toEqual([]);
  memory.add({ insights: [rowOf("insights", { id: "doubt" })] }, { local: true });
  await memory.commit("Run");
  expect(await project.inDolt()).toMatchObject({ ...session, insights: [] });
  expect(await memory.status()).toMatchObject({ waiting: 0, local: 1 });
  expect(readdirSync(project.paths.spool)).toEqual([]);
});

test("without Dolt all is kept in the mirror, and committed when it appears", async () => {
  using project = new MemoryProject();
  {
    using memory = await project.open({});
    memory.add(sessionOf("a"));
    expect(await memory.commit("Run")).toMatchObject({ waiting: 3 });
    expect(inMirror(memory).spend).toHaveLength(1);
    expect(project.warnings).toEqual([expect.stringMatching(/^Dolt is not on PATH.*releases[^\n]*$/)]);
  }
  using memory = await Memory.open(project);
  memory.add(sessionOf("b"));
  await memory.commit("Later run");
  expect((await project.inDolt()).spend.map(({ id }) => id)).toEqual(["a", "b"]);
  expect(await messages(project)).toHaveLength(3);
});

test("forgetting hides what was known of an item, even from a clock that is ahead, but not what is learned later", async () => {
  using project = new MemoryProject();
  using memory = await project.open({});
  const known = () =>
    memory.db
      .select()
      .from(selectorHistory)
      .where(remembered(selectorHistory))
      .all()
      .map(({ id }) => id);
  memory.add(sessionOf("wrong", { created_at: "2090-01-01T00:00:00Z" }));
  memory.add(sessionOf("other", { item: "link" }));
  expect([await memory.forget("button"), await memory.forget("button")]).toEqual([true, false]);
  expect(known()).toEqual(["other"]);
  memory.add(sessionOf("relearned", { created_at: "2091-01-01T00:00:00Z" }));
  expect(known()).toEqual(["other", "relearned"]);
});

test("reset removes even a damaged memory, and a project without one is told so", async () => {
  using project = new MemoryProject();
  await Bun.write(join(project.paths.repository, "noms/manifest"), "junk");
  await Bun.write(project.paths.mirror, "junk");
  expect(await reset(project.root)).toEqual({ bytesFreed: 8 });
  expect(existsSync(project.paths.folder)).toBe(false);
  await expect(Memory.open(project)).rejects.toThrow("There is no test memory");
  await expect(readMemory(project, () => 1)).rejects.toThrow("There is no test memory");
});

test("processes that start together share one new memory, and lose nothing", async () => {
  using project = new MemoryProject();
  const script = `import { Memory } from "./memory"; import { sessionOf } from "./testing";
    const [root, id] = process.argv.slice(1);
    const memory = await Memory.open({ root, env: process.env, warn: console.error }, { create: true });
    memory.add(sessionOf(id));
    await memory.commit("Run " + id);`;
  const shards = ["a", "b", "c", "d"].map((id) =>
    Bun.spawn([process.execPath, "-e", script, project.root, id], {
      cwd: import.meta.dir,
      env: project.env,
      stderr: "pipe",
    }),
  );
  expect(await Promise.all(shards.map((shard) => shard.stderr.text()))).toEqual(["", "", "", ""]);
  using memory = await project.open();
  expect(inMirror(memory)).toEqual(await project.inDolt());
  expect(inMirror(memory).spend).toHaveLength(4);
});
