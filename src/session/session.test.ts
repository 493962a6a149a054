import { expect, test } from "bun:test";
import { $ } from "bun";
import { loadProject } from "../project/project";
import { tempProject } from "../testing/executable";
import { Session } from "./session";

async function untrackedAfterSession(files) {
  using folder = tempProject(files);
  Session.create(await loadProject(folder.path, {})).writeText("title.txt", "Sign in");
  return await $`git init -q && git ls-files --others --exclude-standard`.cwd(folder.path).text();
}

test("sessions are kept from git in a project that was never set up", async () => {
  expect(await untrackedAfterSession({ "spec.txt": "Open /" })).toBe("spec.txt\n");
});

test("an output folder of the user's own is not hidden from git", async () => {
  const files = { ".zibby.config.mjs": 'export default { paths: { output: "notes" } };', "notes/mine.txt": "Mine" };
  expect(await untrackedAfterSession(files)).toContain("notes/mine.txt");
});
