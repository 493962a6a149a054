import { Hono } from "hono";
import { explain, printable } from "../../base/errors";
import { Refusal } from "../../base/hub/refusal";
import { dashboardApp } from "../pages/dashboard";
import { pagesApp } from "../pages/pages";
import type { Hub } from "../store/hub";
import { apiApp } from "./api";
import { Guard, type HubEnv } from "./guard";

/** For every answer that does not set its own. Only the hub's own pages loosen the policy. */
const SAFE_HEADERS = {
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
  "referrer-policy": "same-origin",
};

function answer({ status, message, hint, retryAfterSeconds }: Refusal): Response {
  const headers = new Headers();
  if (status === 401) headers.set("www-authenticate", "Bearer");
  if (retryAfterSeconds) headers.set("retry-after", String(retryAfterSeconds));
  return Response.json({ error: { message, hint } }, { status, headers });
}

export function hubApp(hub: Hub, log: (line: string) => void): Hono<HubEnv> {
  const guard = new Guard(hub);
  return new Hono<HubEnv>()
    .use(async (c, next) => {
      await next();
      for (const [name, value] of Object.entries(SAFE_HEADERS)) if (!c.res.headers.has(name)) c.header(name, value);
    })
    .route("/", apiApp(hub, guard))
    .route("/", pagesApp(hub, guard))
    .route("/", dashboardApp(hub, guard))
    .notFound(() => answer(new Refusal(404, "The hub has no such route.", "See /openapi.json.")))
    .onError((error, c) => {
      if (error instanceof Refusal) return answer(error);
      // The cause may name the hub's own paths, so only its operator sees it.
      log(printable(`${c.req.method} ${c.req.path} failed: ${explain(error).message}`));
      return answer(new Refusal(500, "The hub could not do this.", "Its log says why. Try again later."));
    });
}
