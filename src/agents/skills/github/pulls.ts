// The tools for pull requests and their reviews.
import { z } from "zod";
import { ZibbyError } from "../../../base/errors";
import { collect, limitOf, Offset, type Pages } from "../service/paging";
import { listing, Portion } from "../service/reply";
import { type Operation, operation } from "../service/service";
import { type GitHub, repoPath } from "./client";
import {
  Body,
  ChangedFile,
  Comment,
  Created,
  IN_REPO,
  NUMBERED,
  Posted,
  Pull,
  RANGE,
  State,
  Title,
  Word,
} from "./shapes";

const CommentId = z.int().min(1);
const WholePull = Pull.extend({
  merged: z.boolean().optional(),
  mergeable: z.boolean().nullish(),
  changed_files: z.number().optional(),
  additions: z.number().optional(),
  deletions: z.number().optional(),
  body: z.string().nullish(),
});
const ReviewComment = Comment.extend({
  path: z.string().nullish(),
  line: z.number().nullish(),
  in_reply_to_id: z.number().nullish(),
});
const Remark = z.strictObject({
  path: Word,
  body: Body.min(1),
  line: z.int().optional(),
  side: z.enum(["LEFT", "RIGHT"]).optional(),
  position: z.int().optional(),
});

type Numbered = { owner: string; repo: string; number: number };
const pullPath = (args: Numbered): string => `${repoPath(args)}/pulls/${args.number}`;

export function pullTools(github: GitHub): Operation[] {
  const reviewComments = (pull: Numbered): Pages<z.infer<typeof ReviewComment>> =>
    github.pages(z.array(ReviewComment), `${pullPath(pull)}/comments`);

  /** GitHub's threads are flat: every reply names the first comment. */
  async function threadOf(pull: Numbered, commentId: number): Promise<{ first: number; comments: object[] }> {
    const { items } = await collect(reviewComments(pull));
    const named = items.find(({ id }) => id === commentId);
    if (!named)
      throw new ZibbyError(
        `Pull request ${pull.number} has no review comment ${commentId}.`,
        "Take an id from github_list_pr_comments.",
      );
    const first = named.in_reply_to_id ?? named.id;
    return { first, comments: items.filter(({ id, in_reply_to_id }) => (in_reply_to_id ?? id) === first) };
  }

  return [
    operation(
      "github_create_pr",
      "Open a pull request into base, or the default branch. If one is open already, gives that one",
      {
        ...IN_REPO,
        head: Word,
        title: Title,
        base: Word.optional(),
        body: Body.optional(),
        draft: z.boolean().optional(),
      },
      async ({ owner, repo, ...pull }) => {
        const path = repoPath({ owner, repo });
        const base = pull.base ?? (await github.defaultBranch(path));
        const query = { head: pull.head.includes(":") ? pull.head : `${owner}:${pull.head}`, base, state: "open" };
        const [open] = await github.json(z.array(Created), `${path}/pulls`, { query });
        if (open) return { ...open, alreadyOpen: true };
        return github.json(Created, `${path}/pulls`, { method: "POST", json: { ...pull, base } });
      },
    ),
    operation("github_list_prs", "Pull requests, newest first", { ...IN_REPO, state: State, ...RANGE }, (args) =>
      listing("pulls", github.pages(z.array(Pull), `${repoPath(args)}/pulls`, { state: args.state }), args),
    ),
    operation("github_get_pr", "Read a pull request", { ...NUMBERED, offset: Offset }, async (args) => {
      const { body, ...beside } = await github.json(WholePull, pullPath(args));
      return new Portion("body", body ?? "", { offset: args.offset, beside });
    }),
    operation(
      "github_get_pr_diff",
      "The unified diff of a pull request",
      { ...NUMBERED, offset: Offset },
      async (args) => {
        const { text } = await github.send(pullPath(args), { headers: { accept: "application/vnd.github.diff" } });
        return new Portion("diff", text, { offset: args.offset });
      },
    ),
    operation(
      "github_list_pr_files",
      "The files of a pull request, with their patches",
      { ...NUMBERED, limit: limitOf(100), offset: Offset },
      (args) => listing("files", github.pages(z.array(ChangedFile), `${pullPath(args)}/files`), args),
    ),
    operation(
      "github_list_pr_comments",
      "The review comments on a pull request's lines. Its conversation is in github_get_issue_comments",
      { ...NUMBERED, limit: limitOf(100), offset: Offset },
      (args) => listing("comments", reviewComments(args), args),
    ),
    operation(
      "github_merge_pr",
      "Merge a pull request",
      {
        ...NUMBERED,
        mergeMethod: z.enum(["merge", "squash", "rebase"]).optional(),
        commitTitle: Word.optional(),
        commitMessage: z.string().optional(),
      },
      ({ mergeMethod, commitTitle, commitMessage, ...pull }) => {
        const json = { merge_method: mergeMethod, commit_title: commitTitle, commit_message: commitMessage };
        const Merged = z.object({ merged: z.boolean(), sha: z.string() });
        return github.json(Merged, `${pullPath(pull)}/merge`, { method: "PUT", json });
      },
    ),
    operation(
      "github_create_review",
      "Review a pull request, with comments on its lines",
      {
        ...NUMBERED,
        body: Body.optional(),
        event: z.enum(["COMMENT", "APPROVE", "REQUEST_CHANGES"]).default("COMMENT"),
        comments: z.array(Remark).optional(),
      },
      ({ body, event, comments, ...pull }) => {
        const call = { method: "POST", json: { body, event, comments } } as const;
        return github.json(Posted.extend({ state: z.string() }), `${pullPath(pull)}/reviews`, call);
      },
    ),
    operation(
      "github_get_review_thread",
      "The thread that a review comment is in",
      { ...NUMBERED, commentId: CommentId, offset: Offset },
      async ({ commentId, offset, ...pull }) =>
        new Portion("comments", (await threadOf(pull, commentId)).comments, { offset }),
    ),
    operation(
      "github_reply_review_thread",
      "Reply in the thread that a review comment is in",
      { ...NUMBERED, commentId: CommentId, body: Body.min(1) },
      async ({ commentId, body, ...pull }) => {
        const { first } = await threadOf(pull, commentId);
        return github.json(Posted, `${pullPath(pull)}/comments/${first}/replies`, { method: "POST", json: { body } });
      },
    ),
  ];
}
