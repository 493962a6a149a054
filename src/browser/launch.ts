import { accessSync, constants, statfsSync } from "node:fs";
import { delimiter } from "node:path";
import { type Browser, chromium, errors } from "playwright-core";
import type { Env } from "../base/environment";
import { explain, messageOf, ZibbyError } from "../base/errors";
import type { Engine } from "../base/project/config";
import { type BrowserQuery, findBrowser, SYSTEM_FOLDERS } from "./locate";

export interface LaunchOptions extends BrowserQuery {
  args?: string[];
  timeoutMs?: number;
}

// Playwright passes the first of these today; they are repeated so that a quiet network does not depend on that.
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-domain-reliability",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--no-pings",
  // Despite the above, Chromium would describe forms to Google, and ask it for updates and for signed-in accounts.
  "--autofill-server-url=about:blank",
  "--component-updater=url-source=about:blank",
  "--gaia-url=http://127.0.0.1:0",
];

const ROOMY_BYTES = 2 * 1024 ** 3;

/**
 * Playwright has Chromium keep its shared memory in files on disk, since a container's /dev/shm is too small for it.
 * Every picture and response passes through that memory, so where there is room it stays in /dev/shm.
 */
function hasRoomInSharedMemory(): boolean {
  try {
    accessSync("/dev/shm", constants.W_OK);
    const { bavail, bsize } = statfsSync("/dev/shm");
    return bavail * bsize >= ROOMY_BYTES;
  } catch {
    return false;
  }
}

export function hasDisplay(env: Env): boolean {
  return process.platform === "darwin" || process.platform === "win32" || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

export function noBrowser(engine?: Engine): ZibbyError {
  if (engine === "firefox")
    return new ZibbyError("No Firefox was found.", "Install it, or put its path in ZIBBY_FIREFOX.");
  return new ZibbyError("No Chrome, Chromium or Edge was found.", "Install one with: zibby doctor --install");
}

/**
 * Starts the browser and leaves signals to the caller. Chromium is driven over a pipe, and quits when that closes,
 * so it does not outlive even a killed zibby.
 */
export async function launchBrowser({ args = [], timeoutMs = 45_000, ...query }: LaunchOptions): Promise<Browser> {
  const executablePath = findBrowser(query);
  if (!executablePath) throw noBrowser(query.engine);
  // Linux distributions start their browser through a shell script, which needs the system's own tools.
  const PATH = [query.env.PATH, ...SYSTEM_FOLDERS].filter(Boolean).join(delimiter);
  const fail = (error: unknown): Promise<never> =>
    Promise.reject(startFailure(error, executablePath, timeoutMs, query.engine));
  const common = {
    executablePath,
    headless: query.headless,
    env: { ...query.env, PATH },
    timeout: timeoutMs,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
  if (query.engine === "firefox")
    return (await import("./firefox/launch")).launchFirefox({ ...common, args }).catch(fail);
  // The headless shell does not know the first flag, and would use the proxy that the environment names.
  const direct = args.includes("--no-proxy-server") ? ["--proxy-server=direct://"] : [];
  const ignoreDefaultArgs = hasRoomInSharedMemory() ? ["--disable-dev-shm-usage"] : [];
  const launch = (chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({ ...common, chromiumSandbox, ignoreDefaultArgs, args: [...QUIET, ...args, ...direct] });
  return sandboxedIfPossible(launch).catch(fail);
}

/**
 * On Linux, Chromium refuses its sandbox to root. Whether a container or a policy denies it the namespaces that it needs
 * shows only by trying: it then quits at once.
 */
function sandboxedIfPossible(launch: (sandbox: boolean) => Promise<Browser>): Promise<Browser> {
  if (process.platform === "linux" && process.getuid?.() === 0) return launch(false);
  return launch(true).catch((error) => (error instanceof errors.TimeoutError ? Promise.reject(error) : launch(false)));
}

function startFailure(error: unknown, path: string, timeoutMs: number, engine?: Engine): ZibbyError {
  const log = Bun.stripANSI(messageOf(error));
  if (/ENOSPC|EDQUOT|EROFS|database or disk is full/.test(log)) return explain(error);
  const failure = (reason: string, hint: string): ZibbyError =>
    new ZibbyError(`The browser ${path} did not start: ${reason}`, hint, { cause: error });
  if (/XServer|Missing X server/.test(log)) {
    return failure("it cannot open the display.", "Check DISPLAY, or run with --headless.");
  }
  const hint =
    engine === "firefox"
      ? "Check that it is a current Firefox, or name another one in ZIBBY_FIREFOX."
      : "Check that it is a working Chrome, Chromium or Edge, or name another one in ZIBBY_BROWSER.";
  if (error instanceof errors.TimeoutError) return failure(`it gave no answer in ${timeoutMs / 1000} s.`, hint);
  const lastWords = [...log.matchAll(/\[pid=\d+\]\[err\] (.+)/g)].at(-1)?.[1];
  return failure(lastWords ?? (/\[pid=\d+\]|<launched>/.test(log) ? "it quit at once." : explain(error).message), hint);
}
