// `zibby write`, through the real editor in a real browser.
import { afterAll, expect, test } from "bun:test";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { sharedBrowser } from "../../../tests/support/browser";
import { runZibby, tempProject } from "../../../tests/support/executable";
import { descendantsOf } from "../../../tests/support/processes";
import { HOSTILE, NotesApp } from "../../suite/live-draft/testing";
import { EditorTab, launchEditor, see } from "./testing";

const app = new NotesApp();
const browser = await sharedBrowser().get();
afterAll(() => app[Symbol.asyncDispose]());

function projectWith(files = {}) {
  const project = tempProject({ ".zibby.config.mjs": app.config(), ...files });
  const at = (name) => join(project.path, name);
  return { ...project, at, cwd: project.path, read: (name) => readFileSync(at(name), "utf8") };
}

async function seriousViolations({ page }) {
  await page.evaluate(axe.source);
  const found = [];
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await see(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    for (const { id, impact, nodes } of violations)
      if (/serious|critical/.test(impact)) found.push(`${colorScheme}: ${id} at ${nodes[0].target}`);
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${Date.now()}-${colorScheme}.png` });
  }
  return found;
}

test("a spec is written, mended and saved by keyboard alone, and only a run records it", async () => {
  using project = projectWith({
    "test-specs/phrases.txt": 'Phrase: I add {note}\nType {{note}} into "Title"\nClick "Add note"',
  });
  await using editor = await launchEditor([], project);
  await using tab = await EditorTab.open(browser, editor.url);
  const { page } = tab;
  const { keyboard } = page;
  const offered = (name) => see(page.getByRole("option").first()).toHaveText(name);
  await tab.shows("Open /", "passed");

  await keyboard.type("type tit");
  await offered('Type "" into "Title"');
  expect(await seriousViolations(tab)).toEqual([]);
  await keyboard.press("Tab");
  await tab.enter("Beans");
  await tab.shows('Type "Beans" into "Title"', "passed");
  await see(tab.row('"Beans"').locator(".meant")).toContainText('textbox "Title"');
  await see(page.locator(".meant-box")).toBeVisible();

  await tab.enter('Click "Add a note"');
  await tab.shows('Click "Add a note"', "failed");
  await see(tab.button(/Use\s*Click "Add note"/)).toBeVisible();
  expect(await seriousViolations(tab)).toEqual([]);
  await keyboard.press("Alt+Enter");
  await tab.shows('Click "Add note"', "passed");
  // A line that has run is not run again by the Enter that opens the next.
  await keyboard.press("Enter");
  await keyboard.type("I ad");
  await offered("I add {note}");
  await keyboard.press("Tab");
  await tab.enter("Peas");
  await tab.shows('I add "Peas"', "passed");
  expect(app.notes).toEqual(["Beans (Low)", "Peas (Low)"]);

  await keyboard.type('Verify "<img');
  await offered(/onerror/);
  await keyboard.press("Tab");
  await tab.enter(" is shown");
  await tab.shows("onerror", "passed");
  expect(await page.locator("main img[src=x]").count()).toBe(0);

  // Tab leaves the text for the page, which takes the keys only after Enter, and gives them back.
  await keyboard.press("Tab");
  await see(tab.screen).toBeFocused();
  for (const key of ["Enter", "Tab", "K", "Enter", "Shift+Escape"]) await keyboard.press(key);
  await see(tab.text).toBeFocused();
  await see.poll(() => app.notes).toContain("K (Low)");

  await keyboard.press("ControlOrMeta+s");
  await see(page.getByLabel("Save as")).toBeFocused();
  await tab.enter("notes");
  await see(page.getByRole("heading", { name: "test-specs/notes.txt" })).toBeVisible();
  expect(project.read("test-specs/notes.txt")).toBe(`Test: Untitled

Open /
Type "Beans" into "Title"
Click "Add note"
I add "Peas"
Verify "${HOSTILE.replaceAll('"', '\\"').replace("{{", "\\{{")}" is shown
`);
  expect(existsSync(project.at(".zibby/recordings"))).toBe(false);
  const run = await runZibby(["test", "test-specs/notes.txt", "--agent=none", "--video=off", "--trace=off"], project);
  expect(run.exit, run.stdout + run.stderr).toBe(0);
  expect(existsSync(project.at(".zibby/recordings"))).toBe(true);
});

test("a spec is run, mended and saved by mouse, and the rest of its file stays as it was", async () => {
  const spec = (name) =>
    `\ufeff# Notes\r\n\r\n## Test: Another\r\n\r\n1. Open /login\n\r\n## Test: Likes\r\n\r\n1. Open /\r\n2. Click "${name}"\r\n3. Verify "Likes: 1" is shown\r\n`;
  using project = projectWith({ "likes.md": spec("Lik") });
  await using editor = await launchEditor(["likes.md"], project);
  await using tab = await EditorTab.open(browser, editor.url);
  const { page } = tab;
  await tab.button("Run from the top").click();
  await tab.shows('Click "Lik"', "failed");
  await tab.button(/Use\s*Click "Like"/).click();
  await tab.shows('Click "Like"', "passed");
  await page.locator(".run-to").last().click();
  await tab.shows("Likes: 1", "passed");
  await see(tab.row("Open /login")).not.toHaveAttribute("data-status");
  await tab.button("Save").click();
  await see(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(project.read("likes.md")).toBe(spec("Like"));
  await tab.button("Run from the top").click();
  await see(page.getByText("Every line passed in a clean browser.")).toBeVisible();

  // The browser draws lists and dialogs outside the page, so the editor draws them.
  await see(tab.screen).toHaveAttribute("data-drawn");
  await tab.clickPage(...NotesApp.AT.title);
  await page.keyboard.type("Kale");
  await tab.clickPage(...NotesApp.AT.priority);
  await page.getByRole("option", { name: "High" }).click();
  await tab.clickPage(...NotesApp.AT.forget);
  await see(page.getByText("Forget the likes?")).toBeVisible();
  expect(await seriousViolations(tab)).toEqual([]);
  await tab.button("OK").click();
  await tab.clickPage(...NotesApp.AT.add);
  await see.poll(() => app.notes).toContain("Kale (High)");

  await tab.row("Open /login").click();
  await tab.button("Run to the cursor").click();
  await see(page.locator(".address")).toContainText("/login");
  await see(tab.row("Likes: 1")).not.toHaveAttribute("data-status");
});

test("unsaved lines outlive the tab, the browser and zibby, and a change on disk is never overwritten", async () => {
  using project = projectWith({ "a.txt": "Test: A\n\nOpen /\n" });
  {
    await using editor = await launchEditor(["a.txt"], project);
    await using tab = await EditorTab.open(browser, editor.url);
    await tab.enter('Click "Like"');
    await tab.shows('Click "Like"', "passed");
    for (const pid of descendantsOf(editor.child.pid))
      await Promise.try(() => process.kill(pid, "SIGKILL")).catch(() => {});
    await see(tab.page.getByText("No page is open")).toBeVisible();
    await tab.enter('Verify "Likes: 1" is shown');
    await tab.shows("Likes: 1", "passed");
    editor.child.kill("SIGKILL");
    await see(tab.page.getByRole("alert")).toContainText("does not answer");
  }
  writeFileSync(project.at("a.txt"), "Test: B\n\nOpen /\n");
  await using editor = await launchEditor(["a.txt"], project);
  await using tab = await EditorTab.open(browser, editor.url);
  await tab.button("Save").click();
  await see.poll(() => project.read("a.txt")).toBe('Test: B\n\nOpen /\nClick "Like"\nVerify "Likes: 1" is shown\n');

  await tab.row("Test: B").click();
  await tab.page.keyboard.type(" of mine");
  await see(tab.page.getByText("Unsaved", { exact: true })).toBeVisible();
  writeFileSync(project.at("a.txt"), "Test: Theirs\n\nOpen /\n");
  await tab.button("Save").click();
  await see(tab.page.getByText("a.txt was changed on disk, and was left as it is.")).toBeVisible();
  await tab.button("Save mine under another name").click();
  await tab.enter("b");
  await see.poll(() => existsSync(project.at("b.txt")) && project.read("b.txt")).toContain("Test: B of mine");
  expect(project.read("a.txt")).toBe("Test: Theirs\n\nOpen /\n");
});

test("the page under test cannot call the editor, and nothing reads it without the token", async () => {
  using project = projectWith({ "a.txt": "Open /\n" });
  await using editor = await launchEditor(["a.txt"], project);
  const { origin, searchParams } = new URL(editor.url);
  const own = { Authorization: `Bearer ${searchParams.get("token")}` };
  const post = (name, body, headers = own) =>
    fetch(`${origin}/api/editor/${name}`, { method: "POST", headers, body: JSON.stringify(body) });
  const state = async () => (await fetch(`${origin}/api/editor/state`, { headers: own })).json();
  for (const path of ["state", "frame", "completions"])
    expect((await fetch(`${origin}/api/editor/${path}`)).status).toBe(401);
  expect((await post("save", {}, {})).status).toBe(401);
  expect((await post("save", {}, { ...own, Host: "shop.test" })).status).toBe(403);
  expect((await post("run", { row: 0, how: "top" })).status).toBe(400);
  expect((await post("insert", {})).status).toBe(404);
  expect((await (await post("save", { as: "../b.txt" })).json()).notice.message).toContain("outside the project");

  // Even a page that has come by the token is refused.
  const body = JSON.stringify({ file: "a.txt", base: "", text: "" });
  const script = `const send = (init) => fetch("${origin}/api/editor/close", { method: "POST", body: ${JSON.stringify(body)}, ...init })
      .then(({ ok }) => ok, () => false);
    Promise.all([send({ mode: "no-cors" }), send({ headers: ${JSON.stringify(own)} })])
      .then((answers) => document.body.append(answers.includes(true) ? "Let in" : "Kept out"))`;
  await using nosy = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => new Response(`<body><script>${script}</script>`, { headers: { "content-type": "text/html" } }),
  });
  await post("text", { file: "a.txt", base: "Open /\n", text: `Open ${nosy.url}\nWait for "Kept out" to appear\n` });
  await post("run", { row: 2, how: "to" });
  await see.poll(async () => (await state()).marks.map(({ status }) => status)).toEqual(["passed", "passed"]);
  expect(editor.child.exitCode).toBeNull();
});
