import { appendFile } from "node:fs/promises";
import { relative, resolve } from "node:path";
import type { Env } from "../../base/environment";
import { messageOf, ZibbyError } from "../../base/errors";
import type { Report } from "../../model/report";
import { writeTarget } from "./targets";

/** Paths are relative to the working directory. */
export type ReportOptions = { junit?: string; report?: string; github?: boolean };

/** Writes each report that was asked for, even if another one cannot be written. */
export async function writeReports(
  report: Report,
  options: ReportOptions,
  { root, env }: { root: string; env: Env },
): Promise<void> {
  const outcomes = await Promise.allSettled([
    options.report && replaceFile(options.report, `${JSON.stringify(report, null, 2)}\n`),
    options.junit && writeJunit(report, options.junit, env),
    options.github && tellGithub(report, root, env),
  ]);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

async function writeJunit(report: Report, path: string, env: Env): Promise<void> {
  const { junitOf } = await import("./junit");
  await replaceFile(path, junitOf(report, env.CI_PROJECT_DIR));
}

async function tellGithub(report: Report, root: string, env: Env): Promise<void> {
  const { annotationsOf, summaryOf } = await import("./github");
  const locate = (file: string): string =>
    relative(env.GITHUB_WORKSPACE || root, resolve(root, file)).replaceAll("\\", "/");
  // GitHub reads commands from both streams, and stdout may be taken by --json.
  for (const command of annotationsOf(report, locate)) process.stderr.write(`${command}\n`);
  const path = env.GITHUB_STEP_SUMMARY;
  if (path) await appendFile(path, summaryOf(report)).catch((error) => refuse(path, error));
}

async function replaceFile(path: string, text: string): Promise<void> {
  try {
    writeTarget(path, text);
  } catch (error) {
    if (error instanceof ZibbyError) throw error;
    refuse(path, error);
  }
}

function refuse(path: string, error: unknown): never {
  throw new ZibbyError(
    `The report ${path} could not be written (${messageOf(error).split(",")[0]}).`,
    "Name a file in a folder that can be written to.",
    { cause: error },
  );
}
