// A browser holds one cookie for each project. Its token is a child of the one that was pasted, and ends with it.
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { inDays } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import { bounded } from "../server/api";
import type { Guard, HubContext } from "../server/guard";
import type { Hub } from "../store/hub";
import { type Caller, issueToken, revokeToken } from "../store/tokens";

const COOKIE = "zibby_hub_";
const DAYS = 30;
const FORM_BYTES = 10_000;

export function signedIn(c: HubContext, guard: Guard): Caller[] {
  return Object.entries(getCookie(c)).flatMap(
    ([name, token]) => (name.startsWith(COOKIE) && guard.recognise(token, "cookie")) || [],
  );
}

export function signIn(c: HubContext, { db }: Hub, caller: Caller): void {
  const expiresAt = [inDays(DAYS), caller.expiresAt ?? []].flat().sort()[0];
  const { token } = issueToken(db, { ...caller, kind: "browser", label: "browser", parent: caller.id, expiresAt });
  // Behind a proxy only the browser knows whether it speaks TLS.
  const secure = c.req.header("origin")?.startsWith("https:");
  setCookie(c, COOKIE + caller.project, token, { httpOnly: true, sameSite: "Lax", secure, maxAge: DAYS * 86_400 });
}

export function signOut(c: HubContext, { db }: Hub, { project, id }: Caller): void {
  revokeToken(db, project, id);
  deleteCookie(c, COOKIE + project);
}

/** A form counts only if one of the hub's own pages sent it. Browsers name the site only to secure origins. */
export async function ownForm(c: HubContext): Promise<URLSearchParams> {
  const { "sec-fetch-site": site, origin = "", host } = c.req.header();
  if (site ? site !== "same-origin" : URL.parse(origin)?.host !== host)
    throw new Refusal(403, "This form was not sent by one of the hub's pages.", "Open the hub and try again.");
  return new URLSearchParams(await new Response(bounded(c.req.raw, FORM_BYTES)).text());
}
