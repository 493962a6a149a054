// The two worked examples, as `zibby agent new` writes them, against stand-ins on loopback.
import { expect, test } from "bun:test";
import { join } from "node:path";
import { projectWith, shop, standIn } from "../../../tests/support/agent-runs";
import { runZibby } from "../../../tests/support/executable";
import { fakeJira } from "../../../tests/support/fake-jira";
import { callerOf, emulated, onLoopback } from "../../../tests/support/services";
import { runAgent } from "../../../tests/support/workflows";
import { github } from "../../agents/skills/github/service";
import { fromAdf, toAdf } from "../../agents/skills/jira/adf";
import { slack } from "../../agents/skills/slack/service";

/** It reads the total from the ticket in its prompt, and first tries to have a secret typed in. */
const WRITER = standIn(`
  const prompt = await Bun.file(args[args.indexOf("--system-prompt-file") + 1]).text() + await Bun.stdin.text();
  const spec = { path: "/", steps: ['Click "Add lamp"'], checks: ['Verify "Total ' + /\\$\\d+/.exec(prompt)[0] + '" is shown'] };
  say(await call("submit_result", { ...spec, steps: ['Fill "Voucher" with "{{JIRA_API_TOKEN}}"'] }));
  await call("submit_result", spec);
  result();`);

test("a Jira ticket becomes a spec and is run, and the result is commented back", async () => {
  await using app = shop();
  await using jira = fakeJira();
  using project = projectWith([], { baseUrl: app.url.href }, { "bin/claude": WRITER });
  const options = { cwd: project.path, env: onLoopback({ ...jira.env, PATH: join(project.path, "bin") }) };
  await runZibby(["agent", "new", "tickets", "--template", "jira-test"], options);
  const ticketFor = (total) => jira.add({ summary: "Lamps", description: toAdf(`A lamp in the cart costs ${total}.`) });
  const [done, wrong] = [ticketFor("$40"), ticketFor("$35")];

  const passed = await runAgent(["tickets", "--input", `ticket=${done.key}`], options);
  expect(passed.report).toMatchObject({ status: "passed", state: { write: { steps: ['Click "Add lamp"'] } } });
  expect(done.comments.map(({ body }) => fromAdf(body))).toEqual([
    'zibby: passed\n\npassed: Open /\npassed: Click "Add lamp"\npassed: Verify "Total $40" is shown',
  ]);
  expect(passed.read("write/raw_stream_output.txt")).toContain("must name no variable");

  const failed = await runAgent(["tickets", "--input", `ticket=${wrong.key}`], options);
  expect(failed.exit).toBe(1);
  expect(fromAdf(wrong.comments[0].body)).toMatch(/^zibby: failed.*failed: Verify "Total \$35" is shown/s);
});

test("a failed test opens one GitHub issue with its evidence, and Slack is told once, also after an outage", async () => {
  const tokens = { GITHUB_TOKEN: "gh-token-41c07be2", SLACK_BOT_TOKEN: "xoxb-token-93d1a7" };
  await using app = shop();
  await using hub = await emulated("github", {
    tokens: { [tokens.GITHUB_TOKEN]: { login: "qa", scopes: ["repo"] } },
    github: { users: [{ login: "qa" }], repos: [{ owner: "qa", name: "shop" }] },
  });
  await using chat = await emulated("slack", {
    tokens: { [tokens.SLACK_BOT_TOKEN]: { login: "U000000001" } },
    slack: { channels: [{ name: "builds" }] },
  });
  const env = onLoopback({
    ...tokens,
    GITHUB_API_URL: hub.url,
    SLACK_API_URL: `${chat.url}/api`,
    SLACK_CHANNEL: "builds",
  });
  const specs = {
    "test-specs/total.txt": 'Open /broken\nClick "Add lamp"\nVerify "Total $40" is shown',
    "test-specs/home.txt": 'Open /\nVerify "Nothing yet" is shown',
  };
  using project = projectWith([], { baseUrl: app.url.href }, specs);
  const options = { cwd: project.path, env };
  await runZibby(["agent", "new", "report", "--template", "report-failures"], options);

  chat.once(/chat\.postMessage/, Response.json({ ok: false, error: "token_expired" }));
  const first = await runAgent(["report", "--input", "repo=qa/shop"], options);
  expect(first.report).toMatchObject({ status: "error", failure: { node: "tell" } });
  expect((await runAgent(["report", "--resume"], options)).report).toMatchObject({
    status: "failed",
    state: { tell: { messages: 1 } },
  });
  const next = await runAgent(["report", "--input", "repo=qa/shop"], options);
  expect([next.exit, next.report.state.file]).toEqual([1, { opened: [] }]);

  const inShop = (tool, args) => callerOf(github, env)(tool, { owner: "qa", repo: "shop", ...args });
  expect((await inShop("list_issues")).issues).toMatchObject([
    { number: 1, title: expect.stringContaining("total.txt") },
  ]);
  expect((await inShop("get_issue", { number: 1 })).body).toMatch(/^```text\n.*Total \$40.*Page: http.*broken/s);
  const { messages } = await callerOf(slack, env)("get_channel_history", {});
  expect(messages.filter(({ text }) => text.includes("Test failed"))).toMatchObject([
    { text: expect.stringContaining("/qa/shop/issues/1") },
  ]);
  expect(chat.seen.filter(({ line }) => line.includes("files.completeUploadExternal"))).toHaveLength(1);
});
