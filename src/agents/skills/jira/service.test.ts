import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { tempProject } from "../../../../tests/support/executable";
import { type FakeJira, fakeJira } from "../../../../tests/support/fake-jira";
import { type Caller, callerOf } from "../../../../tests/support/services";
import { toAdf } from "./adf";
import { loginOf } from "./client";
import { jira } from "./service";

const issueKey = "SHOP-1";
let site: FakeJira;
let call: Caller;

beforeEach(() => {
  site = fakeJira();
  site.add({ summary: "First" });
  call = callerOf(jira, site.env);
});
afterEach(() => site[Symbol.asyncDispose]());

describe("issues", () => {
  test("are created, edited and read", async () => {
    const issue = { projectKey: "SHOP", issueType: "Bug", priority: "High", labels: ["e2e"], assigneeId: "a1" };
    const created = await call("create_issue", { ...issue, summary: "Total is\nwrong ", description: "*One*\n\nTwo" });
    expect(created).toEqual({ key: "SHOP-2", url: `${site.url}/browse/SHOP-2` });
    expect(site.issues[1].fields.assignee).toEqual({ accountId: "a1" });
    expect(await call("get_issue", { issueKey: "SHOP-2" })).toEqual({
      ...created,
      summary: "Total is wrong",
      status: "To Do",
      issuetype: "Bug",
      priority: "High",
      labels: ["e2e"],
      description: "*One*\n\nTwo",
    });
    const fields = { description: "Three", priority: "Low", customfield_1: toAdf("Given a cart"), customfield_2: 5 };
    await call("edit_issue", { issueKey, fields });
    expect(await call("get_issue", { issueKey, fields: ["customfield_1", "customfield_2"] })).toMatchObject({
      ...fields,
      customfield_1: "Given a cart",
    });
  });

  test("are searched page by page, and the reply says when there are more", async () => {
    for (let count = 2; count <= 8; count++) site.add({ summary: `Issue ${count}` });
    const first = await call("search", { jql: "project = SHOP", maxResults: 7 });
    expect(first).toMatchObject({ nextOffset: 7, cut: expect.any(String) });
    expect(first.issues.map(({ key }) => key)).toEqual(site.issues.slice(0, 7).map(({ key }) => key));
    expect(await call("search", { jql: "project = SHOP", offset: 7 })).toEqual({
      issues: [{ key: "SHOP-8", summary: "Issue 8", status: "To Do" }],
    });
    expect(await call("search", { jql: "project = NONE" })).toEqual({ issues: [] });
  });

  test("a search stops at an empty page, sends its values as strings, and is repeated after a fault", async () => {
    site.once(/search/, new Response("", { status: 503 }), Response.json({ issues: [], nextPageToken: "again" }));
    expect(await call("search", { jql: "labels = ?", values: ['a"b'] })).toEqual({ issues: [] });
    expect(JSON.parse(site.seen[1].body).jql).toBe('labels = "a\\"b"');
  });

  test("take comments, which are read newest first", async () => {
    for (const body of ["a", "b", "c", "\n<b>d</b>\n\n"]) await call("add_comment", { issueKey, body });
    const { comments } = await call("get_comments", { issueKey });
    expect(comments.map(({ body }) => body.trim())).toEqual(["<b>d</b>", "c", "b", "a"]);
  });

  test("move by status, by a transition's name or by its id", async () => {
    const move = async (args) => (await call("transition_issue", { issueKey, ...args })).status;
    expect((await call("transition_issue", { issueKey })).transitions[1]).toEqual({
      id: "21",
      name: "Start",
      to: "In Progress",
    });
    expect(site.issues[0].fields.status.name).toBe("To Do");
    expect(await move({ toStatus: "done" })).toBe("Done");
    expect(await move({ toStatus: "Reopen" })).toBe("To Do");
    expect(await move({ transitionId: 21 })).toBe("In Progress");
    expect(site.issues[0].fields.status.name).toBe("In Progress");
    await expect(move({ toStatus: "Lost" })).rejects.toThrow(/no transition "Lost".*31 \(Finish, to Done\)/);
  });

  test("take a file from the folder", async () => {
    const bytes = new Uint8Array([137, 80, 0, 255]);
    using folder = tempProject({ "shots/ü 1.png": bytes });
    const attach = callerOf(jira, site.env, { folder: folder.path });
    const { attachment } = await attach("add_attachment", { issueKey, path: "shots/ü 1.png" });
    expect(attachment).toEqual({ id: "1", filename: "ü 1.png", size: 4 });
    expect(await site.issues[0].files[0].bytes()).toEqual(bytes);
    await expect(attach("add_attachment", { issueKey, path: ".." })).rejects.toThrow("hidden or outside");
  });
});

test("lists projects, types and statuses", async () => {
  expect(await call("list_projects")).toEqual({ projects: [{ key: "SHOP", name: "Shop" }] });
  expect((await call("list_issue_types", { projectKey: "SHOP" })).issueTypes).toHaveLength(4);
  expect(await call("list_statuses", { projectKey: "SHOP" })).toEqual({ statuses: ["To Do", "In Progress", "Done"] });
  expect((await call("list_statuses")).statuses).toContain("Archived");
});

