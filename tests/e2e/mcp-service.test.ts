// `zibby mcp jira|github|slack`, through the executable.
import { expect, test } from "bun:test";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ROOT, runZibby, tempProject } from "../support/executable";
import { fakeJira } from "../support/fake-jira";
import { emulated, onLoopback } from "../support/services";

const TOKEN = "test-token-41d7e0c3b8";

async function connect(args, cwd, env) {
  const client = new Client({ name: "test", version: "0" });
  const command = join(ROOT, "dist/zibby");
  await client.connect(new StdioClientTransport({ command, args: ["mcp", ...args], cwd, env: onLoopback(env) }));
  return {
    tools: (await client.listTools()).tools,
    async call(name, args) {
      const { content, isError } = await client.callTool({ name, arguments: args });
      return isError ? content[0].text : JSON.parse(content[0].text);
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

test("jira takes its login from the project's .env, and attaches a session's file", async () => {
  await using site = fakeJira();
  const path = ".zibby/output/sessions/1/shot.png";
  const dotEnv = Object.entries(onLoopback(site.env)).map((pair) => pair.join("="));
  using project = tempProject({ ".env": dotEnv.join("\n"), [path]: "pixels" });
  await using jira = await connect(["jira"], project.path, {});
  expect(jira.tools.find(({ name }) => name === "jira_search").inputSchema.required).toEqual(["jql"]);
  const { key: issueKey } = await jira.call("jira_create_issue", {
    projectKey: "SHOP",
    summary: "Total",
    description: "Wrong",
  });
  await jira.call("jira_add_attachment", { issueKey, path });
  expect(await site.issues[0].files[0].text()).toBe("pixels");
  expect(await jira.call("jira_add_attachment", { issueKey, path: ".env" })).toStartWith(
    "Error: .env is missing, hidden",
  );
  expect(await jira.call("jira_search", { jql: "project = SHOP" })).toMatchObject({ issues: [{ summary: "Total" }] });
});

test("github commits to a branch and opens a pull request", async () => {
  const repos = [{ owner: "qa", name: "shop", auto_init: true }];
  await using server = await emulated("github", {
    tokens: { [TOKEN]: { login: "qa" } },
    github: { users: [{ login: "qa" }], repos },
  });
  using project = tempProject();
  await using github = await connect(["github"], project.path, { GITHUB_TOKEN: TOKEN, GITHUB_API_URL: server.url });
  const call = (tool, args) => github.call(`github_${tool}`, { owner: "qa", repo: "shop", ...args });
  const file = { path: "specs/cart.txt", content: "Open the cart\n" };
  await call("create_branch", { branch: "spec" });
  await call("commit_files", { branch: "spec", message: "Add a spec", files: [file] });
  expect(await call("get_file", { path: file.path, ref: "spec" })).toMatchObject(file);
  expect(await call("create_pr", { head: "spec", title: "Add a spec" })).toMatchObject({ number: 1 });
});

test("slack posts after a rate limit, and uploads from the folder of --files alone", async () => {
  await using server = await emulated("slack", { tokens: { [TOKEN]: { login: "U000000001" } } });
  using project = tempProject({ "out/log.txt": "Line 3", "notes.txt": "Private" });
  const env = { SLACK_BOT_TOKEN: TOKEN, SLACK_API_URL: `${server.url}/api`, SLACK_CHANNEL: "general" };
  await using slack = await connect(["slack", "--files", "out"], project.path, env);
  server.once(/postMessage/, new Response("", { status: 429, headers: { "retry-after": "0" } }));
  const { ts: thread_ts } = await slack.call("slack_post_message", { text: "Failed" });
  await slack.call("slack_upload_file", { path: "log.txt", thread_ts });
  expect(await slack.call("slack_upload_file", { path: "../notes.txt" })).toContain("outside");
  const { messages } = await slack.call("slack_get_thread_replies", { thread_ts });
  expect(messages).toMatchObject([{ text: "Failed" }, { files: [{ name: "log.txt" }] }]);
});

test("a call that came before the input ended is answered, and no token is printed", async () => {
  await using site = fakeJira();
  site.once(/issue/, Response.json({ errorMessages: [`Bad ${site.env.JIRA_API_TOKEN}`] }, { status: 400 }));
  using project = tempProject();
  const params = { name: "jira_get_issue", arguments: { issueKey: "SHOP-1" } };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`;
  const env = { ...onLoopback(site.env), ZIBBY_DEBUG: "1" };
  const outcome = await runZibby(["mcp", "jira"], { cwd: project.path, env, input });
  expect(outcome).toEqual({ exit: 0, stdout: expect.stringContaining("Bad {{JIRA_API_TOKEN}}"), stderr: "" });
});

test.each([
  [["jira"], /lack JIRA_BASE_URL, JIRA_EMAIL, JIRA_API_TOKEN.*or ATLASSIAN_ACCESS_TOKEN \+ ATLASSIAN_CLOUD_ID/s],
  [["slack", "--files", "nowhere"], /There is no folder nowhere/],
  [["github", "--files", "."], /Unknown flag/],
])("%j does not start", async (args, message) => {
  using project = tempProject();
  const outcome = await runZibby(["mcp", ...args], { cwd: project.path });
  expect(outcome).toEqual({ exit: 3, stdout: "", stderr: expect.stringMatching(message) });
});
