import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { type Caller, callerOf, emulated, type StandIn, standIn } from "../../../../tests/support/services";
import { baseOf } from "./client";
import { github } from "./service";

const TOKEN = "github-token-83b1d4e6a9";
/** As on an Enterprise server. */
const PREFIX = "/api/v3";
const SEED = {
  tokens: { [TOKEN]: { login: "qa", scopes: ["repo", "user"] } },
  github: {
    users: [{ login: "qa" }],
    orgs: [{ login: "acme", members: [{ login: "qa", role: "admin" }] }],
    repos: [
      { owner: "qa", name: "shop", auto_init: true, default_branch: "trunk" },
      { owner: "acme", name: "site", private: true },
    ],
  },
};
let server: StandIn;
let call: Caller;
const inShop = (tool, args) => call(tool, { owner: "qa", repo: "shop", ...args });
const commit = (branch, files) => inShop("commit_files", { branch, message: "Add specs\n\nWhy.", files });
const bodiesOf = (line) => server.seen.filter((each) => line.test(each.line)).map(({ body }) => JSON.parse(body));

beforeEach(async () => {
  server = await emulated("github", SEED, PREFIX);
  call = callerOf(github, { GITHUB_TOKEN: TOKEN, GITHUB_API_URL: `${server.url}${PREFIX}/` });
});
afterEach(() => server[Symbol.asyncDispose]());

async function openPull() {
  await inShop("create_branch", { branch: "fix/total" });
  await commit("fix/total", [{ path: "a.txt", content: "a\n" }]);
  return inShop("create_pr", { head: "fix/total", title: "Fix the total", body: "It was wrong." });
}

