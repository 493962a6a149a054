// No command replaces or deletes a file of the user's.
import { expect, test } from "bun:test";
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runZibby, tempProject } from "../support/executable";

function projectOf(files) {
  const folder = tempProject(files);
  const at = (name) => join(folder.path, name);
  const zibby = (line) => runZibby(line.split(" "), { cwd: folder.path });
  const refuses = async (line, name) => {
    const before = readFileSync(at(name), "utf8");
    const { exit, stderr } = await zibby(line);
    expect([exit, stderr, readFileSync(at(name), "utf8")]).toEqual([3, expect.stringContaining(name), before]);
  };
  return { ...folder, at, zibby, refuses };
}

// A test with an unset variable gets a session and a verdict, with no browser.
const UNSET = { "a.txt": "Open {{NOWHERE}}", "b.txt": "Open {{NOWHERE}}" };
const TEST = "test --agent none";

test.each(["--report", "--junit"])("%s replaces an earlier report or an empty file, and nothing else", async (flag) => {
  using project = projectOf({ ...UNSET, "package.json": "{}", "jest.xml": '<testsuites name="jest"/>', out: "" });
  const { at, zibby, refuses } = project;
  for (const name of ["a.txt", "package.json", "jest.xml"]) await refuses(`${TEST} ${flag} ${name} b.txt`, name);
  // It stopped before any test ran.
  expect(existsSync(at(".zibby/output/sessions"))).toBe(false);
  await zibby(`${TEST} ${flag} out a.txt`);
  await zibby(`${TEST} ${flag} out b.txt`);
  expect(readFileSync(at("out"), "utf8")).toContain("b.txt");
  await zibby(`${TEST} --report run.json b.txt`);
  await refuses(`merge-reports ${flag} a.txt run.json`, "a.txt");
});

test("--report and --junit cannot share a file", async () => {
  using project = projectOf(UNSET);
  expect((await project.zibby(`${TEST} --report out --junit ./out a.txt`)).stderr).toContain("both name out");
});

test("the list of failures does not replace a file of that name", async () => {
  using project = projectOf({
    ...UNSET,
    ".zibby.config.mjs": 'export default { paths: { output: "out" } };',
    "out/last-failed.json": '["mine"]',
  });
  await project.zibby(`${TEST} a.txt`);
  expect(readFileSync(project.at("out/last-failed.json"), "utf8")).toBe('["mine"]');
  await project.refuses(`${TEST} --last-failed`, "out/last-failed.json");
});

test("report leaves what the user has put into an earlier report's folder", async () => {
  using project = projectOf(UNSET);
  const { at, zibby, refuses } = project;
  await zibby(`${TEST} a.txt`);
  await zibby("report --out site");
  writeFileSync(at("site/api/guide.md"), "Mine");
  expect([(await zibby("report --out site")).exit, existsSync(at("site/api/guide.md"))]).toEqual([0, true]);
  writeFileSync(at("site/index.html"), "Mine");
  await refuses("report --out site", "site/index.html");
});

test("agent types renews its own declarations, and keeps the user's files and edits", async () => {
  using project = projectOf({ ".zibby/types/zibby/api/core.d.ts": "// Of an earlier zibby" });
  const { at, zibby, refuses } = project;
  expect((await zibby("agent types")).exit).toBe(0);
  expect(readFileSync(at(".zibby/types/zibby/api/core.d.ts"), "utf8")).toContain("export");
  writeFileSync(at(".zibby/types/zibby/mine.d.ts"), "// Mine");
  expect([(await zibby("agent types")).exit, existsSync(at(".zibby/types/zibby/mine.d.ts"))]).toEqual([0, true]);
  appendFileSync(at(".zibby/types/tsconfig.json"), "// Mine");
  await refuses("agent types", ".zibby/types/tsconfig.json");
});

test("logins clear deletes only logins", async () => {
  using project = projectOf({ ".zibby/logins/admin.0123456789ab.json": "{", ".zibby/logins/admin.state.json": "{}" });
  await project.zibby("logins clear");
  const left = ["admin.0123456789ab.json", "admin.state.json"].map((name) => project.at(`.zibby/logins/${name}`));
  expect(left.map(existsSync)).toEqual([false, true]);
});

test("export renews what it wrote, stops at an edit, and follows a renamed spec as prune does", async () => {
  await using server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => new Response('<label>CV <input type="file"></label>', { headers: { "content-type": "text/html" } }),
  });
  const config = (width) =>
    `export default { baseUrl: "${server.url.origin}", viewport: { width: ${width}, height: 600 } };`;
  using project = projectOf({
    ".zibby.config.mjs": config(800),
    "test-specs/cv.txt": 'Open /\nUpload "files/cv.pdf" to "CV"',
    "files/cv.pdf": "First",
  });
  const { at, zibby, refuses } = project;
  const script = "e2e/tests/test-specs/cv.txt.spec.js";
  expect((await zibby(`${TEST} --video off --trace off`)).exit).toBe(0);
  await zibby("export --out e2e");

  // Git may change the line ends.
  writeFileSync(at(script), readFileSync(at(script), "utf8").replaceAll("\n", "\r\n"));
  writeFileSync(at(".zibby.config.mjs"), config(1234));
  writeFileSync(at("files/cv.pdf"), "Second");
  expect((await zibby("export --out e2e")).exit).toBe(0);
  expect(readFileSync(at(script), "utf8")).toContain("1234");
  expect(readFileSync(at("e2e/files/cv.pdf"), "utf8")).toBe("Second");

  for (const name of [script, "e2e/files/cv.pdf"]) {
    appendFileSync(at(name), "// Mine");
    await refuses("export --out e2e", name);
    rmSync(at(name));
  }

  mkdirSync(at("test-specs/jobs"));
  renameSync(at("test-specs/cv.txt"), at("test-specs/jobs/apply.txt"));
  expect((await zibby("export --out e2e")).stdout).toContain("jobs/apply.txt.spec.js");
  const recordings = ["cv.txt.json", "jobs/apply.txt.json"].map((name) => at(`.zibby/recordings/test-specs/${name}`));
  expect((await zibby("recordings prune --dry-run")).stdout).toStartWith("Would move");
  expect(recordings.map(existsSync)).toEqual([true, false]);
  await zibby("recordings prune");
  expect(recordings.map(existsSync)).toEqual([false, true]);
});

test("prune moves the recording of a renamed test file", async () => {
  using project = projectOf({
    "tests/new.ts": `import { test } from "@zibby/testing";
      export default test("buy", { steps: ['Click "Buy"'] });`,
    ".zibby/recordings/tests/old.ts.buy.json": JSON.stringify({
      formatVersion: 1,
      test: "tests/old.ts#buy",
      spec: "tests/old.ts",
      lines: [],
    }),
  });
  await project.zibby("recordings prune");
  expect(existsSync(project.at(".zibby/recordings/tests/new.ts.buy.json"))).toBe(true);
});
