import { expect, test } from "bun:test";
import { join } from "node:path";
import { tempProject } from "../../tests/support/executable";
import { findBrowser, findDownloaded, usualPlaces } from "./locate";

const PROGRAM = "#!/bin/sh\n";

test("the setting goes before the environment, and that before PATH", () => {
  using folder = tempProject({ "my browser": PROGRAM, other: PROGRAM, chromium: PROGRAM });
  const env = { PATH: folder.path, ZIBBY_BROWSER: "other" };
  const setting = join(folder.path, "my browser");
  expect(findBrowser({ env, headless: true, setting })).toBe(setting);
  expect(findBrowser({ env, headless: true })).toBe(join(folder.path, "other"));
  expect(findBrowser({ env: { PATH: folder.path }, headless: true })).toBe(join(folder.path, "chromium"));
});

test("a relative setting starts from the project's root", () => {
  using folder = tempProject({ "tools/chrome": PROGRAM });
  const found = findBrowser({ env: {}, headless: true, setting: "tools/chrome", root: folder.path });
  expect(found).toBe(join(folder.path, "tools/chrome"));
});

test.each(["missing", "notes.txt", "folder"])("naming %s is an error, though a browser is on PATH", (name) => {
  using folder = tempProject({ chromium: PROGRAM, "notes.txt": "text", "folder/file": "" });
  const wrong = join(folder.path, name);
  const env = { PATH: folder.path };
  expect(() => findBrowser({ env, headless: true, setting: wrong })).toThrow(/^browser\.path/);
  expect(() => findBrowser({ env: { ...env, ZIBBY_BROWSER: wrong }, headless: true })).toThrow(/^ZIBBY_BROWSER/);
});

test("the headless shell is preferred, but only when headless", () => {
  using folder = tempProject({ "microsoft-edge": PROGRAM, "chromium-headless-shell": PROGRAM });
  const env = { PATH: folder.path };
  expect(findBrowser({ env, headless: true })).toEndWith("chromium-headless-shell");
  expect(findBrowser({ env, headless: false })).toEndWith("microsoft-edge");
});

test("Playwright's folder gives its newest browser", () => {
  using folder = tempProject({
    "chromium-999/chrome-linux/chrome": PROGRAM,
    "chromium-1200/chrome-linux64/chrome": PROGRAM,
    "chromium_headless_shell-1200/chrome-headless-shell-linux64/chrome-headless-shell": PROGRAM,
    "mac/chromium-1200/chrome-mac-arm64/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing":
      PROGRAM,
  });
  const within = (name) => ({ PLAYWRIGHT_BROWSERS_PATH: join(folder.path, name) });
  expect(findDownloaded(within("."), false)).toEndWith("chromium-1200/chrome-linux64/chrome");
  expect(findDownloaded(within("."), true)).toEndWith("/chrome-headless-shell");
  expect(findDownloaded(within("mac"), true)).toEndWith("MacOS/Google Chrome for Testing");
  expect(findDownloaded(within("absent"), true)).toBeUndefined();
});

test("the usual places follow the user's folders", () => {
  expect(usualPlaces({ HOME: "/Users/a" }, "darwin")).toContain(
    "/Users/a/Applications/Chromium.app/Contents/MacOS/Chromium",
  );
  const windows = usualPlaces({ "ProgramFiles(x86)": "D:\\Apps" }, "win32");
  expect(windows).toContain("D:\\Apps\\Microsoft\\Edge\\Application\\msedge.exe");
  expect(windows.join()).not.toContain("undefined");
});
