// Usage: test.ts [--quick] [--firefox] [arguments of `bun test`]. Runs the tests and counts them.
// Without --quick it first installs what is missing and compiles. --firefox puts Firefox in Chromium's place.

import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import bunfig from "../bunfig.toml";
import { EXIT, explain } from "../src/base/errors";
import { temporaryFolder } from "../src/base/temporary-folder";
import { ensureBrowser } from "../src/browser/install";
import { ensureAgentClis } from "../tests/support/agent-clis";
import { ensureDolt } from "../tests/support/dolt";
import { ensureFirefox } from "../tests/support/firefox";
import { ensureGitea } from "../tests/support/gitea";
import { pathWithHeadlessShell } from "../tests/support/headless-shell";
import { ensureMailpit } from "../tests/support/mailpit";
import { HANG_MS } from "../tests/support/patience";
import { SLOW_TESTS } from "../tests/support/tiers";
import { summarise } from "./test-summary";

/** Slow tests also wait for pages, so one file a core leaves the cores idle. Many more would eat into their time-outs. */
const WORKERS = Math.ceil(1.5 * availableParallelism());

function bun(...args: string[]): Promise<number> {
  const child = Bun.spawn([process.execPath, ...args], {
    cwd: resolve(import.meta.dir, ".."),
    env: process.env,
    stdio: ["inherit", "inherit", "inherit"],
  });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  return child.exited;
}

async function prepareSlowTests(): Promise<boolean> {
  const log = (message: string): void => console.log(message);
  await ensureBrowser({ env: process.env, log });
  process.env.PATH = await pathWithHeadlessShell({ env: process.env, log });
  process.env.ZIBBY_FIREFOX = await ensureFirefox({ env: process.env, log });
  await ensureAgentClis(log);
  await ensureDolt({ env: process.env, log });
  await ensureMailpit();
  await ensureGitea();
  log("Compiling zibby…");
  return (await bun("scripts/compile.ts")) === 0;
}

async function runTests(report: string): Promise<number> {
  const args = process.argv.slice(2);
  const isQuick = args.includes("--quick");
  if (args.includes("--firefox")) process.env.ZIBBY_TEST_BROWSER = "firefox";
  if (!isQuick && !(await prepareSlowTests())) return EXIT.error;
  // The flag replaces the list in bunfig.toml.
  const ignored = isQuick ? [...bunfig.test.pathIgnorePatterns, ...SLOW_TESTS] : [];
  return bun(
    "test",
    `--timeout=${HANG_MS}`,
    `--parallel=${WORKERS}`,
    // The files of a worker share its loaded modules and its browser.
    "--no-isolate",
    // The longest files start first. `npm test -- --update-timings` measures them again.
    "--timings=tests/timings.json",
    ...ignored.map((pattern) => `--path-ignore-patterns=${pattern}`),
    "--reporter=junit",
    `--reporter-outfile=${report}`,
    ...args.filter((arg) => arg !== "--quick" && arg !== "--firefox"),
  );
}

const folder = temporaryFolder("report");
const report = Bun.file(join(folder, "junit.xml"));
const exit = await runTests(join(folder, "junit.xml")).catch((error) => {
  const { message, hint, exitCode } = explain(error);
  console.error(`${message}\n${hint}`);
  return exitCode;
});
console.log(summarise((await report.exists()) ? await report.text() : "", exit));
process.exit(exit);
