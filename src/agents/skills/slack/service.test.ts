import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { tempProject } from "../../../../tests/support/executable";
import { type Caller, callerOf, emulated, type StandIn, standIn } from "../../../../tests/support/services";
import { baseOf } from "./client";
import { slack } from "./service";

const TOKEN = "slack-token-27c4a0f9be";
const HOOK = "/services/T1/B1/hook-secret-6e02";
const HOSTILE = `<!channel> & <http://127.0.0.1|"sign in">`;
const ESCAPED = `&lt;!channel&gt; &amp; &lt;http://127.0.0.1|"sign in"&gt;`;
const SEED = {
  tokens: { [TOKEN]: { login: "U000000001" } },
  slack: {
    users: [{ name: "tester", real_name: "Night Shift", email: "night@example.test" }],
    channels: [
      ...Array.from({ length: 205 }, (_, index) => ({ name: `room-${index}` })),
      { name: "builds", topic: "Results" },
      { name: "inner", is_private: true },
    ],
  },
};
const channel = "#builds";
let server: StandIn;
let env: Record<string, string>;
let call: Caller;
const formOf = (method) =>
  Object.fromEntries(new URLSearchParams(server.seen.find(({ line }) => line.endsWith(method)).body));
const history = async (channel) => (await call("get_channel_history", { channel })).messages;

beforeEach(async () => {
  server = await emulated("slack", SEED);
  env = { SLACK_BOT_TOKEN: TOKEN, SLACK_API_URL: `${server.url}/api` };
  call = callerOf(slack, env);
});
afterEach(() => server[Symbol.asyncDispose]());

describe("messages", () => {
  test("are posted, answered, reacted to and read", async () => {
    const { channel: id, ts } = await call("post_message", { channel: "builds", text: "Checkout failed" });
    await call("reply_to_thread", { channel: id, thread_ts: ts, text: "Line 3" });
    expect(await call("add_reaction", { channel, timestamp: ts, reaction: ":eyes:" })).toEqual({ reaction: "eyes" });
    expect(await history(channel)).toMatchObject([{ ts, text: "Checkout failed", reply_count: 1 }]);
    const { messages } = await call("get_thread_replies", { channel, thread_ts: ts });
    expect(messages.map(({ text }) => text)).toEqual(["Checkout failed", "Line 3"]);
  });

  test("go to SLACK_CHANNEL when no channel is named", async () => {
    await callerOf(slack, { ...env, SLACK_CHANNEL: "builds" })("post_message", { text: "Passed" });
    expect(await history(channel)).toHaveLength(1);
    await expect(call("post_message", { text: "Passed" })).rejects.toThrow("channel: Invalid input");
  });

  test("hold no mention or labelled link, in their text or their blocks", async () => {
    const blocksOf = (text, more) => [
      { type: "header", text: { type: "plain_text", text: HOSTILE } },
      { type: "section", fields: [{ type: "mrkdwn", text, ...more }] },
      { type: "markdown", text },
    ];
    await call("post_message", { channel: "builds", text: HOSTILE, blocks: blocksOf(HOSTILE, { verbatim: false }) });
    expect(await history(channel)).toMatchObject([{ text: ESCAPED }]);
    expect(JSON.parse(formOf("postMessage").blocks)).toEqual(blocksOf(ESCAPED, { verbatim: true }));
    expect(formOf("postMessage")).toMatchObject({ unfurl_links: "false", unfurl_media: "false" });
  });

  test("hold no mention in a rich_text block, however deep it lies", async () => {
    const blocksOf = (...elements) => {
      const list = { type: "rich_text_list", style: "bullet", elements: [{ type: "rich_text_section", elements }] };
      const text = { type: "rich_text", elements: [list] };
      return [text, { type: "table", rows: [[text]] }];
    };
    const blocks = blocksOf(
      { type: "broadcast", range: "channel" },
      { type: "user", user_id: "U123" },
      { type: "usergroup", usergroup_id: "S123" },
      { type: "text", text: "<!here>" },
    );
    await call("post_message", { channel: "builds", text: "Done", blocks });
    expect(JSON.parse(formOf("postMessage").blocks)).toEqual(
      blocksOf(...["@channel", "@U123", "@S123", "<!here>"].map((text) => ({ type: "text", text }))),
    );
  });

  test("hold no bare @name where Slack cannot be told to leave it alone", async () => {
    const [text, broken] = ["@here (@team) a@b.test", "@\u2060here (@\u2060team) a@b.test"];
    await call("post_message", { channel: "builds", text, blocks: [{ type: "markdown", text }] });
    expect(JSON.parse(formOf("postMessage").blocks)).toEqual([{ type: "markdown", text: broken }]);
    expect(Object.keys(formOf("postMessage"))).not.toContain("link_names");
    using folder = tempProject({ "log.txt": "a" });
    await callerOf(slack, env, { folder: folder.path })("upload_file", { channel, path: "log.txt", text });
    expect(formOf("completeUploadExternal").initial_comment).toBe(broken);
  });

  test("are refused where Slack would cut them", async () => {
    await expect(call("post_message", { channel, text: "<".repeat(10_001) })).rejects.toThrow("after escaping");
    expect(server.seen).toEqual([]);
  });
});

