import { realpathSync } from "node:fs";
import type { Env } from "../browser/locate";
import { raceDeadline } from "../browser/race-deadline";
import { messageOf, ZibbyError } from "../errors";

const DEADLINE_MS = 60_000;

/** What the config file exports, not yet validated. */
export async function importConfig(file: string, env: Env): Promise<unknown> {
  const { default: exported } = await importWith(env, realpathSync(file));
  if (exported !== undefined) return exported;
  throw new ZibbyError(`${file} has no default export.`, "Write the settings as `export default { … };`.");
}

/** The file sees `env` as process.env while it loads. Afterwards no child process inherits `.env` by accident. */
async function importWith(env: Env, file: string): Promise<{ default?: unknown }> {
  const original = process.env;
  process.env = { ...env };
  delete require.cache[file];
  try {
    return await raceDeadline(import(file), DEADLINE_MS);
  } catch (error) {
    const first = error instanceof AggregateError ? error.errors[0] : error;
    const message = `${placeOf(first, file)}: ${messageOf(first).split("\n")[0]}`;
    throw new ZibbyError(message, "Correct the config: it is JavaScript, and must load without an error.", {
      cause: error,
    });
  } finally {
    process.env = original;
  }
}

function placeOf(error: unknown, file: string): string {
  if (error instanceof BuildMessage && error.position) {
    return `${error.position.file}:${error.position.line}:${error.position.column}`;
  }
  const afterFile = error instanceof Error ? error.stack?.split(file).find((rest) => /^:\d/.test(rest)) : undefined;
  return file + (afterFile?.match(/^(:\d+)+/)?.[0] ?? "");
}