describe("code", () => {
  test("a branch takes several files in one commit, and the default branch does not change", async () => {
    const { sha: start } = await inShop("create_branch", { branch: "specs/new" });
    const odd = { path: "specs/größe #1?.txt", content: "Öffne 😀\n" };
    const { sha } = await commit("specs/new", [
      odd,
      { path: "b.txt", content: "b" },
      { path: "README.md", content: null },
    ]);
    expect(await inShop("get_file", { path: odd.path, ref: "specs/new" })).toMatchObject(odd);
    const names = async (ref) => (await inShop("get_file", { path: "/", ref })).entries.map(({ name }) => name).sort();
    expect(await names("specs/new")).toEqual(["b.txt", "specs"]);
    expect(await names()).toEqual(["README.md"]);
    const { commits } = await inShop("list_commits", { branch: "specs/new" });
    expect(commits).toMatchObject([{ sha, message: "Add specs" }, { sha: start }]);
    const { files, message } = await inShop("get_commit", { sha });
    expect([message, files.length]).toEqual(["Add specs\n\nWhy.", 3]);
    expect(await inShop("create_branch", { branch: "again", from: sha })).toEqual({ branch: "again", sha });
    await expect(inShop("create_branch", { branch: "again" })).rejects.toThrow(/HTTP 422.*already exists/);
  });

  test("the same files make no second commit", async () => {
    const { sha } = await commit("trunk", [{ path: "a.txt", content: "a" }]);
    expect(await commit("trunk", [{ path: "a.txt", content: "a" }])).toEqual({ branch: "trunk", sha, unchanged: true });
  });

  test("a commit does not overwrite a push that came meanwhile", async () => {
    const [{ sha: old }] = (await inShop("list_commits")).commits;
    await commit("trunk", [{ path: "theirs.txt", content: "a" }]);
    server.once(/GET .*git\/ref\//, Response.json({ object: { sha: old } }));
    await expect(commit("trunk", [{ path: "ours.txt", content: "b" }])).rejects.toThrow("not a fast-forward");
  });

  test("a script stays executable", async () => {
    server.once(/GET .*git\/trees/, Response.json({ tree: [{ path: "run.sh", mode: "100755" }] }));
    await commit(
      "trunk",
      ["run.sh", "a.txt"].map((path) => ({ path, content: "x" })),
    );
    expect(bodiesOf(/POST .*git\/trees/)[0].tree.map(({ mode }) => mode)).toEqual(["100755", "100644"]);
  });

  test("a long file is read in parts, also where GitHub leaves its content out", async () => {
    const content = 'A "line"\n'.repeat(3_000);
    await commit("trunk", [{ path: "long.txt", content }]);
    const first = await inShop("get_file", { path: "long.txt" });
    const sha = new Bun.CryptoHasher("sha1").update(`blob ${content.length}\0${content}`).digest("hex");
    server.once(
      /contents/,
      Response.json({ name: "long.txt", type: "file", size: 2e6, sha, encoding: "none", content: "" }),
    );
    const second = await inShop("get_file", { path: "long.txt", offset: first.nextOffset });
    expect(first.content + second.content).toBe(content);
  });

  test.each([
    [{ content: "/9j/" }, "is not UTF-8 text"],
    [{ size: 5e7 }, "is 50000000 bytes long"],
    [{ type: "submodule" }, "is a submodule"],
  ])("%j is not read", async (file, message) => {
    server.once(/contents/, Response.json({ name: "a", type: "file", size: 3, sha: "1", encoding: "base64", ...file }));
    await expect(inShop("get_file", { path: "a" })).rejects.toThrow(message);
  });
});

describe("pull requests", () => {
  test("are opened once, read and merged", async () => {
    const opened = await openPull();
    expect(await inShop("create_pr", { head: "fix/total", title: "Again" })).toEqual({ ...opened, alreadyOpen: true });
    expect((await inShop("list_prs")).pulls).toMatchObject([{ number: 1, head: "fix/total", base: "trunk" }]);
    expect(await inShop("get_pr", { number: 1 })).toMatchObject({ user: "qa", merged: false, body: "It was wrong." });
    expect(await inShop("merge_pr", { number: 1, mergeMethod: "squash" })).toMatchObject({ merged: true });
    expect(await inShop("get_pr", { number: 1 })).toMatchObject({ state: "closed", merged: true });
  });

  test("are reviewed", async () => {
    await openPull();
    const comments = [{ path: "a.txt", position: 1, body: "Why a?" }];
    expect(await inShop("create_review", { number: 1, body: "Hm", comments })).toMatchObject({ state: "COMMENTED" });
    const listed = await inShop("list_pr_comments", { number: 1 });
    expect(listed.comments).toMatchObject([{ path: "a.txt", user: "qa", body: "Why a?" }]);
    expect(await inShop("get_review_thread", { number: 1, commentId: listed.comments[0].id })).toEqual(listed);
    await expect(inShop("get_review_thread", { number: 1, commentId: 99 })).rejects.toThrow("no review comment 99");
  });

  // The emulator has none of these.
  test("show their diff and files, and take a reply under the first comment of a thread", async () => {
    const file = { filename: "a.txt", status: "added", additions: 1, deletions: 0, patch: "+a" };
    server.once(
      /pulls\/1$/,
      ({ headers }) => new Response(headers.get("accept") === "application/vnd.github.diff" ? "+a\n" : "{}"),
    );
    server.once(/pulls\/1\/files/, Response.json([{ ...file, blob_url: "unwanted" }]));
    server.once(
      /GET .*pulls\/1\/comments/,
      Response.json([
        { id: 4, body: "?" },
        { id: 5, body: "!", in_reply_to_id: 4 },
      ]),
    );
    server.once(/POST .*pulls\/1\/comments\/4\/replies/, Response.json({ id: 6, html_url: "link" }));
    expect(await inShop("get_pr_diff", { number: 1 })).toEqual({ diff: "+a\n" });
    expect(await inShop("list_pr_files", { number: 1 })).toEqual({ files: [file] });
    expect(await inShop("reply_review_thread", { number: 1, commentId: 5, body: "Done" })).toMatchObject({ id: 6 });
    expect(bodiesOf(/replies/)).toEqual([{ body: "Done" }]);
  });
});

describe("issues", () => {
  test("are opened, discussed, labelled, closed and reopened", async () => {
    const { number } = await inShop("create_issue", { title: "Checkout fails", body: "Line 3", labels: ["e2e"] });
    const { id } = await inShop("add_issue_comment", { number, body: "Seen\nagain" });
    await inShop("reply_issue_comment", { number, commentId: id, body: "Fixed" });
    const { comments } = await inShop("get_issue_comments", { number });
    expect(comments.map(({ body }) => body)).toEqual(["Seen\nagain", "> Seen\n> again\n\nFixed"]);
    const label = async (mode, ...labels) => (await inShop("label_issue", { number, labels, mode })).labels.sort();
    expect(await label("add", "needs triage", "bug")).toEqual(["bug", "e2e", "needs triage"]);
    expect(await label("remove", "Needs Triage", "absent")).toEqual(["bug", "e2e"]);
    expect(await label("set", "flaky")).toEqual(["flaky"]);
    await inShop("close_issue", { number, stateReason: "not_planned" });
    expect(await inShop("get_issue", { number })).toMatchObject({
      state: "closed",
      state_reason: "not_planned",
      body: "Line 3",
    });
    expect(await inShop("list_issues")).toEqual({ issues: [] });
    await inShop("reopen_issue", { number });
    expect((await inShop("list_issues", { labels: ["flaky"] })).issues).toMatchObject([{ title: "Checkout fails" }]);
    expect(await inShop("list_issues", { labels: "bug" })).toEqual({ issues: [] });
  });

  test("are listed across pages", async () => {
    for (let count = 1; count <= 103; count++) await inShop("create_issue", { title: `Issue ${count}` });
    const first = await inShop("list_issues", { limit: 102 });
    const rest = await inShop("list_issues", { offset: first.nextOffset });
    expect(new Set([...first.issues, ...rest.issues].map(({ number }) => number)).size).toBe(103);
    expect([first.nextOffset, rest.nextOffset]).toEqual([102, undefined]);
  });

  test("are listed without pull requests", async () => {
    const issue = { number: 1, html_url: "link", title: "A", state: "open" };
    server.once(/issues/, Response.json([issue, { ...issue, number: 2, pull_request: { url: "link" } }]));
    expect(await inShop("list_issues")).toEqual({ issues: [issue] });
  });
});

test("finds repositories, issues, code, organisations and users", async () => {
  await commit("trunk", [{ path: "cart.txt", content: "A lantern" }]);
  await inShop("create_issue", { title: "Lantern & lamp" });
  expect((await call("search_repos", { query: "shop" })).repos).toMatchObject([{ full_name: "qa/shop" }]);
  expect((await call("search_issues", { query: "repo:qa/shop Lantern" })).issues).toMatchObject([{ number: 1 }]);
  expect(await call("search_code", { query: "lantern" })).toEqual({
    code: [{ path: "cart.txt", repository: "qa/shop" }],
  });
  expect((await call("list_repos", { owner: "qa" })).repos).toMatchObject([{ default_branch: "trunk" }]);
  expect((await call("list_repos")).repos).toContainEqual(expect.objectContaining({ full_name: "qa/shop" }));
  expect(await call("list_orgs")).toEqual({ orgs: ["acme"] });
  expect(await call("get_user")).toMatchObject({ login: "qa" });
  // The emulator does not list an organisation's repositories.
  server.once(/users\/acme$/, Response.json({ login: "acme", type: "Organization", html_url: "link" }));
  server.once(/orgs\/acme\/repos/, Response.json([{ full_name: "acme/site" }]));
  expect(await call("list_repos", { owner: "acme" })).toEqual({ repos: [{ full_name: "acme/site" }] });
});

describe("faults", () => {
  const no = (status, message, headers, errors) => Response.json({ message, errors }, { status, headers });

  test.each([
    ["Retry-After", () => no(403, "Slow down", { "retry-after": "3" }), 3_000],
    ["a spent allowance", () => no(403, "", { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1" }), 1_000],
    ["a secondary limit", () => no(403, "You have exceeded a secondary rate limit"), 60_000],
    ["a bare 429", () => no(429, ""), 60_000],
  ])("a write waits for %s, and is made once", async (_, answer, wait) => {
    server.once(/issues/, answer);
    await inShop("create_issue", { title: "Once" });
    expect(call.waits).toEqual([wait]);
    expect((await inShop("list_issues")).issues).toHaveLength(1);
  });

  test.each([
    [() => no(401, "Bad credentials"), /Bad credentials.*GITHUB_TOKEN has expired/],
    [() => no(403, "Not accessible", { "x-ratelimit-remaining": "9" }), /Not accessible.*Check the permissions/],
    [
      () => no(403, "", { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "9999999999" }),
      /limiting.*Try again in \d+ s/,
    ],
    [() => no(422, "Failed", {}, ["a", { message: "b" }, { field: "c", code: "invalid" }]), "Failed; a; b; c invalid"],
    [() => no(502, "Bad gateway"), "may have been carried out"],
  ])("a write is not repeated after fault %#", async (answer, message) => {
    server.once(/issues/, answer);
    await expect(inShop("create_issue", { title: "Once" })).rejects.toThrow(message);
    expect(server.seen).toHaveLength(1);
  });

  test("a next page on another origin is not asked for", async () => {
    await using other = standIn();
    server.once(/issues/, Response.json([], { headers: { link: `<${other.url}/issues?page=2>; rel="next"` } }));
    await expect(inShop("list_issues")).rejects.toThrow(`pointed to ${other.url}`);
    expect(other.seen).toEqual([]);
  });

  test("names cannot lead to another endpoint", async () => {
    await expect(inShop("get_file", { path: "../../../../user" })).rejects.toThrow('cannot be ".."');
    await expect(inShop("get_issue", { repo: "..", number: 1 })).rejects.toThrow('cannot be ".."');
    await expect(inShop("get_issue", { repo: "shop/pulls?", number: 1 })).rejects.toThrow("HTTP 404");
    expect(server.seen.map(({ line }) => line)).toEqual([`GET ${PREFIX}/repos/qa/shop%2Fpulls%3F/issues/1`]);
  });

  test("a file that holds the token is shown without it", async () => {
    await commit("trunk", [{ path: "leak.txt", content: `key=${TOKEN}` }]);
    expect((await inShop("get_file", { path: "leak.txt" })).content).toBe("key={{GITHUB_TOKEN}}");
  });
});

test("the address is github.com's unless another is set", () => {
  expect(baseOf({})).toBe("https://api.github.com");
});
