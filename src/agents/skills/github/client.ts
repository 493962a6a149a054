// GitHub's REST API, on github.com or an Enterprise server.
import { z } from "zod";
import type { Env } from "../../../base/environment";
import { baseAddress, segment } from "../service/address";
import { type Answer, type Api, Http, type Query, retryAfterMs } from "../service/http";
import type { Pages } from "../service/paging";
import type { ServiceOptions } from "../service/service";

const PAGE_SIZE = 100;
/** What GitHub asks for when it names no time. */
const DEFAULT_PAUSE_MS = 60_000;
const HINTS: Record<number, string> = {
  401: "GITHUB_TOKEN has expired or is wrong. Renew it.",
  403: "Check the permissions of GITHUB_TOKEN.",
  404: "Check the names. GitHub says the same of what GITHUB_TOKEN may not see.",
};

const Detail = z.union([
  z.string(),
  z.object({ message: z.string() }).transform(({ message }) => message),
  z.object({ field: z.string().optional(), code: z.string() }).transform((each) => Object.values(each).join(" ")),
]);
const Errors = z.object({ message: z.string(), errors: z.array(Detail).catch([]) });

function refusal({ ok, status, json }: Answer): ReturnType<Api["refusal"]> {
  if (ok) return undefined;
  const { message = [], errors = [] } = Errors.safeParse(json).data ?? {};
  return { reason: [`HTTP ${status}`, message, errors].flat().join("; "), hint: HINTS[status] };
}

/** A rate limit may come as a 403, which otherwise is a lack of permission. */
function pauseMs(answer: Answer): number | undefined {
  const { status, headers, text } = answer;
  if (status !== 403 && status !== 429) return undefined;
  const reset = headers.get("x-ratelimit-remaining") === "0" && Number(headers.get("x-ratelimit-reset"));
  const named = retryAfterMs(answer) ?? (reset ? Math.max(reset * 1_000 - Date.now(), 1_000) : undefined);
  return named ?? (status === 429 || /rate limit/i.test(text) ? DEFAULT_PAUSE_MS : undefined);
}

export const baseOf = (env: Env): string =>
  baseAddress(env.GITHUB_API_URL || "https://api.github.com", "GITHUB_API_URL");

export const repoPath = ({ owner, repo }: { owner: string; repo: string }): string =>
  `/repos/${segment(owner)}/${segment(repo)}`;

export class GitHub extends Http {
  constructor(options: ServiceOptions) {
    const headers = {
      authorization: `Bearer ${options.env.GITHUB_TOKEN}`,
      accept: "application/vnd.github+json",
      "x-github-api-version": "2022-11-28",
    };
    super({ name: "GitHub", base: baseOf(options.env), headers, refusal, pauseMs }, options);
  }

  /** A list that is paged by the Link header. `page` reads the items out of one answer. */
  pages<Item>(page: z.ZodType<Item[]>, path: string, query?: Query): Pages<Item> {
    return async (link) => {
      const answer = await (link ? this.send(link) : this.send(path, { query: { ...query, per_page: PAGE_SIZE } }));
      const next = answer.headers.get("link")?.match(/<(https?:[^>]+)>;\s*rel="next"/)?.[1];
      return { items: this.parse(page, answer), next };
    };
  }

  async defaultBranch(repo: string): Promise<string> {
    return (await this.json(z.object({ default_branch: z.string() }), repo)).default_branch;
  }
}
