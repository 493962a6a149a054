// Jira Cloud's REST API, with either kind of login.
import { z } from "zod";
import type { Env } from "../../../base/environment";
import { baseAddress, segment } from "../service/address";
import { type Answer, type Api, Http, type Query } from "../service/http";
import type { Pages } from "../service/paging";
import type { ServiceOptions } from "../service/service";

export const API = "/rest/api/3";
export const PAGE_SIZE = 100;
const GATEWAY = "https://api.atlassian.com";
const RENEW = "Renew JIRA_API_TOKEN and check JIRA_EMAIL, or renew ATLASSIAN_ACCESS_TOKEN.";
const HINTS: Record<number, string> = {
  401: RENEW,
  403: "Check the account's permissions in the project, and the token's scopes.",
  404: "Check the key, and that the account may see it.",
  413: "Send a smaller file.",
};

const Errors = z.object({
  message: z.string().optional(),
  errorMessages: z.array(z.string()).default([]),
  errors: z.record(z.string(), z.string()).catch({}),
});

function refusal({ ok, status, headers, json }: Answer): ReturnType<Api["refusal"]> {
  // With an expired token the call runs as nobody, and finds nothing: 200 for a search, 404 for an issue.
  if (/AUTHENTICATED_FAILED|AUTHENTICATION_DENIED/.test(headers.get("x-seraph-loginreason") ?? ""))
    return { reason: "the token has expired or is wrong", hint: RENEW };
  if (ok) return undefined;
  const { message, errorMessages = [], errors = {} } = Errors.safeParse(json).data ?? {};
  const reasons = [message ?? [], errorMessages, Object.entries(errors).map((pair) => pair.join(": "))].flat();
  return { reason: [`HTTP ${status}`, ...reasons].join("; "), hint: HINTS[status] };
}

export function loginOf(env: Env): { base: string; authorization: string } {
  if (env.JIRA_BASE_URL && env.JIRA_EMAIL && env.JIRA_API_TOKEN) {
    const pair = Buffer.from(`${env.JIRA_EMAIL}:${env.JIRA_API_TOKEN}`).toString("base64");
    return { base: baseAddress(env.JIRA_BASE_URL, "JIRA_BASE_URL"), authorization: `Basic ${pair}` };
  }
  const gateway = baseAddress(env.ATLASSIAN_API_URL || GATEWAY, "ATLASSIAN_API_URL");
  const base = `${gateway}/ex/jira/${segment(env.ATLASSIAN_CLOUD_ID ?? "")}`;
  return { base, authorization: `Bearer ${env.ATLASSIAN_ACCESS_TOKEN}` };
}

export class Jira extends Http {
  readonly #isGateway: boolean;
  /** Where people read issues, if that is known. */
  readonly #site?: string;

  constructor(options: ServiceOptions) {
    const { base, authorization } = loginOf(options.env);
    super({ name: "Jira", base, headers: { authorization, accept: "application/json" }, refusal }, options);
    const instance = options.env.ATLASSIAN_INSTANCE_URL;
    this.#isGateway = base.includes("/ex/jira/");
    this.#site = this.#isGateway ? instance && baseAddress(instance, "ATLASSIAN_INSTANCE_URL") : base;
  }

  linkTo(issueKey: string): string | undefined {
    return this.#site && `${this.#site}/browse/${issueKey}`;
  }

  /** Tells "there is nothing" from "nobody is signed in". A token for the gateway may lack the scope to ask. */
  async confirmLogin(): Promise<void> {
    if (!this.#isGateway) await this.send(`${API}/myself`);
  }

  /** A list that is paged by `startAt`, with its items under `key`. */
  pages<Item>(item: z.ZodType<Item>, key: string, path: string, query?: Query): Pages<Item> {
    const End = z.object({ total: z.number().optional(), isLast: z.boolean().optional() });
    return async (startAt = "0") => {
      const answer = await this.send(path, { query: { ...query, startAt, maxResults: PAGE_SIZE } });
      const items = this.parse(z.object({ [key]: z.array(item) }), answer)[key] ?? [];
      const { total = Infinity, isLast } = this.parse(End, answer);
      const end = Number(startAt) + items.length;
      if (end === 0) await this.confirmLogin();
      return { items, next: isLast || items.length === 0 || end >= total ? undefined : String(end) };
    };
  }
}
