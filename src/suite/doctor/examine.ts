import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Env } from "../../base/environment";
import { explain } from "../../base/errors";
import { CLI_NAMES, findCli } from "../../base/project/agent-names";
import { temporaryFolder } from "../../base/temporary-folder";
import { hasDisplay, type LaunchOptions, launchBrowser, noBrowser } from "../../browser/launch";
import { findBrowser } from "../../browser/locate";
import { findDolt, privateHome } from "../../memory/dolt/program";

export type BrowserHealth =
  { works: true; path: string; version: string } | { works: false; path: string | null; problem: string; hint: string };

export interface Health {
  /** Only a browser is required. */
  status: "ok" | "error";
  browser: BrowserHealth;
  display: boolean;
  agents: { name: string; path: string | null }[];
  dolt: { path: string | null; version: string | null };
}

/** Agents are only looked up: starting one may sign in, update itself or cost money. */
export async function examine(options: Omit<LaunchOptions, "headless">): Promise<Health> {
  const { env } = options;
  const display = hasDisplay(env);
  const dolt = findDolt(env);
  const [browser, version] = await Promise.all([
    examineBrowser({ ...options, headless: !display }),
    dolt ? doltVersion(dolt, env) : null,
  ]);
  return {
    status: browser.works ? "ok" : "error",
    browser,
    display,
    agents: CLI_NAMES.map((name) => ({ name, path: findCli(name, env) })),
    dolt: { path: dolt, version },
  };
}

/** Tries the browser that a test would get, but without opening a window. */
async function examineBrowser(query: LaunchOptions): Promise<BrowserHealth> {
  let path: string | undefined;
  try {
    path = findBrowser(query);
    if (!path) throw noBrowser();
    await using browser = await launchBrowser({ ...query, setting: path, headless: true });
    const page = await browser.newPage();
    await page.setContent("<title>zibby</title>");
    return { works: true, path, version: browser.version() };
  } catch (error) {
    const { message, hint } = explain(error);
    return { works: false, path: path ?? null, problem: message, hint };
  }
}

async function doltVersion(path: string, env: Env): Promise<string | null> {
  // With the user's own settings, this command would ask GitHub for newer releases.
  using home = privateHome(temporaryFolder("dolt"));
  const { stdout } = await promisify(execFile)(path, ["version"], {
    env: { ...env, ...home.env, DOLT_DISABLE_EVENT_FLUSH: "1" },
    timeout: 10_000,
    killSignal: "SIGKILL",
  }).catch((failure: { stdout?: string }) => failure);
  return stdout?.match(/dolt version (\S+)/)?.[1] ?? null;
}
