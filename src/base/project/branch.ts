// The branch and commit that a run is on, read from git's files: starting git would slow every replay.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Env } from "../environment";
import type { ProjectPlace } from "./root";

export type Git = { branch?: string; commit?: string };

/** CI checks out a detached head. A pull request's own branch comes before the one that it is merged into. */
const CI_BRANCHES = [
  ...["GITHUB_HEAD_REF", "GITHUB_REF", "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", "CI_COMMIT_BRANCH", "CIRCLE_BRANCH"],
  ...["BUILDKITE_BRANCH", "BITBUCKET_BRANCH", "SYSTEM_PULLREQUEST_SOURCEBRANCH", "BUILD_SOURCEBRANCH"],
  ...["TRAVIS_PULL_REQUEST_BRANCH", "TRAVIS_BRANCH", "CHANGE_BRANCH", "BRANCH_NAME"],
];
const CI_COMMITS = [
  ...["GITHUB_SHA", "CI_COMMIT_SHA", "CIRCLE_SHA1", "BUILDKITE_COMMIT", "BITBUCKET_COMMIT", "BUILD_SOURCEVERSION"],
  ...["TRAVIS_COMMIT", "GIT_COMMIT"],
];
const HEADS = "refs/heads/";

const asCommit = (text?: string): string | undefined => (text && /^[0-9a-f]{40,64}$/.test(text) ? text : undefined);

function textOf(...path: string[]): string | undefined {
  try {
    return readFileSync(join(...path), "utf8").trim();
  } catch {
    return undefined;
  }
}

/** In a worktree or a submodule, .git is a file that names the real folder. */
function gitFolder(folder: string): string | undefined {
  const own = join(folder, ".git");
  if (existsSync(own)) return resolve(folder, textOf(own)?.replace(/^gitdir: */, "") ?? ".git");
  return folder === dirname(folder) ? undefined : gitFolder(dirname(folder));
}

/** Only git reads a reftable. */
function askGit({ root, env }: ProjectPlace): Git {
  const git = Bun.which("git", { PATH: env.PATH ?? "" });
  const ask = (...args: string[]): string | undefined =>
    (git &&
      Bun.spawnSync([git, ...args], { cwd: root, env, timeout: 5_000 })
        .stdout.toString()
        .trim()) ||
    undefined;
  return { branch: ask("branch", "--show-current"), commit: asCommit(ask("rev-parse", "HEAD")) };
}

function checkedOut(project: ProjectPlace): Git {
  const folder = gitFolder(project.root);
  if (!folder) return {};
  const head = textOf(folder, "HEAD");
  const ref = head?.match(/^ref: *(.+)$/)?.[1];
  if (!ref) return { commit: asCommit(head) };
  if (ref === `${HEADS}.invalid`) return askGit(project);
  const common = resolve(folder, textOf(folder, "commondir") ?? ".");
  const packed = (): string | undefined =>
    textOf(common, "packed-refs")
      ?.split("\n")
      .find((row) => row.endsWith(` ${ref}`))
      ?.split(" ")[0];
  return { branch: ref.replace(HEADS, ""), commit: asCommit(textOf(common, ref) ?? packed()) };
}

function branchInCi(env: Env): string | undefined {
  const names = CI_BRANCHES.map((variable) => env[variable]?.replace(HEADS, ""));
  // What still starts with refs/ is a tag or a merge.
  return names.find((name) => name && !name.startsWith("refs/"));
}

/** Undefined outside a repository and CI. ZIBBY_BRANCH overrides the branch. */
export function readGit(project: ProjectPlace): Git | undefined {
  const { env } = project;
  const own = checkedOut(project);
  const branch = env.ZIBBY_BRANCH || own.branch || branchInCi(env);
  const commit = own.commit ?? CI_COMMITS.map((variable) => asCommit(env[variable])).find(Boolean);
  return branch || commit ? { branch, commit } : undefined;
}
