// A project's dashboard is Studio, read-only, on the sessions that were uploaded to it.
import { Hono } from "hono";
import { studioApp } from "../../studio/app";
import type { About } from "../../studio/views";
import { Refusal } from "../refusal";
import type { Guard, HubEnv } from "../server/guard";
import type { Hub } from "../store/hub";
import { newestRuns } from "../store/runs";
import { sessionsOf } from "../store/sessions";
import { signedIn } from "./browser-session";
import { toSignIn } from "./pages";

const WATCHED_RUNS = 10;

/** Sessions alone do not show that a shard never reported, so its run would look whole. */
function shardWarnings({ db }: Hub, project: string): string[] {
  return newestRuns(db, project, WATCHED_RUNS, 0).flatMap(({ id, missingShards }) =>
    missingShards.length ? `The run ${id} is incomplete: shard ${missingShards.join(", ")} has not reported.` : [],
  );
}

export function dashboardApp(hub: Hub, guard: Guard): Hono<HubEnv> {
  const studios = new Map<string, Hono>();
  const studioOf = (project: string): Hono => {
    const studio = studios.get(project) ?? studioApp({ folder: sessionsOf(hub, project), title: project });
    studios.set(project, studio);
    return studio;
  };
  return new Hono<HubEnv>().get("/p/:project{[a-z0-9-]+}/*", async (c) => {
    const project = c.req.param("project");
    const url = new URL(c.req.url);
    const path = /^\/p\/[^/]+(.*)/.exec(url.pathname)?.[1];
    if (!path) return c.redirect(`/p/${project}/`);
    if (!signedIn(c, guard).some((caller) => caller.project === project)) {
      if (path === "/") return toSignIn(c, `/p/${project}/`);
      throw new Refusal(401, "You are not signed in to this project.", "Reload the page to sign in.");
    }
    url.pathname = path;
    const response = await studioOf(project).fetch(new Request(url, { headers: c.req.raw.headers }));
    if (path !== "/api/about") return response;
    return c.json({ ...((await response.json()) as About), warnings: shardWarnings(hub, project) });
  });
}