describe("sprints", () => {
  test("are listed once each, and take issues", async () => {
    expect((await call("list_sprints", { projectKey: "SHOP" })).sprints).toEqual(site.sprints);
    expect(await call("move_to_active_sprint", { issueKey })).toEqual({ key: issueKey, sprintId: 2 });
    await call("create_issue", { projectKey: "SHOP", summary: "Now", moveToActiveSprint: true });
    await call("move_issue_to_sprint", { issueKey, sprintId: 3 });
    expect((await call("get_sprint_issues", { sprintId: 2 })).issues).toMatchObject([{ summary: "Now" }]);
  });

  test("none is guessed among two, and then no issue is created", async () => {
    site.sprints[2].state = "active";
    const creating = call("create_issue", { projectKey: "SHOP", summary: "Now", moveToActiveSprint: true });
    await expect(creating).rejects.toThrow("SHOP has 2 active sprints");
    expect(site.issues).toHaveLength(1);
  });

  test("an issue that misses its sprint is still reported as created", async () => {
    expect(await call("create_issue", { projectKey: "SHOP", summary: "Later", sprintId: 9 })).toMatchObject({
      key: "SHOP-2",
      warning: expect.stringContaining("could not find the sprint"),
    });
  });
});

describe("signing in", () => {
  test("goes through the gateway with OAuth or a scoped token", async () => {
    const oauth = callerOf(jira, { ...site.oauthEnv, ATLASSIAN_INSTANCE_URL: `${site.url}/` });
    expect(await oauth("get_issue", { issueKey })).toMatchObject({
      summary: "First",
      url: `${site.url}/browse/SHOP-1`,
    });
    const scoped = callerOf(jira, { ...site.env, JIRA_BASE_URL: `${site.url}/ex/jira/cloud-1` });
    expect(await scoped("get_issue", { issueKey })).not.toHaveProperty("url");
  });

  test("prefers the API token, and otherwise knows the gateway's address", () => {
    expect(loginOf({ ...site.oauthEnv, ...site.env }).authorization).toStartWith("Basic ");
    expect(loginOf({ ATLASSIAN_CLOUD_ID: "c1" }).base).toBe("https://api.atlassian.com/ex/jira/c1");
  });

  test("an expired token is an error, not an empty search or a missing issue", async () => {
    const expired = callerOf(jira, { ...site.env, JIRA_API_TOKEN: "expired-token" });
    await expect(expired("search", { jql: "project = SHOP" })).rejects.toThrow("the token has expired");
    await expect(expired("get_issue", { issueKey })).rejects.toThrow("the token has expired");
    // The same, where a proxy has dropped the header that says so.
    site.once(/search/, Response.json({ issues: [] }), Response.json({ values: [], total: 0 }));
    await expect(expired("search", { jql: "project = SHOP" })).rejects.toThrow(/HTTP 401.*Renew/);
    await expect(expired("list_projects")).rejects.toThrow(/HTTP 401.*Renew/);
  });

  test("an error that repeats the login does not show it", async () => {
    site.once(/issue/, ({ headers }) =>
      Response.json({ errorMessages: [headers.get("authorization")] }, { status: 400 }),
    );
    const { message } = await call("get_issue", { issueKey }).catch((error) => error);
    expect(message).toContain("{{JIRA_API_TOKEN}}");
    expect(message).not.toContain(site.seen[0].headers.get("authorization").slice(-12));
  });
});

test("a comment waits out a rate limit, and is made once", async () => {
  site.once(/comment/, new Response("", { status: 429, headers: { "retry-after": "7" } }));
  await call("add_comment", { issueKey, body: "Passed" });
  expect(call.waits).toEqual([7_000]);
  expect(site.issues[0].comments).toHaveLength(1);
});

test.each([
  ["get_issue", { issueKey: "SHOP-9" }, /HTTP 404; Issue does not exist.*Check the key/],
  ["get_issue", { issueKey: "SHOP-1/../../myself" }, "expected a key such as SHOP-12"],
  ["search", { jql: "ORDER BY created" }, "Unbounded JQL"],
  ["create_issue", { projectKey: "SHOP", summary: "A", issueType: "Wish" }, "issuetype: Specify a valid issue type"],
  ["create_issue", { projectKey: "SHOP", summary: "A".repeat(256) }, "summary: Too big"],
  ["create_issue", { projectKey: "SHOP", summary: "A", labels: ["a b"] }, "a label has no spaces"],
  ["create_issue", { projectKey: "SHOP", summary: "A", sprint: "Next" }, 'Unrecognized key: "sprint"'],
  ["edit_issue", { issueKey, fields: { status: "Done" } }, "Use jira_transition_issue"],
  ["edit_issue", { issueKey, fields: { description: { type: "doc" } } }, "must be an Atlassian Document"],
  ["add_comment", { issueKey, body: " \n" }, "expected some text"],
  ["add_attachment", { issueKey, path: "a.png" }, "given no folder"],
])("%s refuses bad input, case %#", async (tool, args, message) => {
  await expect(call(tool, args)).rejects.toThrow(message);
  expect(site.issues).toHaveLength(1);
});
