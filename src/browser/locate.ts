import { existsSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { type Env, homeOf } from "../base/environment";
import { ZibbyError } from "../base/errors";
import type { Engine } from "../base/project/config";

export interface BrowserQuery {
  env: Env;
  headless: boolean;
  /** Chromium if left out. */
  engine?: Engine;
  /** The config's `browser.path`. */
  setting?: string;
  /** What a relative `setting` starts from: the project's root. The working directory if left out. */
  root?: string;
}

// The headless shell starts in about half the time of a full browser, but cannot show a window.
const SHELLS = ["chromium-headless-shell", "chrome-headless-shell"];
const BROWSERS = [
  "google-chrome-stable",
  "google-chrome",
  "chromium",
  "chromium-browser",
  "chrome",
  "microsoft-edge-stable",
  "microsoft-edge",
  "msedge",
];

const FIREFOXES = ["firefox", "firefox-esr"];

/** The browser to run: the one asked for, else one that is installed, else one that Playwright downloaded. */
export function findBrowser({ env, headless, engine, setting, root }: BrowserQuery): string | undefined {
  if (engine === "firefox") return findFirefox({ env, setting, root });
  if (setting) return chosen(setting, "browser.path in .zibby.config.mjs", env, root);
  if (env.ZIBBY_BROWSER) return chosen(env.ZIBBY_BROWSER, "ZIBBY_BROWSER", env);
  const names = headless ? [...SHELLS, ...BROWSERS] : BROWSERS;
  return (
    firstProgram(names, env.PATH) ??
    firstProgram(names, SYSTEM_FOLDERS.join(delimiter)) ??
    firstProgram(usualPlaces(env, process.platform)) ??
    findDownloaded(env, headless)
  );
}

/** Playwright's own download is a Firefox of another make, and is not looked for. */
function findFirefox({ env, setting, root }: Omit<BrowserQuery, "headless">): string | undefined {
  if (setting) return chosen(setting, "The path in the config's browsers", env, root, "Firefox");
  if (env.ZIBBY_FIREFOX) return chosen(env.ZIBBY_FIREFOX, "ZIBBY_FIREFOX", env, ".", "Firefox");
  return (
    firstProgram(FIREFOXES, env.PATH) ??
    firstProgram(FIREFOXES, SYSTEM_FOLDERS.join(delimiter)) ??
    firstProgram(usualFirefoxPlaces(env, process.platform))
  );
}

function chosen(name: string, source: string, env: Env, root = ".", wanted = "Chrome, Chromium or Edge"): string {
  const path = firstProgram([basename(name) === name ? name : resolve(root, name)], env.PATH);
  if (path) return resolve(path);
  throw new ZibbyError(
    `${source} names "${name}", which is not a program that can be run.`,
    `Point it at ${wanted}, or remove it to let zibby look for one.`,
  );
}

function firstProgram(names: string[], PATH = ""): string | undefined {
  return names.map((name) => Bun.which(name, { PATH })).find((path) => path !== null);
}

export const SYSTEM_FOLDERS: string[] =
  process.platform === "win32" ? [] : ["/usr/local/bin", "/usr/bin", "/bin", "/snap/bin"];

export function usualPlaces(env: Env, platform: NodeJS.Platform): string[] {
  if (platform === "darwin") {
    return ["/Applications", join(homeOf(env), "Applications")].flatMap((folder) =>
      ["Google Chrome", "Chromium", "Microsoft Edge"].map((app) => join(folder, `${app}.app/Contents/MacOS/${app}`)),
    );
  }
  if (platform === "win32") {
    const folders = [env.LOCALAPPDATA, env.ProgramFiles, env["ProgramFiles(x86)"]].filter((folder) => folder);
    return [
      "Google\\Chrome\\Application\\chrome.exe",
      "Chromium\\Application\\chrome.exe",
      "Microsoft\\Edge\\Application\\msedge.exe",
    ].flatMap((program) => folders.map((folder) => `${folder}\\${program}`));
  }
  return ["/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge"];
}

function usualFirefoxPlaces(env: Env, platform: NodeJS.Platform): string[] {
  if (platform === "darwin") {
    const folders = ["/Applications", join(homeOf(env), "Applications")];
    return folders.map((folder) => join(folder, "Firefox.app/Contents/MacOS/firefox"));
  }
  if (platform === "win32") {
    const folders = [env.ProgramFiles, env["ProgramFiles(x86)"], env.LOCALAPPDATA].filter((folder) => folder);
    return folders.map((folder) => `${folder}\\Mozilla Firefox\\firefox.exe`);
  }
  return ["/opt/firefox/firefox"];
}

/** Where Playwright keeps its browsers. Worked out here, since Playwright reads only the process's own environment. */
export function downloadFolder(env: Env): string {
  const custom = env.PLAYWRIGHT_BROWSERS_PATH;
  if (custom && custom !== "0") return resolve(custom);
  if (process.platform === "darwin") return join(homeOf(env), "Library/Caches/ms-playwright");
  if (process.platform === "win32")
    return join(env.LOCALAPPDATA ?? join(homeOf(env), "AppData/Local"), "ms-playwright");
  return join(env.XDG_CACHE_HOME || join(homeOf(env), ".cache"), "ms-playwright");
}

const DOWNLOADED_SHELL = "chromium_headless_shell-*/*/{chrome-headless-shell,chrome-headless-shell.exe,headless_shell}";
const DOWNLOADED_BROWSERS = ["chromium-*/*/{chrome,chrome.exe}", "chromium-*/*/*.app/Contents/MacOS/*"];

/** The newest browser in Playwright's folder, whichever version of Playwright put it there. */
export function findDownloaded(env: Env, headless: boolean): string | undefined {
  const cwd = downloadFolder(env);
  if (!existsSync(cwd)) return undefined;
  const newestFirst = (a: string, b: string): number => b.localeCompare(a, "en", { numeric: true });
  const patterns = headless ? [DOWNLOADED_SHELL, ...DOWNLOADED_BROWSERS] : DOWNLOADED_BROWSERS;
  return firstProgram(
    patterns.flatMap((pattern) => [...new Bun.Glob(pattern).scanSync({ cwd, absolute: true })].sort(newestFirst)),
  );
}
