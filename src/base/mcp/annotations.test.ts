// Clients run a tool that only reads without asking, so none that writes may be taken for one.
import { expect, test } from "bun:test";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { z } from "zod";
import { github } from "../../agents/skills/github/service";
import { jira } from "../../agents/skills/jira/service";
import { slack } from "../../agents/skills/slack/service";
import { workspaceTools } from "../../agents/workspace";
import { memoryTools } from "../../memory/tools/tools";
import { browserTools } from "../../runner/tools/tools";
import { proxy } from "./proxy";
import { serverFor } from "./server";
import { Toolbox } from "./toolbox";

const NOWHERE = "http://127.0.0.1:1";
const env = {
  ...{ GITHUB_TOKEN: "t", GITHUB_API_URL: NOWHERE, SLACK_BOT_TOKEN: "t", SLACK_API_URL: NOWHERE },
  ...{ JIRA_API_TOKEN: "t", JIRA_EMAIL: "ann@example.test", JIRA_BASE_URL: NOWHERE },
};

const namesOf = (tools, readOnlyHint) =>
  new Toolbox(tools)
    .list()
    .filter(({ annotations }) => annotations.readOnlyHint === readOnlyHint)
    .map(({ name }) => name.replace(/^[a-z]+_/, ""))
    .sort()
    .join(" ");

test("the browser's, memory's and the workspace's tools say whether they only read", () => {
  expect(namesOf(browserTools({}), true)).toBe(
    "check console_messages find network_requests remember snapshot take_screenshot wait_for",
  );
  expect(namesOf(memoryTools({}), false)).toBe("save_insight");
  expect(namesOf(workspaceTools(".", "edit"), false)).toBe("edit write");
});

test("so do the services' tools", () => {
  expect(namesOf(slack.tools({ env }), false)).toBe("add_reaction post_message reply_to_thread upload_file");
  expect(namesOf(jira.tools({ env }), false)).toBe(
    "add_attachment add_comment create_issue edit_issue move_issue_to_sprint move_to_active_sprint transition_issue",
  );
  expect(namesOf(github.tools({ env }), false)).toBe(
    "add_issue_comment close_issue commit_files create_branch create_issue create_pr create_review label_issue " +
      "merge_pr reopen_issue reply_issue_comment reply_review_thread",
  );
});

test("another server's annotations are passed on", async () => {
  const annotations = { title: "Look", readOnlyHint: true, openWorldHint: false };
  const [near, far] = InMemoryTransport.createLinkedPair();
  await serverFor(new Toolbox([{ name: "look", description: "", input: z.object({}), annotations }])).connect(far);
  const { tools } = await proxy(near, new AbortController().signal);
  expect(new Toolbox(tools).list()).toMatchObject([{ annotations }]);
});
