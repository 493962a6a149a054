import type { Env } from "../browser/locate";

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

/** As `newId` makes them. */
const MADE_UP = /^\d{13}_\w{4}$/;

/** An id that the shards of one CI run share. ZIBBY_RUN_ID gives one anywhere else, and wins. */
export function runIdFrom(env: Env): string | undefined {
  const [service, variable] = Object.entries(RUN_VARIABLES).find(([, variable]) => env[variable]) ?? [];
  if (!variable) return undefined;
  const attempt = service === "github" ? `-${env.GITHUB_RUN_ATTEMPT || 1}` : "";
  return `${service}-${env[variable]}${attempt}`.replace(/[^\w-]/g, "_");
}

/**
 * What the ids of shards that belong together have in common; nothing for an id that zibby made up.
 * The attempt is left out: GitHub's "Re-run failed jobs" keeps the shards that passed in an earlier one.
 */
export function sharedPartOf(runId: string): string | undefined {
  if (MADE_UP.test(runId)) return undefined;
  return runId.replace(/^(github-\d+)-\d+$/, "$1");
}
