import { z } from "zod";
import type { Env } from "../environment";
import { ZibbyError } from "../errors";
import { Config } from "./config";
import { importConfig } from "./config-module";

export async function readConfig(file: string, env: Env): Promise<Config> {
  const parsed = Config.safeParse(await importConfig(file, env), {
    error: ({ input }) => (input === undefined ? "has no value (is an environment variable unset?)" : undefined),
  });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(describeIssue).join("; ");
  throw new ZibbyError(
    `${file}: ${problems}`,
    "Correct the config. docs/reference/configuration.md describes every key.",
  );
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const { message } = (issue.code === "invalid_key" && issue.issues[0]) || issue;
  return issue.path.length ? `${z.core.toDotPath(issue.path)}: ${message}` : message;
}