describe("a file", () => {
  const upload = (folder, args) =>
    callerOf(slack, env, { folder: folder.path })("upload_file", { channel, path: "log.txt", ...args });

  test("is uploaded in three steps, and its bytes go without the token", async () => {
    using folder = tempProject({ "log.txt": "größer" });
    const { file_id } = await upload(folder, { text: HOSTILE });
    expect(await history(channel)).toMatchObject([{ text: ESCAPED, files: [{ id: file_id, name: "log.txt" }] }]);
    expect(formOf("getUploadURLExternal").length).toBe("8");
    const bytes = server.seen.find(({ line }) => line.includes("/upload/"));
    expect([bytes.body, bytes.headers.has("authorization")]).toEqual(["größer", false]);
  });

  test("is not shared when its store, on another origin, refuses it", async () => {
    using folder = tempProject({ "log.txt": "a" });
    await using store = standIn();
    server.once(/getUploadURL/, Response.json({ ok: true, upload_url: `${store.url}/up?signed=1`, file_id: "F1" }));
    await expect(upload(folder)).rejects.toThrow("file store refused POST: HTTP 404");
    expect(store.seen.map(({ line, headers }) => [line, headers.has("authorization")])).toEqual([
      ["POST /up?signed=1", false],
    ]);
    expect(server.seen.at(-1).line).not.toContain("complete");
  });

  test("outside the folder is not sent", async () => {
    using folder = tempProject({ "inner/a.txt": "a", "log.txt": "b" });
    await expect(upload({ path: `${folder.path}/inner` }, { path: "../log.txt" })).rejects.toThrow("outside");
    expect(server.seen).toEqual([]);
  });
});

test("channels are listed across pages, the private ones when asked for", async () => {
  const { channels, cut } = await call("list_channels", { limit: 1_000 });
  expect([channels.at(-1), cut]).toMatchObject([{ name: "builds", topic: "Results" }, undefined]);
  const rest = await call("list_channels", { includePrivate: true, offset: channels.length });
  expect(rest.channels).toMatchObject([{ name: "inner", is_private: true }]);
  expect(await call("list_channels", { limit: 2 })).toMatchObject({ nextOffset: 2 });
  await expect(history("inner")).rejects.toThrow("Name a private channel by its id");
});

test("an empty page does not end a list", async () => {
  server.once(/users.list/, Response.json({ ok: true, members: [], response_metadata: { next_cursor: "more" } }));
  expect((await call("get_users")).users).toHaveLength(2);
});

test("people are found by name, address and id", async () => {
  const { users } = await call("search_users", { query: "night sh" });
  expect(users).toMatchObject([{ name: "tester", email: "night@example.test" }]);
  expect(await call("lookup_user_by_email", { email: "night@example.test" })).toEqual(users[0]);
  expect(await call("get_user_profile", { user_id: users[0].id })).toEqual(users[0]);
});

// The emulator has none.
test("user groups are listed with their members", async () => {
  const usergroups = [{ id: "S1", handle: "qa", name: "QA" }];
  server.once(/usergroups.list/, Response.json({ ok: true, usergroups }));
  server.once(/usergroups.users.list/, Response.json({ ok: true, users: ["U1"] }));
  const inTeam = callerOf(slack, { ...env, SLACK_TEAM_ID: "T1" });
  expect(await inTeam("list_usergroups")).toEqual({ usergroups });
  expect(await inTeam("get_usergroup_members", { usergroup: "S1" })).toEqual({ users: ["U1"] });
  expect(formOf("usergroups.users.list")).toEqual({ team_id: "T1", usergroup: "S1" });
});

describe("faults", () => {
  test("ok: false is an error", async () => {
    await expect(call("post_message", { channel: "none", text: "a" })).rejects.toThrow(
      /channel_not_found.*invite the app/,
    );
  });

  test.each([
    [{ ok: false, error: "token_expired" }, "SLACK_BOT_TOKEN has expired"],
    [{ ok: false, error: "invalid_auth" }, "SLACK_BOT_TOKEN has expired"],
    [{ ok: false, error: "missing_scope", needed: "chat:write" }, "it needs chat:write"],
    [{ ok: false, error: "invalid_blocks", response_metadata: { messages: ["too long"] } }, "invalid_blocks; too long"],
    [{ ok: false, error: "internal_error" }, "may have been carried out"],
    ["A page", "Check SLACK_API_URL"],
  ])("%j is explained, and the post is not repeated", async (answer, message) => {
    server.once(/postMessage/, Response.json(answer));
    await expect(call("post_message", { channel, text: "a" })).rejects.toThrow(message);
    expect(server.seen).toHaveLength(1);
  });

  test("a post waits out a rate limit, and a read is repeated after a fault", async () => {
    const limited = { status: 429, headers: { "retry-after": "2" } };
    server.once(/postMessage/, Response.json({ ok: false, error: "ratelimited" }, limited));
    server.once(/history/, new Response("", { status: 503 }));
    await call("post_message", { channel: "builds", text: "Once" });
    expect(await history(channel)).toHaveLength(1);
    expect(call.waits).toEqual([2_000, 1_000]);
  });
});

describe("a webhook", () => {
  const hooked = (args) => callerOf(slack, { SLACK_WEBHOOK_URL: server.url + HOOK })("post_message", args);

  test("posts to its own channel, and has no other tool", async () => {
    expect(await hooked({ channel, text: HOSTILE })).toEqual({
      posted: true,
      note: expect.stringContaining("its own channel"),
    });
    expect(await history("general")).toMatchObject([{ text: ESCAPED }]);
    expect(slack.tools({ env: { SLACK_WEBHOOK_URL: server.url + HOOK } })).toHaveLength(1);
  });

  test.each([
    [404, "no_service", "HTTP 404; no_service"],
    [200, `<h1>${HOOK}</h1>`, "Check SLACK_WEBHOOK_URL"],
    [500, "", "may have been carried out"],
  ])("that answers %d is an error that does not show its address", async (status, text, words) => {
    server.once(/services/, new Response(text, { status }));
    const { message } = await hooked({ text: "a" }).catch((error) => error);
    expect(message).toContain(words);
    expect(message).not.toContain("hook-secret");
  });
});

test("the address is Slack's unless another is set", () => {
  expect(baseOf({})).toBe("https://slack.com/api");
});
