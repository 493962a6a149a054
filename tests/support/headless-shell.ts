// The suite starts a browser hundreds of times, and the headless shell starts in half the time.
import { basename, delimiter, dirname } from "node:path";
import { explain } from "../../src/base/errors";
import { downloadChromium } from "../../src/browser/download";
import { type InstallOptions, starts } from "../../src/browser/install";
import { findBrowser, findDownloaded } from "../../src/browser/locate";

const isShell = (path = ""): boolean => /headless.shell/.test(basename(path));

/** A PATH on which the headless shell is found, if it can be had. */
export async function pathWithHeadlessShell({ env, log }: InstallOptions): Promise<string | undefined> {
  if (env.ZIBBY_BROWSER || isShell(findBrowser({ env, headless: true }))) return env.PATH;
  const before = findDownloaded(env, true);
  const downloaded = isShell(before) ? before : await fetchHeadlessShell({ env, log });
  return downloaded ? [dirname(downloaded), env.PATH].join(delimiter) : env.PATH;
}

/** Gives the path of a download. A package puts its own on PATH, and without either the full browser serves. */
export async function fetchHeadlessShell({ env, log }: InstallOptions): Promise<string | undefined> {
  log("Looking for Chromium's headless shell…");
  try {
    return await downloadChromium(env, starts(env), "chromium-headless-shell");
  } catch (error) {
    log(`The download did not work: ${explain(error).message}`);
  }
  const sudo = process.getuid?.() === 0 ? [] : ["sudo", "-n"];
  if (!["apt-get", ...sudo.slice(0, 1)].every((name) => Bun.which(name, { PATH: env.PATH ?? "" }))) return;
  for (const call of [["update"], ["install", "-y", "chromium-headless-shell"]])
    await Bun.spawn([...sudo, "apt-get", ...call], {
      env: { ...env, DEBIAN_FRONTEND: "noninteractive" },
      stdio: ["ignore", 2, 2],
      timeout: 900_000,
    }).exited;
}
