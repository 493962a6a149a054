// `zibby test --pause`, in a terminal and with the real editor.
import { afterAll, expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sharedBrowser } from "../../../tests/support/browser";
import { EXECUTABLE, runZibby, tempProject } from "../../../tests/support/executable";
import { findBrowser } from "../../browser/locate";
import { NotesApp } from "../../suite/live-draft/testing";
import { EditorTab, see } from "./testing";

const app = new NotesApp();
const browser = await sharedBrowser().get();
afterAll(() => app[Symbol.asyncDispose]());

const spec = (name) => `Test: Likes

Steps:
1. Open /
2. Type "Beans" into "Title"
3. Click "Add note"
4. Click "Like"
5. Click "${name}"
6. Verify "Likes: 2" is shown

Cleanup:
- Open /
- Type "Tidied" into "Title"
- Click "Add note"
`;

async function pausedIn({ path }, ...args) {
  const chunks = [];
  const printed = () => Buffer.concat(chunks).toString();
  const child = Bun.spawn([EXECUTABLE, "test", ...args, "--pause", "--agent=none", "--trace=off", "--report=r.json"], {
    cwd: path,
    env: { HOME: path, PATH: path, ZIBBY_BROWSER: findBrowser({ env: process.env, headless: true }) },
    terminal: { cols: 200, data: (_, bytes) => chunks.push(Buffer.from(bytes)) },
  });
  await see.poll(printed).toContain("Press Enter here");
  const report = () => JSON.parse(readFileSync(join(path, "r.json"), "utf8")).tests[0];
  return { child, report, url: /http\S+token=\w+/.exec(printed())[0], [Symbol.dispose]: () => child.kill("SIGKILL") };
}

test("the editor opens on the very page, and a test that is mended there neither passes nor is recorded", async () => {
  using project = tempProject({ ".zibby.config.mjs": app.config(), "a.txt": spec("Lik") });
  using run = await pausedIn(project, "a.txt");
  await using tab = await EditorTab.open(browser, run.url);
  await tab.shows('4. Click "Like"', "passed");
  await tab.shows('5. Click "Lik"', "failed");
  await see(tab.screen).toHaveAttribute("data-drawn");
  for (const key of ["Alt+Enter", "ArrowDown", "ControlOrMeta+Enter", "ControlOrMeta+s"])
    await tab.page.keyboard.press(key);
  await tab.shows("Likes: 2", "passed");
  await see(tab.page.getByText("Saved", { exact: true })).toBeVisible();
  expect(app.notes).toEqual(["Beans (Low)"]);

  await tab.button("Close and go on").click();
  expect(await run.child.exited).toBe(1);
  expect(readFileSync(join(project.path, "a.txt"), "utf8")).toBe(spec("Like"));
  expect(app.notes).toEqual(["Beans (Low)", "Tidied (Low)"]);
  const { failure, lines, files } = run.report();
  expect(failure).toMatchObject({ text: 'Click "Lik"' });
  expect(lines.slice(4, 6).map(({ status }) => status)).toEqual(["failed", "skipped"]);
  expect(Object.keys(files)).toContain("video");
  expect(existsSync(join(project.path, ".zibby/recordings"))).toBe(false);
});

test("an inline spec pauses at a line that is undecided, and Enter in the terminal goes on", async () => {
  using project = tempProject({ ".zibby.config.mjs": app.config() });
  using run = await pausedIn(project, 'Open /\nVerify the mood feels just right\nClick "Like"', "--video=off");
  await using tab = await EditorTab.open(browser, run.url);
  await tab.shows("the mood", "undecided");
  run.child.terminal.write("\n");
  expect(await run.child.exited).toBe(2);
  expect(run.report().lines.at(-1).status).toBe("skipped");
});

test("without a terminal it is an error, before anything runs", async () => {
  using project = tempProject({ "a.txt": "Open /" });
  const { exit, stderr } = await runZibby(["test", "a.txt", "--pause"], { cwd: project.path });
  expect({ exit, stderr }).toEqual({ exit: 3, stderr: expect.stringContaining("--pause needs a terminal") });
  expect(existsSync(join(project.path, ".zibby"))).toBe(false);
});
