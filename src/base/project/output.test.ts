import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import { tempProject } from "../../../tests/support/executable";
import { markRunning } from "../../sessions/prune";
import { Session } from "../../sessions/session";
import { rememberFailures } from "../../suite/last-failed";
import { loadProject } from "./project";

const OLD_TRACE = "sessions/1700000000000_abcd/execute_live/browser-trace/trace.zip";
const inNotes = { ".zibby.config.mjs": 'export default { paths: { output: "notes" } };' };

const writers = {
  "a run": (project) => {
    markRunning(project, Date.now());
    Session.create(project).writeText("title.txt", "Sign in");
  },
  "a session": (project) => Session.create(project).writeText("title.txt", "Sign in"),
  "the list of failures": (project) => rememberFailures(project, [{ id: "a.txt", spec: "a.txt", status: "failed" }]),
};

async function untracked(folder, write = writers["a run"]) {
  await write(await loadProject(folder.path, {}));
  const text = await $`git init -q && git ls-files --others --exclude-standard`.cwd(folder.path).text();
  return text.trim().split("\n");
}

test.each(Object.keys(writers))("output is kept from git when %s makes the folder", async (first) => {
  using folder = tempProject({ "spec.txt": "Open /" });
  expect(await untracked(folder, writers[first])).toEqual(["spec.txt"]);
});

test("an output folder that was left with no .gitignore gets one", async () => {
  using folder = tempProject({ "spec.txt": "Open /", [`.zibby/output/${OLD_TRACE}`]: "" });
  expect(await untracked(folder)).toEqual(["spec.txt"]);
});

test("in a folder of the user's own, git sees their files and none of zibby's", async () => {
  const own = ["cases/login.txt", "mine.txt", "report/q1.md", "running/plan.txt", "sessions/monday.md"];
  using folder = tempProject({
    ...inNotes,
    ...Object.fromEntries([...own, OLD_TRACE].map((name) => [`notes/${name}`, "Mine"])),
  });
  expect(await untracked(folder)).toEqual([".zibby.config.mjs", ...[".gitignore", ...own].map((n) => `notes/${n}`)]);
});

test("the user's own .gitignore keeps its rules, and is added to once", async () => {
  using folder = tempProject({ ...inNotes, "notes/.gitignore": "*.bak", "notes/a.bak": "" });
  const read = () => readFileSync(join(folder.path, "notes/.gitignore"), "utf8");
  expect(await untracked(folder)).toEqual([".zibby.config.mjs", "notes/.gitignore"]);
  const once = read();
  await untracked(folder);
  expect(read()).toBe(once);
});
