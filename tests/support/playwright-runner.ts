// Playwright's own runner, on a folder of generated scripts.
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findBrowser } from "../../src/browser/locate";
import { ROOT } from "./executable";
import { HANG_MS } from "./patience";

type Errors = { errors: { message: string }[] };
type Report = Errors & { suites: { file: string; specs: { tests: { results: Errors[] }[] }[] }[] };

/** `errors` are those of the run itself. `scripts` has each file's first error, if it has one. */
type Ran = { errors: string[]; scripts: Map<string, string | undefined> };

/** `config` is code, an expression that gives the config. It is made to use this machine's browser. */
export async function runPlaywright(
  folder: string,
  { config, env }: { config: string; env: Record<string, string> },
): Promise<Ran> {
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  const launchOptions = {
    executablePath: findBrowser({ env: process.env, headless: true }),
    args: ["--disable-background-networking", "--disable-quic"],
  };
  const use = JSON.stringify({ launchOptions });
  writeFileSync(join(folder, "here.config.mjs"), `export default { ...${config}, use: ${use} };`);
  const cli = join(ROOT, "node_modules/@playwright/test/cli.js");
  const child = Bun.spawn(["node", cli, "test", "--config", "here.config.mjs", "--reporter", "json"], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, ...env },
    timeout: HANG_MS,
  });
  const { suites, errors } = (await new Response(child.stdout).json()) as Report;
  return {
    errors: errors.map(({ message }) => message),
    scripts: new Map(suites.map(({ file, specs }) => [file, specs[0]?.tests[0]?.results[0]?.errors[0]?.message])),
  };
}
