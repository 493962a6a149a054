// No tool is run here, so nothing is sent.
import { expect, test } from "bun:test";
import { github } from "../github/service";
import { jira } from "../jira/service";
import { slack } from "../slack/service";
import { baseAddress } from "./address";

test.each([
  [jira, {}, ["JIRA_BASE_URL", "JIRA_EMAIL", "JIRA_API_TOKEN"]],
  [jira, { JIRA_EMAIL: "a", JIRA_API_TOKEN: " " }, ["JIRA_BASE_URL", "JIRA_API_TOKEN"]],
  [jira, { ATLASSIAN_CLOUD_ID: "a" }, ["ATLASSIAN_ACCESS_TOKEN"]],
  [jira, { JIRA_EMAIL: "a", ATLASSIAN_CLOUD_ID: "a", ATLASSIAN_ACCESS_TOKEN: "b" }, []],
  [github, { GITHUB_TOKEN: "" }, ["GITHUB_TOKEN"]],
  [slack, {}, ["SLACK_BOT_TOKEN"]],
  [slack, { SLACK_WEBHOOK_URL: "a" }, []],
])("names what the nearest login lacks, case %#", (service, env, missing) => {
  expect(service.missing(env)).toEqual(missing);
});

test("gives its secrets, trimmed, and no other variable", () => {
  const env = { SLACK_BOT_TOKEN: "abc\n", SLACK_CHANNEL: "builds", GITHUB_TOKEN: "def" };
  expect(slack.secrets(env)).toEqual({ SLACK_BOT_TOKEN: "abc" });
});

test("makes no tools from a missing or broken token", () => {
  const env = { GITHUB_API_URL: "http://127.0.0.1:1" };
  expect(() => github.tools({ env })).toThrow("The github tools lack GITHUB_TOKEN.");
  expect(() => github.tools({ env: { ...env, GITHUB_TOKEN: "ab\ncd" } })).toThrow(/^GITHUB_TOKEN holds a space/);
});

test.each([
  "git.example.test",
  "http://git.example.test",
  "http://127.0.0.1.example.test",
  "https://a:b@git.example.test",
])("%s is no address for a token", (address) => {
  expect(() => baseAddress(address, "URL")).toThrow(/^URL is not an address that zibby sends to.$/);
});

test("a base address keeps its path", () => {
  expect(baseAddress("https://git.example.test/api/v3/", "URL")).toBe("https://git.example.test/api/v3");
});
