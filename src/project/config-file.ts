import { realpathSync } from "node:fs";
import { z } from "zod";
import type { Env } from "../browser/locate";
import { raceDeadline } from "../browser/race-deadline";
import { messageOf, ZibbyError } from "../errors";
import { Config } from "./config";

const DEADLINE_MS = 60_000;

export async function readConfig(file: string, env: Env): Promise<Config> {
  const { default: exported } = await importWith(env, realpathSync(file));
  if (exported === undefined) {
    throw new ZibbyError(`${file} has no default export.`, "Write the settings as `export default { … };`.");
  }
  const parsed = Config.safeParse(exported, {
    error: ({ input }) => (input === undefined ? "has no value (is an environment variable unset?)" : undefined),
  });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(describeIssue).join("; ");
  throw new ZibbyError(`${file}: ${problems}`, "Correct the config. docs/configuration.md describes every key.");
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const { message } = (issue.code === "invalid_key" && issue.issues[0]) || issue;
  return issue.path.length ? `${z.core.toDotPath(issue.path)}: ${message}` : message;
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
