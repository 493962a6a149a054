// Which hub to talk to, and with which token. Both come from the real environment and the user's home alone:
// never from a project's .env or config, which anyone may have written.

import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import type { Env } from "../environment";
import { NewerFormat, ZibbyError } from "../errors";
import { isLoopback } from "../loopback";
import { writeWhole } from "../write-whole";
import { projectOfToken } from "./names";
import { loginsFile } from "./presence";

const FORMAT = 1;

const Login = z.object({
  url: z.url(),
  project: z.string(),
  token: z.string(),
  /** The user has agreed that the token travels unencrypted. */
  allowsHttp: z.literal(true).optional(),
});
export type Login = z.infer<typeof Login>;
export type Credentials = Login & { source: "ZIBBY_USER_TOKEN" | "login" };

/** The newest login comes first. What else the file holds is kept. */
const Stored = z.looseObject({ formatVersion: z.number().optional(), logins: z.array(Login).default([]) });

export function noHub(): ZibbyError {
  return new ZibbyError(
    "This needs a hub, and none is set up.",
    "Start a hub with `zibby hub`, then run `zibby login <its address>`. In CI, set ZIBBY_API_URL and ZIBBY_USER_TOKEN.",
  );
}

export function hubAddress(text: string, source: string): string {
  const url = URL.parse(text.trim());
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  // The text is not repeated, since it may be a token in the wrong place.
  throw new ZibbyError(`${source} is not a hub's address.`, "Write it as https://hub.example.com, with no path.");
}

export function addressFrom(realEnv: Env): string | undefined {
  return realEnv.ZIBBY_API_URL ? hubAddress(realEnv.ZIBBY_API_URL, "ZIBBY_API_URL") : undefined;
}

/** Whether others on the network could read a token that is sent there. */
export function isExposed(url: string): boolean {
  return url.startsWith("http:") && !isLoopback(url);
}

export function exposedToken(url: string): ZibbyError {
  return new ZibbyError(
    `No token is sent to ${url}, since others on the network could read it. Use the hub's https:// address, or accept that with zibby login --allow-http or ZIBBY_ALLOW_HTTP=1.`,
    "A hub serves HTTPS with --cert and --key, or behind a proxy.",
  );
}

/** The user's agreement is for a hub, so that of a stored login also covers a token from the environment. */
export function allowsHttpTo(realEnv: Env, hub: string): boolean {
  if (/^(1|true)$/.test(realEnv.ZIBBY_ALLOW_HTTP ?? "")) return true;
  return storedLogins(realEnv).some(({ url, allowsHttp }) => url === hub && allowsHttp);
}

export function withConsent(realEnv: Env, login: Login): Login {
  return isExposed(login.url) && allowsHttpTo(realEnv, login.url) ? { ...login, allowsHttp: true } : login;
}

export function loginWith(url: string, token: string, source: string): Login {
  const project = projectOfToken(token.trim());
  if (project) return { url, project, token: token.trim() };
  throw new ZibbyError(`${source} is not a hub's token.`, "One starts with zby_. Copy it whole.");
}

function read(realEnv: Env): z.infer<typeof Stored> {
  const path = loginsFile(realEnv);
  if (!existsSync(path)) return { logins: [] };
  const text = readFileSync(path, "utf8");
  try {
    const json = JSON.parse(text);
    if (json.formatVersion > FORMAT) throw new NewerFormat(path, json.formatVersion, FORMAT);
    return Stored.parse(json);
  } catch (error) {
    if (error instanceof NewerFormat) throw error;
    throw new ZibbyError(`${path} is damaged.`, "Delete it, and run zibby login again.");
  }
}

export function storedLogins(realEnv: Env): Login[] {
  return read(realEnv).logins;
}

function write(realEnv: Env, logins: Login[]): void {
  const stored = Stored.parse({ ...read(realEnv), formatVersion: FORMAT, logins });
  writeWhole(loginsFile(realEnv), `${JSON.stringify(stored, null, 2)}\n`, { mode: 0o600 });
}

function allBut(realEnv: Env, { url, project }: Login): Login[] {
  return storedLogins(realEnv).filter((other) => other.url !== url || other.project !== project);
}

export function saveLogin(realEnv: Env, login: Login): void {
  write(realEnv, [login, ...allBut(realEnv, login)]);
}

export function forgetLogin(realEnv: Env, login: Login): void {
  write(realEnv, allBut(realEnv, login));
}

/** The hub that a token from the environment is for. It is never guessed from among several. */
function onlyHub(realEnv: Env): string | undefined {
  const [url, ...others] = new Set(storedLogins(realEnv).map(({ url }) => url));
  if (others.length === 0) return url;
  throw new ZibbyError(
    "ZIBBY_USER_TOKEN is set, and you are signed in to several hubs.",
    "Name the hub that issued it in ZIBBY_API_URL.",
  );
}

/** Nothing where no hub is set up. `project` and `hub` only choose among the logins that the user has. */
export function findCredentials(realEnv: Env, project?: string, hub?: string): Credentials | undefined {
  const named = addressFrom(realEnv);
  if (realEnv.ZIBBY_USER_TOKEN) {
    const url = named ?? onlyHub(realEnv);
    const login = url ? loginWith(url, realEnv.ZIBBY_USER_TOKEN, "ZIBBY_USER_TOKEN") : undefined;
    if (login && project && login.project !== project)
      throw new ZibbyError(
        `ZIBBY_USER_TOKEN is for the project "${login.project}", not for "${project}".`,
        "Use a token of that project, or correct hub.project in .zibby.config.mjs.",
      );
    return login && { ...withConsent(realEnv, login), source: "ZIBBY_USER_TOKEN" };
  }
  const wanted = named ?? hub;
  const logins = storedLogins(realEnv).filter(({ url }) => url === (wanted ?? url));
  const login = logins.find((login) => login.project === (project ?? login.project));
  if (login) return { ...withConsent(realEnv, login), source: "login" };
  if (!wanted && logins.length === 0) return undefined;
  throw new ZibbyError(
    `You are not signed in to ${project ? `the project "${project}" on ` : ""}${wanted ?? "any hub"}.`,
    "Run `zibby login`, or set ZIBBY_API_URL and ZIBBY_USER_TOKEN.",
  );
}
