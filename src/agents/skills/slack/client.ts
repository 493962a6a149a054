// Slack's Web API, with a bot token.
import { z } from "zod";
import type { Env } from "../../../base/environment";
import { ZibbyError } from "../../../base/errors";
import { baseAddress } from "../service/address";
import { type Answer, type Api, formOf, Http, type Query, UNCERTAIN } from "../service/http";
import { collect, type Pages, where } from "../service/paging";
import type { ServiceOptions } from "../service/service";

const PAGE_SIZE = 200;
const HINTS: [error: RegExp, hint: string][] = [
  [/_auth|^token_|^account_inactive/, "SLACK_BOT_TOKEN has expired or is wrong. Renew it."],
  [/^missing_scope/, "Give the Slack app that scope, and install it again."],
  [/^channel_not_found|^not_in_channel/, "Check the channel, and invite the app to it."],
  [/^(internal|fatal)_error/, UNCERTAIN],
];

const Outcome = z.object({
  ok: z.boolean(),
  error: z.string().default("no reason given"),
  needed: z.string().optional(),
  response_metadata: z
    .object({ messages: z.array(z.string()).optional(), next_cursor: z.string().nullish() })
    .optional(),
});

/** Slack refuses with HTTP 200. */
function refusal({ status, json }: Answer): ReturnType<Api["refusal"]> {
  const { data } = Outcome.safeParse(json);
  if (!data) return { reason: `HTTP ${status}, with no answer of its API`, hint: "Check SLACK_API_URL." };
  if (data.ok) return undefined;
  const { error, needed, response_metadata } = data;
  const reason = [error, needed ? `it needs ${needed}` : [], response_metadata?.messages ?? []].flat().join("; ");
  return { reason, hint: HINTS.find(([pattern]) => pattern.test(error))?.[1] };
}

export const baseOf = (env: Env): string => baseAddress(env.SLACK_API_URL || "https://slack.com/api", "SLACK_API_URL");

const Channel = z.object({
  id: z.string(),
  name: z.string(),
  is_private: z.boolean().optional(),
  is_member: z.boolean().optional(),
  topic: z
    .object({ value: z.string() })
    .transform(({ value }) => value || undefined)
    .optional(),
});

/** Every call is a form, since several methods ignore JSON. */
export class Slack {
  readonly #http: Http;
  /** A token for a whole organisation has to say which workspace it means. */
  readonly team: { team_id?: string };

  constructor(options: ServiceOptions) {
    const { env } = options;
    const headers = { authorization: `Bearer ${env.SLACK_BOT_TOKEN}` };
    this.#http = new Http({ name: "Slack", base: baseOf(env), headers, refusal }, options);
    this.team = { team_id: env.SLACK_TEAM_ID };
  }

  read<Output>(schema: z.ZodType<Output>, method: string, form: Query): Promise<Output> {
    return this.#http.json(schema, `/${method}`, { method: "POST", body: formOf(form), reads: true });
  }

  write<Output>(schema: z.ZodType<Output>, method: string, form: Query): Promise<Output> {
    return this.#http.json(schema, `/${method}`, { method: "POST", body: formOf(form) });
  }

  /** A list that is paged by cursor, with its items under `key`. A page before the last may be empty. */
  pages<Item>(item: z.ZodType<Item>, key: string, method: string, form: Query): Pages<Item> {
    return async (cursor) => {
      const body = formOf({ ...form, limit: PAGE_SIZE, cursor });
      const answer = await this.#http.send(`/${method}`, { method: "POST", body, reads: true });
      return {
        items: this.#http.parse(z.object({ [key]: z.array(item) }), answer)[key] ?? [],
        next: this.#http.parse(Outcome, answer).response_metadata?.next_cursor ?? undefined,
      };
    };
  }

  channels(includePrivate = false): Pages<z.infer<typeof Channel>> {
    const types = includePrivate ? "public_channel,private_channel" : "public_channel";
    return this.pages(Channel, "channels", "conversations.list", { ...this.team, types, exclude_archived: true });
  }

  /** Posting takes a channel's name, but every other method wants its id. */
  async channelId(channel: string): Promise<string> {
    if (/^[CDG][A-Z0-9]{6,}$/.test(channel)) return channel;
    const wanted = channel.replace(/^#/, "").toLowerCase();
    const { items } = await collect(
      where(this.channels(), ({ name }) => name === wanted),
      1,
    );
    if (items[0]) return items[0].id;
    throw new ZibbyError(`Slack has no public channel #${wanted}.`, "Name a private channel by its id.");
  }
}
