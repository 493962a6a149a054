// What a browser holds of a login, in Playwright's storage-state format.

import type { BrowserContext } from "playwright-core";
import { z } from "zod";
import { ZibbyError } from "../../base/errors";
import { raceDeadline } from "../../base/race-deadline";
import { readJson } from "../../base/read-json";
import type { Secrets } from "../../sessions/secrets";

const Pair = z.looseObject({ name: z.string(), value: z.string() });
const Cookie = Pair.extend({
  domain: z.string(),
  path: z.string().default("/"),
  expires: z.number().default(-1),
  httpOnly: z.boolean().default(false),
  secure: z.boolean().default(false),
  sameSite: z.enum(["Strict", "Lax", "None"]).default("Lax"),
});
export const State = z.object({
  cookies: z.array(Cookie),
  origins: z.array(z.looseObject({ origin: z.string(), localStorage: z.array(Pair) })).default([]),
});
export type State = z.infer<typeof State>;

const READING_MS = 10_000;
/** Shorter values are settings such as "en" or "true", and hiding those would garble every report. */
const SHORTEST_SECRET = 8;
const TOKEN = /[\w.~+/=-]{20,}/g;

export function stateOf(context: BrowserContext): Promise<State> {
  return raceDeadline(context.storageState({ indexedDB: true }), READING_MS);
}

export async function readStateFile(path: string): Promise<State> {
  const hint = "Name a file that Playwright's context.storageState() wrote.";
  if (!(await Bun.file(path).exists())) throw new ZibbyError(`There is no storage state at ${path}.`, hint);
  const content = Object(readJson(path));
  // A login that zibby stored on another machine holds its state under a key.
  const { data } = State.safeParse(content.state ?? content);
  if (!data) throw new ZibbyError(`${path} is not a storage state.`, hint);
  return data;
}

/** Whether a cookie that scripts cannot read has run out, as a session's does, or else every cookie has. */
export function hasLapsedCookie({ cookies, origins }: State, now: number): boolean {
  const lapsed = cookies.filter(({ expires }) => expires > 0 && expires * 1000 <= now);
  const isAllGone = lapsed.length > 0 && lapsed.length === cookies.length && origins.length === 0;
  return isAllGone || lapsed.some(({ httpOnly }) => httpOnly);
}

/** Hides the values of cookies and storage, and the tokens inside them. What `spec` says openly is no secret. */
export function hideState(name: string, { cookies, origins }: State, secrets: Secrets, spec: string): void {
  const whole = [...cookies, ...origins.flatMap(({ localStorage }) => localStorage)].map(({ value }) => value);
  const databases = origins.map(({ indexedDB }) => JSON.stringify(indexedDB ?? ""));
  const tokens = [...whole, ...databases]
    .flatMap((text) => text.match(TOKEN) ?? [])
    .filter((token) => /\d/.test(token));
  const guarded = cookies.filter(({ httpOnly, value }) => httpOnly && value.length > 5).map(({ value }) => value);
  for (const value of [...guarded, ...whole.filter(({ length }) => length >= SHORTEST_SECRET), ...tokens])
    if (!spec.includes(value)) secrets.add(`LOGIN_${name.toUpperCase().replaceAll("-", "_")}`, value);
}
