import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { reportedTest } from "../../src/suite/reports/testing";
import { runZibby, tempProject } from "../support/executable";

function shard(index, changes = {}) {
  const tests = [reportedTest(`test ${index}`, { status: changes.status ?? "passed", sessionPath: "/kept" })];
  return JSON.stringify({ status: "passed", runId: "github-7-1", shard: { index, total: 2 }, tests, ...changes });
}

async function merge(files, ...args) {
  using project = tempProject(files);
  return await runZibby(["merge-reports", ...(args.length ? args : ["."])], { cwd: project.path });
}

test("writes every format, keeps stdout for --json, and can be run again", async () => {
  using project = tempProject({
    "in/a/report.json": shard(2, { status: "undecided", runId: "github-7-2" }),
    "in/b/report.json": shard(1),
    "in/b/session.json": '{ "runId": "x" }',
    "summary.md": "Earlier\n",
  });
  const args = ["merge-reports", "in", "--json", "--github", "--junit", "out/junit.xml", "--report", "in/all.json"];
  const options = {
    cwd: project.path,
    env: { GITHUB_STEP_SUMMARY: "summary.md", GITHUB_WORKSPACE: join(project.path, "..") },
  };
  const read = (name) => Bun.file(join(project.path, name)).text();
  await runZibby(args, options);
  const { exit, stdout, stderr } = await runZibby(args, options);
  expect(exit).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({
    status: "undecided",
    tests: [{ id: "test 1", sessionPath: "/kept" }, { id: "test 2" }],
  });
  expect(await read("in/all.json")).toBe(stdout);
  expect(stderr).toMatch(/^::error file=zibby-test-\w+\/specs\/a.txt,line=1,title=undecided%3A test 2::/);
  expect(await read("out/junit.xml")).toContain('tests="2" failures="0" errors="1"');
  expect(await read("summary.md")).toStartWith("Earlier\n## zibby: undecided");
  expect(readdirSync(join(project.path, "out"))).toEqual(["junit.xml"]);
});

test.each([
  [0, "2 tests: 2 passed", shard(2)],
  [0, "1 test: 1 passed", shard(2, { tests: [] })],
  [0, "1 failed (quarantined)", shard(2, { tests: [reportedTest("q", { status: "failed", quarantined: true })] })],
  [1, "failed: test 2", shard(2, { status: "failed" })],
  [1, "failed: odd", shard(2, { tests: [reportedTest("odd", { status: "failed" })] })],
  [1, "--strict", shard(2, { status: "failed", tests: [reportedTest("warned")] })],
  [3, "was interrupted", shard(2, { interrupted: true })],
  [3, "afterAll broke", shard(2, { status: "error", tests: [], failure: { reason: "afterAll broke." } })],
  [3, "Shard 2/2 is missing", "{}"],
  [3, "A shard is repeated", shard(1)],
  [3, "not of the same run", shard(2, { runId: "github-8-1" })],
  [3, "not of the same run", shard(2, { shard: { index: 2, total: 3 } })],
  [3, "covers the whole run", shard(2, { shard: undefined })],
  [3, '"test 1" is in both', shard(2, { tests: [reportedTest("test 1")] })],
  [3, "2.json cannot be read as JSON", shard(2).slice(0, 50)],
  [3, "damaged at tests.0.status", shard(2, { tests: [reportedTest("odd", { status: "fine" })] })],
  [3, "did not run: No browser.", JSON.stringify({ status: "error", error: { message: "No browser." } })],
])("exits %d and says: %s", async (code, words, second) => {
  const { exit, stdout, stderr } = await merge({ "1.json": shard(1), "2.json": second });
  expect(stdout + stderr).toContain(words);
  expect(exit).toBe(code);
});

test("a merge that lacks a shard does not pass when merged again", async () => {
  const { stdout } = await merge({ "1.json": shard(1) }, "1.json", "--json");
  expect(await merge({ "all.json": stdout })).toMatchObject({
    exit: 3,
    stdout: expect.stringContaining("2/2 is missing"),
  });
});

test.each([
  ["There is no report", ["empty"]],
  ["gone does not exist", ["gone"]],
  ["other.json is not a report", ["other.json"]],
  ["The report empty could not be written", ["1.json", "--junit", "empty"]],
])("refuses: %s", async (words, args) => {
  const outcome = await merge({ "empty/a.txt": "", "other.json": "[]", "1.json": shard(1) }, ...args);
  expect(outcome).toMatchObject({ exit: 3, stderr: expect.stringContaining(words) });
});

test("merges what real shards wrote, and knows a shard of another run", async () => {
  await using app = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("Welcome") });
  const spec = (text) => `Go to ${app.url} and verify "${text}" is shown`;
  using project = tempProject({ "test-specs/a.txt": spec("Welcome"), "test-specs/b.txt": spec("Welcome") });
  const zibby = (...args) => runZibby(args, { cwd: project.path });
  const quick = ["test", "--agent", "none", "--video", "off", "--trace", "off"];
  const runShard = (index, id) =>
    zibby(...quick, "--shard", `${index}/3`, "--run-id", id, "--report", `out/${index}.json`);
  await Promise.all([1, 2, 3].map((index) => runShard(index, "night")));
  expect(await zibby("merge-reports", "out")).toMatchObject({
    exit: 0,
    stderr: "",
    stdout: expect.stringContaining("2 tests: 2 passed"),
  });
  await runShard(3, "day");
  expect(await zibby("merge-reports", "out")).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining("not of the same run"),
  });
});
