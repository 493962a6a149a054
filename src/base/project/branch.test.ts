import { expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { readGit } from "./branch";
import { branchUrl } from "./branch-url";
import { Config } from "./config";

function git(cwd, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const { stdout, stderr, success } = Bun.spawnSync(["git", ...identity, ...args], {
    cwd,
    env: { PATH: process.env.PATH },
  });
  if (!success) throw new Error(`${stderr}`);
  return `${stdout}`.trim();
}

test("the branch and commit are those that git gives", () => {
  using folder = tempProject();
  const [root, tree] = [join(folder.path, "main"), join(folder.path, "tree")];
  const read = (root, env = {}) => readGit({ root, env });
  mkdirSync(join(root, "web"), { recursive: true });
  expect(read(root)).toBeUndefined();
  git(root, "init", "-b", "feature/größe");
  expect(read(root)).toEqual({ branch: "feature/größe" });
  git(root, "commit", "--allow-empty", "-m", "One");
  const commit = git(root, "rev-parse", "HEAD");
  expect(read(join(root, "web"), { GITHUB_HEAD_REF: "other" })).toEqual({ branch: "feature/größe", commit });
  git(root, "worktree", "add", "-b", "fix", tree);
  git(root, "pack-refs", "--all");
  expect(read(tree)).toEqual({ branch: "fix", commit });
  expect(read(tree, { ZIBBY_BRANCH: "staging" })).toEqual({ branch: "staging", commit });
  git(root, "checkout", "--detach");
  expect(read(root)).toEqual({ commit });
  expect(read(root, { GITHUB_HEAD_REF: "", GITHUB_REF: "refs/heads/a/b" })).toEqual({ branch: "a/b", commit });
  expect(read(root, { GITHUB_HEAD_REF: "mine", GITHUB_REF: "refs/pull/1/merge" }).branch).toBe("mine");
  expect(read(root, { GITHUB_REF: "refs/tags/v1" })).toEqual({ commit });
  expect(read(folder.path, { CI_COMMIT_BRANCH: "ci", CI_COMMIT_SHA: commit })).toEqual({ branch: "ci", commit });
});

test("a branch gets the address of its own name, else of the first pattern that fits", () => {
  const branches = {
    "release/*": "https://rc.example.com",
    "release/1.0": "https://one.example.com/app",
    main: "http://localhost:3000/",
    preview: undefined,
    "*/*": "https://{branch}.example.com",
  };
  const config = Config.parse({ baseUrl: "http://localhost:3000", branches });
  const urlOn = (branch) => branchUrl({ root: "/", env: { ZIBBY_BRANCH: branch }, config });
  expect(urlOn("release/1.0")).toBe("https://one.example.com/app");
  expect(urlOn("release/1x0")).toBe("https://rc.example.com/");
  expect(urlOn("Fix/@evil.test#Cart")).toBe("https://fix-evil-test-cart.example.com/");
  expect([urlOn("main"), urlOn("constructor"), urlOn("")]).toEqual([undefined, undefined, undefined]);
  expect(() => urlOn("preview")).toThrow('branches["preview"]');
  for (const main of ["localhost", "https://{brnach}.example.com"])
    expect(Config.safeParse({ branches: { main } }).error.issues[0].message).toContain("expected an address");
});
