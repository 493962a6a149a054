import { afterAll, beforeAll, expect, test } from "bun:test";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { Clone } from "../../../src/memory/reports/testing";
import { runZibby, tempProject } from "../../support/executable";

const site = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: () =>
    new Response("<h1>Shop</h1><button>Buy</button><button>Help</button>", {
      headers: { "content-type": "text/html" },
    }),
});
const ci = tempProject({
  ".zibby.config.mjs": `export default { baseUrl: "${site.url.origin}", timeouts: { step: 1500 } };`,
  "test-specs/buy.txt": 'Go to /\nClick "Buy"\nVerify "Shop" is shown',
  "test-specs/help.txt": 'Go to /\nClick "Help"\nVerify "Answers" is shown',
});
const output = join(ci.path, ".zibby/output");
let [passed, failed] = [];

beforeAll(async () => {
  const { stdout } = await runZibby(["test", "--agent", "none", "--video", "off", "--trace", "off", "--json"], {
    cwd: ci.path,
  });
  [passed, failed] = JSON.parse(stdout).tests;
  expect([passed.status, failed.status]).toEqual(["passed", "failed"]);
});

afterAll(() => {
  site.stop();
  ci[Symbol.dispose]();
});

function zipOf(folder, extra = {}) {
  const names = [...new Bun.Glob("**").scanSync({ cwd: folder, dot: true })];
  return zipSync({ ...Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))])), ...extra });
}

test("init takes in the sessions on disk as one commit, and what a failing test learned stays local", async () => {
  using project = new Clone();
  cpSync(output, join(project.root, ".zibby/output"), { recursive: true });
  const { commit, ...first } = await project.json("init");
  expect(first).toMatchObject({ created: true, imported: 2, known: 0, skipped: [], waiting: 0 });
  expect(await project.json("init")).toMatchObject({ created: false, imported: 0, known: 2, commit: null });

  const stats = await project.json("stats");
  expect(stats).toMatchObject({ lastCommit: { hash: commit, message: "Import 2 sessions" }, waiting: { rows: 0 } });
  expect(stats.rows).toMatchObject({ test_runs: 2, spend: 2, selector_history: 2 });
  expect(stats.specs).toMatchObject([
    { spec: "test-specs/buy.txt", runs: 1, passed: 1, lastStatus: "passed" },
    { spec: "test-specs/help.txt", runs: 1, passed: 0, lastStatus: "failed" },
  ]);
  expect(await project.sql("SELECT target FROM selector_history;")).toEqual([{ target: '"Buy"' }]);
  expect((await project.json("list", "help", "--kind", "selector")).entries).toMatchObject([{ local: true }]);
});

test("a session counts once, from a folder, an output folder or a zip, and after compact", async () => {
  using project = new Clone();
  writeFileSync(join(project.root, "ci.zip"), zipOf(join(ci.path, ".zibby")));
  expect(await project.json("import", passed.sessionPath, passed.sessionPath)).toMatchObject({ imported: 1, known: 1 });
  expect(await project.json("import", "ci.zip")).toMatchObject({ imported: 1, known: 1, skipped: [] });
  const cost = await project.json("cost");
  expect(cost.total.tests).toBe(2);

  expect(await project.json("compact", "--max-age", "0d")).toMatchObject({ deleted: { test_runs: 2 }, squashed: true });
  expect(await project.json("import", output)).toMatchObject({ imported: 0, known: 2 });
  expect(await project.json("cost")).toEqual(cost);
  expect((await project.json("stats")).rows.test_runs).toBe(0);
  expect(readdirSync(project.env.TMPDIR).filter((name) => name.startsWith("zibby-"))).toEqual([]);
});

test("damaged, unfinished and newer sessions are named, and the rest wait for Dolt", async () => {
  using project = new Clone();
  project.env.PATH = "";
  const copy = (name) => {
    const folder = join(project.root, "artifact", name);
    cpSync(failed.sessionPath, folder, { recursive: true });
    return folder;
  };
  writeFileSync(join(copy("damaged"), "execute_live/result.json"), '{"status": "pa');
  writeFileSync(join(copy("newer"), "session.json"), '{"formatVersion": 99}');
  const unfinished = copy("unfinished");
  for (const name of ["execute_live", "outcome.json"]) rmSync(join(unfinished, name), { recursive: true });
  mkdirSync(join(project.root, "artifact/1768974629717_k3f9"));
  expect(await project.run("import", "artifact")).toMatchObject({
    exit: 3,
    stdout: expect.stringContaining("Skipped 4."),
  });
  expect(existsSync(project.paths.folder)).toBe(false);

  copy("whole");
  writeFileSync(
    join(project.root, "ci.zip"),
    zipOf(join(project.root, "artifact"), { "../../outside.json": new Uint8Array(1) }),
  );
  const { exit, stdout, stderr } = await project.run("import", "ci.zip");
  expect(exit).toBe(0);
  expect(stdout.trim().split("\n")).toEqual([
    "Skipped: ci.zip/damaged/execute_live/result.json is damaged.",
    expect.stringContaining("ci.zip/newer has format 99"),
    expect.stringContaining("ci.zip/unfinished did not finish"),
    "Took in 1 session. Skipped 3. Waiting for a commit: 2 rows.",
  ]);
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining("Dolt is not on PATH")]);
  expect(readdirSync(project.env.TMPDIR)).not.toContain("outside.json");
  expect((await project.json("stats")).waiting).toMatchObject({ rows: 2, reason: expect.stringContaining("Dolt") });
});

test.each([
  ["missing", "missing does not exist."],
  ["notes.txt", "notes.txt is neither a folder nor a zip."],
  ["cut.zip", "cut.zip cannot be read as a zip"],
  [".", "There is no session in"],
])("importing %s is refused, and starts no memory", async (place, message) => {
  using project = tempProject({ "notes.txt": "", "cut.zip": zipOf(output).slice(0, 300) });
  const outcome = await runZibby(["memory", "import", place], { cwd: project.path });
  expect(outcome).toMatchObject({ exit: 3, stderr: expect.stringContaining(message) });
  expect(existsSync(join(project.path, ".zibby"))).toBe(false);
});
