import type { Env } from "../base/environment";

/** By CI service: the variable that all jobs of one run share. */
const RUN_VARIABLES = {
  run: "ZIBBY_RUN_ID",
  github: "GITHUB_RUN_ID",
  gitlab: "CI_PIPELINE_ID",
  circleci: "CIRCLE_WORKFLOW_ID",
  buildkite: "BUILDKITE_BUILD_ID",
  azure: "BUILD_BUILDID",
  bitbucket: "BITBUCKET_BUILD_NUMBER",
  travis: "TRAVIS_BUILD_ID",
  jenkins: "BUILD_TAG",
};

/** By CI service: a variable that tells the jobs of a run apart, and stays the same when one runs again. */
const JOB_VARIABLES = ["GITHUB_JOB", "CI_JOB_NAME", "CIRCLE_JOB", "BUILDKITE_STEP_ID", "TRAVIS_JOB_NUMBER"];

const GITHUB_ATTEMPT = /^(github-\d+)-(\d+)$/;

/** The id of a session, or of a run that nobody named, as `newId` makes them. */
export const MADE_UP_ID = /^\d{13}_\w{4}$/;

/** An id that the shards of one CI run share. ZIBBY_RUN_ID gives one anywhere else, and wins. */
export function runIdFrom(env: Env): string | undefined {
  const [service, variable] = Object.entries(RUN_VARIABLES).find(([, variable]) => env[variable]) ?? [];
  if (!variable) return undefined;
  const attempt = service === "github" ? `-${env.GITHUB_RUN_ATTEMPT || 1}` : "";
  return `${service}-${env[variable]}${attempt}`.replace(/[^\w-]/g, "_");
}

export function jobFrom(env: Env): string | undefined {
  return JOB_VARIABLES.map((variable) => env[variable]).find(Boolean);
}

/** The same for all parts of a run. GitHub's attempt is left out: "Re-run failed jobs" keeps the shards that passed. */
export function runKeyOf(runId: string): string {
  return runId.replace(GITHUB_ATTEMPT, "$1");
}

/** What the ids of shards that belong together have in common; nothing for an id that zibby made up. */
export function sharedPartOf(runId: string): string | undefined {
  return MADE_UP_ID.test(runId) ? undefined : runKeyOf(runId);
}

/** Only GitHub counts them. */
export function attemptOf(runId: string): number | undefined {
  return Number(GITHUB_ATTEMPT.exec(runId)?.[2]) || undefined;
}
