// Running as a user who is not root, also where the tests themselves run as root.
import { cpSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { downloadFolder, findBrowser } from "../../src/browser/locate";

/** What goes before the command. */
export const AS_PLAIN_USER: string[] =
  process.getuid?.() === 0 ? ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] : [];

/** A browser that Playwright downloaded lies in a home that other users cannot enter, so they get a copy. */
export function browserFor(home: string): string | undefined {
  const browser = findBrowser({ env: process.env, headless: true });
  if (!browser?.startsWith(downloadFolder(process.env))) return browser;
  cpSync(dirname(browser), join(home, "browser"), { recursive: true });
  return join(home, "browser", basename(browser));
}
