// The recorder and the offered checks, through the real editor.
import { afterAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sharedBrowser } from "../../../../tests/support/browser";
import { runZibby, tempProject } from "../../../../tests/support/executable";
import { HOSTILE, NotesApp, PASSWORD } from "../../../suite/live-draft/testing";
import { EditorTab, launchEditor, see } from "../testing";

const app = new NotesApp();
const browser = await sharedBrowser().get();
afterAll(() => app[Symbol.asyncDispose]());

test("a journey by keyboard and mouse becomes English that passes from a clean browser", async () => {
  using project = tempProject({ ".zibby.config.mjs": app.config(), "a.txt": "Test: A\n\nOpen /login\n" });
  await using editor = await launchEditor(["a.txt"], { cwd: project.path });
  await using tab = await EditorTab.open(browser, editor.url);
  const { keyboard } = tab.page;
  const add = async (line) => {
    await tab.button(`Add ${line}`).click();
    await tab.shows(line, "passed");
  };
  await tab.button("Record").press("Enter");
  await tab.shows("Open /login", "passed");
  await tab.screen.press("Enter");
  await keyboard.press("Tab");
  await keyboard.type("Ann");
  await keyboard.press("Tab");
  await keyboard.type(PASSWORD);
  await keyboard.press("Enter");
  await add('Verify "Signed in as Ann" is shown');
  await see(tab.page.getByText("set PASSWORD in .env")).toBeVisible();

  await tab.clickPage(...NotesApp.AT.title);
  await keyboard.type('Say "hi"');
  await tab.clickPage(...NotesApp.AT.priority);
  await tab.page.getByRole("option", { name: "High" }).click();
  await tab.clickPage(...NotesApp.AT.add);
  await add('Verify "Say \\"hi\\" (High)" is shown');
  await tab.clickPage(...NotesApp.AT.hostile);
  await tab.clickPage(...NotesApp.AT.forget);
  await tab.button("OK").click();
  await tab.shows("Accept the dialog", "passed");
  await tab.button("Point to check").click();
  await see(tab.button("Point to check")).toHaveAttribute("aria-pressed", "true");
  await tab.clickPage(...NotesApp.AT.like);
  await add('Verify "Like" is enabled');
  if (process.env.SHOTS) await tab.page.screenshot({ path: `${process.env.SHOTS}/recorder.png` });
  await tab.button("Save").click();
  await see(tab.page.getByText("Saved", { exact: true })).toBeVisible();
  expect(readFileSync(join(project.path, "a.txt"), "utf8")).toBe(`Test: A

Open /login
Type "Ann" into "Name"
Type {{PASSWORD}} into "Password"
Press Enter
Verify "Signed in as Ann" is shown
Type "Say \\"hi\\"" into "Title"
Select "High" from "Priority"
Click "Add note"
Verify "Say \\"hi\\" (High)" is shown
Click "${HOSTILE.replace(/\{\{|"/g, "\\$&")}"
Click "Forget"
Accept the dialog
Verify "Like" is enabled
`);
  expect(app.notes).toHaveLength(1);
  const run = await runZibby(["test", "a.txt", "--agent=none", "--video=off", "--trace=off"], {
    cwd: project.path,
    env: { PASSWORD },
  });
  expect(run.exit, run.stdout + run.stderr).toBe(0);
});
