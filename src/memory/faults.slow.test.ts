import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { journalPath } from "./dolt/files";
import { takeLock } from "./lock";
import { spend } from "./mirror/tables";
import { readMemory } from "./read";
import { inMirror, MemoryProject, sessionOf } from "./testing";

const ids = (rows) => rows.map(({ id }) => id);

/** A project in which "done" is committed. */
async function begun() {
  const project = new MemoryProject();
  using memory = await project.open();
  memory.add(sessionOf("done"));
  await memory.commit("Run");
  return project;
}

async function run(project, id) {
  using memory = await project.open();
  memory.add(sessionOf(id));
  await memory.withDolt(async () => {}).catch((error) => memory.warn(error));
  return await memory.commit("Run");
}

async function expectBoth(project, expected) {
  using memory = await project.open();
  await memory.commit("Next run");
  const stored = await project.inDolt();
  expect(ids(stored.spend)).toEqual(expected);
  expect(inMirror(memory)).toEqual(stored);
}

test("rows wait while there is an uncommitted edit, which is neither committed nor discarded", async () => {
  using project = await begun();
  await project.sql("DELETE FROM test_runs; CALL DOLT_ADD('.'); CREATE TABLE mine (id INT PRIMARY KEY);");
  const before = await project.sql("SELECT *, dolt_hashof('HEAD'), dolt_hashof_db() FROM dolt_status;");
  expect(await run(project, "waits")).toMatchObject({ waiting: 3 });
  expect(project.warnings).toEqual([expect.stringMatching(/uncommitted edits.*dolt commit/)]);
  expect(await project.sql("SELECT *, dolt_hashof('HEAD'), dolt_hashof_db() FROM dolt_status;")).toEqual(before);
  await project.sql("CALL DOLT_COMMIT('-Am', 'Mine');");
  await expectBoth(project, ["done", "waits"]);
});

test("a commit that a person has taken back, or undone and staged, is their edit", async () => {
  using project = await begun();
  for (const edit of [
    "DELETE FROM spend; CALL DOLT_COMMIT('-am', 'Oops'); CALL DOLT_CHECKOUT('HEAD~1', '--', 'spend');",
    "CALL DOLT_RESET('--soft', 'HEAD~1'); CALL DOLT_ADD('.');",
    "CALL DOLT_CHECKOUT('HEAD~1', '--', 'spend', 'test_runs', 'selector_history');",
  ]) {
    await project.sql(edit);
    using memory = await project.open();
    expect((await memory.status()).obstacle.message).toContain("uncommitted edits");
    await project.sql("CALL DOLT_COMMIT('-am', 'Mine');");
    await memory.refresh();
  }
});

test("rows wait while another branch is checked out", async () => {
  using project = await begun();
  await project.dolt().run(["checkout", "-b", "experiment"]);
  expect(await run(project, "waits")).toMatchObject({ waiting: 3 });
  expect(project.warnings).toEqual([expect.stringMatching(/"experiment".*dolt checkout main/)]);
  await project.dolt().run(["checkout", "main"]);
  await expectBoth(project, ["done", "waits"]);
});

test("rows wait while a person's shell holds the repository", async () => {
  using project = await begun();
  {
    await using shell = project.dolt();
    await shell.sql("SELECT 1;");
    expect(await run(project, "waits")).toMatchObject({ waiting: 3 });
  }
  expect(project.warnings).toEqual([expect.stringMatching(/locked.*Close it/)]);
  await expectBoth(project, ["done", "waits"]);
});

test("a row is not lost while another process holds the mirror", async () => {
  using project = await begun();
  {
    using memory = await project.open();
    using holder = new Database(project.paths.mirror);
    holder.run("BEGIN IMMEDIATE");
    memory.add(sessionOf("waits"));
  }
  await expectBoth(project, ["done", "waits"]);
});

test("the wait for another zibby is bounded, and a killed one frees the lock", async () => {
  using project = new MemoryProject();
  using memory = await project.open({});
  const script = `import { takeLock } from "./lock"; globalThis.lock = await takeLock(process.argv[1], 0); console.log(); await Bun.sleep(60_000);`;
  writeFileSync(memory.paths.lock, "junk");
  await using holder = Bun.spawn([process.execPath, "-e", script, memory.paths.lock], { cwd: import.meta.dir });
  await holder.stdout.getReader().read();
  await expect(takeLock(memory.paths.lock, 100)).rejects.toThrow("Another zibby");
  holder.kill("SIGKILL");
  using _lock = await takeLock(memory.paths.lock, 30_000);
});

