// Memory's commands under a signal, and where they cannot write.

import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { copyFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { $ } from "bun";
import { explain } from "../../../src/base/errors";
import { printed } from "../../../src/hub/testing";
import { DoltError } from "../../../src/memory/dolt/faults";
import { MemoryProject, sessionOf } from "../../../src/memory/testing";
import { doltPath } from "../../support/dolt";
import { EXECUTABLE, runZibby, spawnZibby } from "../../support/executable";
import { AS_PLAIN_USER } from "../../support/plain-user";

async function withOneSession() {
  const project = new MemoryProject();
  using memory = await project.open();
  memory.add(sessionOf("one", { item: "3fa94c01be" }));
  await memory.commit("One");
  return project;
}

test("a signal during the run's commit exits with 130", async () => {
  using project = await withOneSession();
  await using site = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("Hello") });
  const [dolt, begun, go] = ["dolt", "begun", "go"].map((name) => join(project.env.PATH, name));
  rmSync(dolt);
  const held = `#!/bin/sh\n: > '${begun}'\nuntil [ -e '${go}' ]; do /bin/sleep 0.05; done\nexec '${doltPath()}' "$@"\n`;
  writeFileSync(dolt, held, { mode: 0o755 });
  const args = ["test", `Open ${site.url}`, "--agent", "none", "--json"];
  await using child = spawnZibby(args, { cwd: project.root, env: project.env });
  await printed(child.stdout, /"status": "passed"/);
  while (!existsSync(begun) && child.exitCode === null) await Bun.sleep(20);
  child.kill("SIGINT");
  writeFileSync(go, "");
  expect(await child.exited).toBe(130);
});

test("a read-only project's memory can be read, and a write to it names the cause", async () => {
  using project = await withOneSession();
  const top = dirname(project.root);
  const own = join(top, "zibby");
  copyFileSync(EXECUTABLE, own);
  await $`chmod -R a+rX ${top} && chmod -R a-w ${project.root}`;
  await using _ = { [Symbol.asyncDispose]: () => $`chmod -R u+w ${top}`.quiet() };
  const [program, ...prefix] = [...AS_PLAIN_USER, own];
  const options = { cwd: project.root, env: { PATH: project.env.PATH, HOME: top }, executable: Bun.which(program) };
  const memory = (...args) => runZibby([...prefix, "memory", ...args, "--json"], options);

  const cost = await memory("cost");
  expect([cost.stderr, JSON.parse(cost.stdout).total?.tests]).toEqual(["", 1]);
  expect(await memory("stats")).toMatchObject({ exit: 0 });
  const [{ id }] = JSON.parse((await memory("list")).stdout).entries;
  const write = await memory("forget", id, "--offline");
  expect([write.exit, write.stderr]).toEqual([3, expect.stringContaining("read-only")]);
  expect(write.stderr).not.toContain("fault in zibby");
});

test.each([
  ["PRAGMA max_page_count = 1", "The disk is full."],
  ["PRAGMA query_only = ON", "The database is read-only."],
])("a database that takes nothing after %s is no fault in zibby", async (limit, message) => {
  using database = new Database(":memory:");
  const error = await Promise.try(() => database.run(`${limit}; CREATE TABLE t (a)`)).catch(explain);
  expect([error.message, error.hint]).toEqual([message, expect.not.stringContaining("fault in zibby")]);
});

test("Dolt on a full disk is not taken for a damaged repository", () => {
  expect(new DoltError("write .dolt/noms/manifest: no space left on device").hint).toContain("the disk has room");
});
