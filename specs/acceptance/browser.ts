// The browser for the oracle and for generated scripts, found the way zibby finds its own.
import { findBrowser } from "../../src/browser/locate";

const QUIET_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

export function launchOptions(): { executablePath: string; args: string[] } {
  const executablePath = findBrowser({ env: process.env, headless: true });
  if (!executablePath) throw new Error("Install Chrome, Chromium or Edge, or set ZIBBY_BROWSER to its path");
  return { executablePath, args: QUIET_FLAGS };
}
