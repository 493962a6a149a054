// Runs what `zibby export` wrote under Playwright's own runner, with its own config.
import { runPlaywright } from "./playwright-runner";

/** For each script, "passed" or its first error. */
export async function runExported(folder: string, env: Record<string, string> = {}): Promise<string[]> {
  const config = '(await import("./playwright.config.mjs")).default';
  const { errors, scripts } = await runPlaywright(folder, { config, env });
  return [...errors, ...scripts.values().map((error) => error ?? "passed")];
}
