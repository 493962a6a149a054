// The arguments that GitHub's tools share, and the little that they keep of its answers.
import { z } from "zod";
import { limitOf, Offset } from "../service/paging";

export const Word = z.string().min(1);
export const Title = z.string().trim().min(1).max(256);
export const Body = z.string().max(65_536);
export const State = z.enum(["open", "closed", "all"]).default("open");
export const IN_REPO = { owner: Word, repo: Word };
export const NUMBERED = { ...IN_REPO, number: z.int().min(1) };
export const RANGE = { limit: limitOf(30), offset: Offset };

export const Login = z.object({ login: z.string() }).transform(({ login }) => login);
export const Label = z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]);
export const Sha = z.object({ sha: z.string() }).transform(({ sha }) => sha);
const Ref = z.object({ ref: z.string() }).transform(({ ref }) => ref);

export const Created = z.object({ number: z.number(), html_url: z.string() });
export const Posted = z.object({ id: z.number(), html_url: z.string() });

const Topic = Created.extend({
  title: z.string(),
  state: z.string(),
  user: Login.nullish(),
  labels: z.array(Label).optional(),
  updated_at: z.string().optional(),
});

export const Issue = Topic.extend({
  state_reason: z.string().nullish(),
  assignees: z.array(Login).nullish(),
  comments: z.number().optional(),
  pull_request: z
    .object({})
    .transform(() => true)
    .nullish(),
});

export const Pull = Topic.extend({ draft: z.boolean().optional(), head: Ref, base: Ref });

export const Comment = z.object({
  id: z.number(),
  user: Login.nullish(),
  created_at: z.string().optional(),
  body: z.string(),
});

export const ChangedFile = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  additions: z.number(),
  deletions: z.number(),
  patch: z.string().optional(),
});
