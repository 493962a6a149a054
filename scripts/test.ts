// Usage: test.ts [arguments of `bun test`]. Installs what is missing, compiles, runs the tests and counts them.

import { join, resolve } from "node:path";
import { EXIT, explain } from "../src/base/errors";
import { temporaryFolder } from "../src/base/temporary-folder";
import { ensureBrowser } from "../src/browser/install";
import { ensureAgentClis } from "../tests/support/agent-clis";
import { ensureDolt } from "../tests/support/dolt";
import { pathWithHeadlessShell } from "../tests/support/headless-shell";
import { summarise } from "./test-summary";

function bun(...args: string[]): Promise<number> {
  const child = Bun.spawn([process.execPath, ...args], {
    cwd: resolve(import.meta.dir, ".."),
    env: process.env,
    stdio: ["inherit", "inherit", "inherit"],
  });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  return child.exited;
}

async function runTests(report: string): Promise<number> {
  const log = (message: string): void => console.log(message);
  await ensureBrowser({ env: process.env, log });
  process.env.PATH = await pathWithHeadlessShell({ env: process.env, log });
  await ensureAgentClis(log);
  await ensureDolt({ env: process.env, log });
  log("Compiling zibby…");
  if ((await bun("scripts/compile.ts")) !== 0) return EXIT.error;
  return bun(
    "test",
    "--timeout=60000",
    "--parallel",
    "--reporter=junit",
    `--reporter-outfile=${report}`,
    ...process.argv.slice(2),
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
