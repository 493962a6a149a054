// The tools for issues. Those for comments, labels and closing also take the number of a pull request.
import { z } from "zod";
import { segment } from "../service/address";
import { limitOf, Offset, where } from "../service/paging";
import { listing, Portion } from "../service/reply";
import { type Operation, operation } from "../service/service";
import { type GitHub, repoPath } from "./client";
import { Body, Comment, Created, IN_REPO, Issue, Label, NUMBERED, Posted, RANGE, State, Title, Word } from "./shapes";

const QUOTED_LINES = 5;
const Labels = z.array(Label);

type Numbered = { owner: string; repo: string; number: number };
const issuePath = (args: Numbered): string => `${repoPath(args)}/issues/${args.number}`;

async function removeLabels(github: GitHub, issue: Numbered, unwanted: string[]): Promise<string[]> {
  const { labels = [] } = await github.json(Issue, issuePath(issue));
  const isUnwanted = (label: string): boolean => unwanted.some((each) => each.toLowerCase() === label.toLowerCase());
  for (const label of labels.filter(isUnwanted))
    await github.send(`${issuePath(issue)}/labels/${segment(label)}`, { method: "DELETE" });
  return labels.filter((label) => !isUnwanted(label));
}

export function issueTools(github: GitHub): Operation[] {
  const comment = (issue: Numbered, body: string): Promise<object> =>
    github.json(Posted, `${issuePath(issue)}/comments`, { method: "POST", json: { body } });
  const change = (issue: Numbered, json: object): Promise<object> =>
    github.json(Issue.pick({ number: true, state: true, state_reason: true }), issuePath(issue), {
      method: "PATCH",
      json,
    });

  return [
    operation(
      "github_create_issue",
      "Open an issue",
      { ...IN_REPO, title: Title, body: Body.optional(), labels: z.array(Word).optional() },
      ({ owner, repo, ...json }) =>
        github.json(Created, `${repoPath({ owner, repo })}/issues`, { method: "POST", json }),
    ),
    operation(
      "github_list_issues",
      "Issues, newest first, without pull requests. since is an ISO 8601 time",
      {
        ...IN_REPO,
        state: State,
        labels: z.union([Word, z.array(Word)]).optional(),
        since: Word.optional(),
        assignee: Word.optional(),
        ...RANGE,
      },
      (args) => {
        const { state, labels, since, assignee } = args;
        const query = { state, labels: labels?.toString(), since, assignee };
        const pages = github.pages(z.array(Issue), `${repoPath(args)}/issues`, query);
        return listing(
          "issues",
          where(pages, (issue) => !issue.pull_request),
          args,
        );
      },
    ),
    operation("github_get_issue", "Read an issue", { ...NUMBERED, offset: Offset }, async (args) => {
      const { body, ...beside } = await github.json(Issue.extend({ body: z.string().nullish() }), issuePath(args));
      return new Portion("body", body ?? "", { offset: args.offset, beside });
    }),
    operation(
      "github_get_issue_comments",
      "The conversation of an issue or a pull request, oldest first",
      { ...NUMBERED, limit: limitOf(100), offset: Offset },
      (args) => listing("comments", github.pages(z.array(Comment), `${issuePath(args)}/comments`), args),
    ),
    operation(
      "github_add_issue_comment",
      "Comment on an issue or a pull request",
      { ...NUMBERED, body: Body.min(1) },
      (args) => comment(args, args.body),
    ),
    operation(
      "github_reply_issue_comment",
      "Comment on an issue or a pull request, quoting the start of an earlier comment",
      { ...NUMBERED, commentId: z.int().min(1), body: Body.min(1) },
      async (args) => {
        const { body } = await github.json(Comment, `${repoPath(args)}/issues/comments/${args.commentId}`);
        const quote = body.split(/\r?\n/, QUOTED_LINES).map((line) => `> ${line}`);
        return comment(args, [...quote, "", args.body].join("\n"));
      },
    ),
    operation(
      "github_close_issue",
      "Close an issue",
      { ...NUMBERED, stateReason: z.enum(["completed", "not_planned"]).optional() },
      (args) => change(args, { state: "closed", state_reason: args.stateReason }),
    ),
    operation("github_reopen_issue", "Reopen an issue", NUMBERED, (args) => change(args, { state: "open" })),
    operation(
      "github_label_issue",
      "Add, set or remove labels",
      { ...NUMBERED, labels: z.array(Word), mode: z.enum(["add", "set", "remove"]).default("add") },
      async ({ labels, mode, ...issue }) => {
        if (mode === "remove") return { labels: await removeLabels(github, issue, labels) };
        const call = { method: mode === "add" ? "POST" : "PUT", json: { labels } } as const;
        return { labels: await github.json(Labels, `${issuePath(issue)}/labels`, call) };
      },
    ),
  ];
}
