// Runs the project's tests. Each that fails gets one GitHub issue while that is open, and Slack hears of the new ones.
// It needs GITHUB_TOKEN, SLACK_BOT_TOKEN and SLACK_CHANNEL in .env.
import { callTool, runTests, WorkflowGraph, z } from "@zibby/core";

/** GitHub refuses a body of more than 65,536 characters. */
const LONGEST_EVIDENCE = 20_000;

const Input = z.object({
  repo: z.string().regex(/^[\w.-]+\/[\w.-]+$/, "must be owner/name"),
  specs: z.string().optional(),
});
const Failure = z.object({ title: z.string(), evidence: z.string(), screenshot: z.string().optional() });
const Opened = z.array(Failure.extend({ url: z.string() })).default([]);
const Told = z.array(z.string()).default([]);

export default new WorkflowGraph({ inputSchema: Input })
  .addNode("test", {
    outputSchema: z.object({ passed: z.boolean(), status: z.string(), failures: z.array(Failure) }),
    async execute({ specs }) {
      const { status, tests } = await runTests([...(specs ? [specs] : []), "--headless"]);
      // An undecided test or a broken browser says nothing of the app.
      const failures = tests
        .filter((test) => test.status === "failed")
        .map((test) => ({
          title: `Test failed: ${test.id}`.slice(0, 250),
          evidence: evidenceOf(test),
          screenshot: test.files.screenshot,
        }));
      return { passed: status === "passed", status, failures };
    },
  })
  .addNode("file", {
    outputSchema: z.object({ opened: Opened }),
    async execute({ test, repo: slug, state }) {
      const [owner, repo] = slug.split("/");
      const known = await openTitles(owner, repo);
      for (const failure of test.failures.filter(({ title }) => !known.includes(title))) {
        const body = fenced(failure.evidence.slice(0, LONGEST_EVIDENCE));
        const { html_url: url } = await callTool("github", "github_create_issue", {
          owner,
          repo,
          title: failure.title,
          body,
          labels: ["zibby"],
        });
        // The state is saved when a node fails, so a resumed run still tells Slack of this one.
        state.append("opened", { ...failure, url });
      }
      return { opened: state.get("opened") };
    },
  })
  .addNode("tell", {
    outputSchema: z.object({ messages: z.number() }),
    async execute({ file, state }) {
      for (const { title, url, screenshot } of file.opened) {
        if (Told.parse(state.get("told")).includes(url)) continue;
        const { channel, ts } = await callTool("slack", "slack_post_message", { text: `${title}\n${url}` });
        state.append("told", url);
        // A webhook gives no ts, and takes no file.
        if (ts && screenshot)
          await callTool("slack", "slack_upload_file", { channel, thread_ts: ts, path: screenshot });
      }
      return { messages: file.opened.length };
    },
  })
  .addConditionalEdges("test", ({ test }) => (test.failures.length > 0 ? "file" : "END"), {
    labels: { file: "some failed", END: "none failed" },
  })
  .addEdge("file", "tell")
  .setEntryPoint("test");

/** @param {import("@zibby/core").TestReport} test */
function evidenceOf({ lines, failure, sessionId }) {
  return [
    failure?.reason,
    failure?.url && `Page: ${failure.url}`,
    lines.map(({ status, text }) => `${status.padEnd(8)} ${text}`).join("\n"),
    ...(failure?.consoleErrors ?? []),
    ...(failure?.failedRequests ?? []),
    `Session ${sessionId}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The list is current, where GitHub's search may not know of a new issue yet. */
async function openTitles(owner, repo, offset = 0) {
  const { issues, nextOffset } = await callTool("github", "github_list_issues", {
    owner,
    repo,
    limit: 100,
    offset,
  });
  return [...issues.map(({ title }) => title), ...(nextOffset ? await openTitles(owner, repo, nextOffset) : [])];
}

/** A page's text must not close the fence, and so mention somebody or load an image. */
function fenced(text) {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}