test.each([
  ["is deleted", (file) => rmSync(file), 0],
  ["is emptied", (file) => writeFileSync(file, ""), 0],
  ["is no database", (file) => writeFileSync(file, "junk".repeat(999)), 1],
  ["has a damaged table", damageSpend, 1],
])("nothing is lost, waiting rows included, when the mirror %s", async (_, damage, warnings) => {
  using project = await begun();
  {
    using memory = await project.open();
    memory.add(sessionOf("waits"));
  }
  damage(project.paths.mirror);
  const rows = await readMemory(project, (sqlite) => sqlite.query("SELECT * FROM spend ORDER BY id").all());
  expect(ids(rows)).toEqual(["done", "waits"]);
  await expectBoth(project, ["done", "waits"]);
  expect(project.warnings).toHaveLength(warnings);
  expect(existsSync(`${project.paths.mirror}.corrupt`)).toBe(warnings > 0);
});

function damageSpend(file) {
  const sqlite = new Database(file);
  const { rootpage } = sqlite.query("SELECT rootpage FROM sqlite_schema WHERE name = 'spend'").get();
  sqlite.run("PRAGMA wal_checkpoint(TRUNCATE)");
  sqlite.close();
  writeFileSync(file, readFileSync(file).fill(0xff, (rootpage - 1) * 4096, rootpage * 4096));
}

test("damage that is first met in a run's write or read is mended there, also for another open handle", async () => {
  using project = await begun();
  damageSpend(project.paths.mirror);
  using writer = await project.open();
  using reader = await project.open();
  writer.add(sessionOf("new"));
  expect(ids(await reader.read((db) => db.select().from(spend).orderBy(spend.id).all()))).toEqual(["done", "new"]);
  await expectBoth(project, ["done", "new"]);
  expect(project.warnings).toEqual([expect.stringContaining("damaged")]);
});

test("a repository that will not open costs a warning, and one that is moved away is rebuilt from the mirror", async () => {
  using project = await begun();
  writeFileSync(join(project.paths.repository, "noms/manifest"), "junk");
  expect(await run(project, "waits")).toMatchObject({ waiting: 3 });
  expect(project.warnings).toEqual([expect.stringMatching(/^Dolt failed.*move \.dolt away/)]);
  rmSync(project.paths.repository, { recursive: true });
  await expectBoth(project, ["done", "waits"]);
});

test("a report is refused rather than empty when there is neither a mirror nor Dolt", async () => {
  using project = await begun();
  project.deleteMirror();
  await expect(readMemory({ ...project, env: {} }, () => 1)).rejects.toThrow("Dolt is not on PATH");
});

test("a newer format is refused and left untouched, in either store", async () => {
  using project = await begun();
  await project.sql("INSERT INTO memory_format VALUES (99); CALL DOLT_COMMIT('-am', 'Upgrade');");
  const journal = readFileSync(journalPath(project.paths.folder));
  await expect(project.open()).rejects.toThrow("has format 99");
  expect(readFileSync(journalPath(project.paths.folder))).toEqual(journal);

  const sqlite = new Database(project.paths.mirror);
  sqlite.run("PRAGMA user_version = 98");
  sqlite.close();
  const mirror = readFileSync(project.paths.mirror);
  await expect(project.open()).rejects.toThrow("has format 98");
  await expect(readMemory(project, () => 1)).rejects.toThrow("has format 98");
  expect(readFileSync(project.paths.mirror)).toEqual(mirror);
});

test("someone else's Dolt repository is not written to", async () => {
  using project = await begun();
  await project.sql("DROP TABLE memory_format; CALL DOLT_COMMIT('-Am', 'Not zibby');");
  expect(await run(project, "waits")).toMatchObject({ waiting: 3 });
  expect(project.warnings).toEqual([expect.stringContaining("was not made by this zibby")]);
});
