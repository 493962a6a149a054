// spec_try and spec_save, as an MCP client meets them.
import { afterAll, expect, test } from "bun:test";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runZibby, tempProject } from "../../../tests/support/executable";
import { Toolbox } from "../../base/mcp/toolbox";
import { loadProject } from "../../base/project/project";
import { findBrowser } from "../../browser/locate";
import { Standalone } from "../../runner/tools/standalone";
import { browserTools } from "../../runner/tools/tools";
import { specTools } from "./spec-tools";
import { NotesApp, PASSWORD } from "./testing";

const app = new NotesApp();
const outside = tempProject();
const folder = tempProject({
  ".zibby.config.mjs": app.config({ variables: { NAME: "Ann" }, logins: { ann: { spec: "logins/ann.txt" } } }),
  ".env": `PASSWORD=${PASSWORD}`,
  "logins/ann.txt": 'Open /login\nType {{NAME}} into "Name"\nType {{PASSWORD}} into "Password"\nClick "Sign in"',
  "test-specs/phrases.txt": 'Phrase: I add {note}\nType {{note}} into "Title"\nClick "Add note"',
  "test-specs/mine.txt": "Open /",
});
const env = { ZIBBY_BROWSER: findBrowser({ env: process.env, headless: true }), CLOUD_KEY: "not for pages" };
const project = await loadProject(folder.path, env);
const standalone = new Standalone(project, { headless: true, output: () => ({ folder: outside.path, node: "n" }) });
const { tools, host, close } = specTools(project, standalone, { headless: true });
const toolbox = new Toolbox([...browserTools(host), ...tools], { patienceMs: 110_000 });
const call = async (name, args) => (await toolbox.call(name, args)).text;
const begin = (...lines) => call("spec_try", { lines, restart: true });
const add = (...lines) => call("spec_try", { lines });
const save = (path, title = "A note") => call("spec_save", { path, title });
const read = (path) => readFileSync(join(folder.path, path), "utf8");

afterAll(async () => {
  await close();
  await app[Symbol.asyncDispose]();
  for (const one of [folder, outside]) one[Symbol.dispose]();
});

test("the lines that held are saved, with logins, phrases and variables, and pass in a run", async () => {
  expect(await save("test-specs/early.txt")).toContain("No line has held yet");
  expect(
    await call("spec_try", { lines: ["Open /", 'Verify "Signed in as {{NAME}}" is shown'], login: "ann" }),
  ).toContain("The test has 2 lines that held.");
  const miss = await add('Click "Applaud"', "Reload the page");
  expect(miss).toContain('failed: Click "Applaud"');
  expect(miss).toContain("The line after it did not run.");
  expect(miss).toContain('This would run: Click "');
  expect(miss).toMatch(/Names on the page: field "Title", list "Priority", button "Add note"/);
  expect(await add('Click "Like"')).toContain('→ button "Like"');
  // Its earlier value is read on a copy, since nobody knew of this line when the click was made.
  expect(await add('Verify "Likes" has increased by 1')).toStartWith("passed");
  expect(await add('I add "Beans {{unique}}"', 'Verify "Beans {{unique}}" is shown')).not.toContain("held before");
  expect(await add('Verify the heading "Notes" is shown')).toContain("held before the last action too");
  expect(await call("browser_snapshot", {})).toContain("Signed in as Ann");

  expect(await save("test-specs/notes/add.txt", 'Add a "note"')).toStartWith("Saved");
  expect(read("test-specs/notes/add.txt")).toBe(`Test: Add a "note"
Tags: @login:ann

1. Open /
2. Verify "Signed in as {{NAME}}" is shown
3. Click "Like"
4. Verify "Likes" has increased by 1
5. I add "Beans {{unique}}"
6. Verify "Beans {{unique}}" is shown
7. Verify the heading "Notes" is shown
`);
  expect(app.notes).toHaveLength(1);
  expect(existsSync(join(folder.path, ".zibby/recordings"))).toBe(false);
  const run = await runZibby(["test", "test-specs/notes/add.txt", "--agent=none", "--video=off", "--trace=off"], {
    cwd: folder.path,
  });
  expect(run.exit, run.stdout + run.stderr).toBe(0);
});

test("nothing is saved outside the project, or over a file of the user's", async () => {
  await begin("Open /", 'Repeat 2 times:\nClick "Like"', 'Verify "Likes: 2" is shown');
  symlinkSync(outside.path, join(folder.path, "linked"));
  symlinkSync(join(outside.path, "none.txt"), join(folder.path, "dangling.txt"));
  for (const path of ["../a.txt", join(outside.path, "a.txt"), "linked/new/a.txt", "dangling.txt", ".github/a.md"])
    expect(await save(path)).toContain("outside the project");
  for (const path of ["a.ts", "test-specs/phrases.txt"]) expect(await save(path)).toContain("not the name of a spec");
  expect(await save("test-specs/mine.txt")).toContain("is the user's");
  expect(read("test-specs/mine.txt")).toBe("Open /");
  expect(await save("test-specs/own.md", 'Likes\nClick "Forget"')).toStartWith("Saved");
  expect(read("test-specs/own.md")).toStartWith('# Likes Click "Forget"\n');
  expect(await save("test-specs/own.md")).toStartWith("Saved");
  writeFileSync(join(folder.path, "test-specs/own.md"), "Edited");
  expect(await save("test-specs/own.md")).toContain("is the user's");
});

test("lines that held only on a page worked by hand are not saved", async () => {
  await begin("Open /");
  await call("browser_click", { target: 'button "More"' });
  expect(await add('Verify "Nothing more" is shown')).toStartWith("passed");
  expect(await save("test-specs/by-hand.txt")).toContain("one did not hold there");
  expect(existsSync(join(folder.path, "test-specs/by-hand.txt"))).toBe(false);
});

test("a line cannot reach this machine's files or environment, and no reply holds a secret", async () => {
  expect(await begin("Open /login", 'Type {{PASSWORD}} into "Name"')).not.toContain(PASSWORD);
  for (const name of ["{{CLOUD_KEY}}", "{{ env.CLOUD_KEY }}", `$\{CLOUD_KEY}`])
    expect(await add(`Type ${name} into "Name"`)).toContain("not one of the project's variables");
  expect(await call("browser_type", { target: 'textbox "Name"', text: "{{CLOUD_KEY}}" })).toStartWith("Error");
  expect(await add(`Open file://${folder.path}/.env`)).toContain("file: addresses cannot be opened");
  expect(await add('Upload ".env" to "Name"')).toContain("that are not hidden");
  writeFileSync(join(outside.path, "private.txt"), "Private words");
  expect(await add(`Include ${join(outside.path, "private.txt")}`)).toContain("hidden or outside the project");
  expect(await add('Type {{UNSET}} into "Name"')).toContain("{{UNSET}} is not set");
});

test("a check after a reload is weighed against the deed before the reload", async () => {
  const lines = ["Open /", 'I add "Peas {{unique}}"', "Reload the page", 'Verify "Peas {{unique}}" is shown'];
  const reply = await call("spec_try", { lines, login: "ann" });
  expect(reply).toContain("The test has 4 lines that held.");
  expect(reply).not.toContain("held before");
  expect(await add('Verify the heading "Notes" is shown')).toContain("held before");
});
