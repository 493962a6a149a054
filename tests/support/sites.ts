// Small sites for tests, each under its own name on one loopback server.
import { afterAll } from "bun:test";

type Page = string | { html: string; delay?: number; status?: number; headers?: Record<string, string> };
/** One page, or several by path. `{{OTHER}}` in a page is the same site on another origin. */
export type Site = string | Record<string, Page>;

/** Serves `sites` on two origins until the end of the file or the `describe` that calls it. */
export function servedSites(): { sites: Map<string, Site>; urlOf(name: string): string } {
  const sites = new Map<string, Site>();
  const other: Bun.Server<undefined> = serve(sites, () => `http://localhost:${other.port}`);
  const own = serve(sites, () => `http://localhost:${other.port}`);
  afterAll(() => Promise.all([own.stop(true), other.stop(true)]));
  return { sites, urlOf: (name) => `${own.url}${name}/` };
}

export function serve(sites: Map<string, Site>, other: () => string): Bun.Server<undefined> {
  return Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const [, name = "", path = ""] = /^\/([^/]+)\/?(.*)$/.exec(new URL(request.url).pathname) ?? [];
      const site = sites.get(name);
      const page = typeof site === "string" ? (path ? undefined : site) : site?.[path];
      if (page === undefined) return new Response("Not found", { status: 404 });
      const {
        html,
        delay = 0,
        status,
        headers,
      } = typeof page === "string" ? ({ html: page } as Exclude<Page, string>) : page;
      await Bun.sleep(delay);
      const body = headers
        ? html
        : `<!doctype html><meta charset="utf-8">${html.replaceAll("{{OTHER}}", `${other()}/${name}`)}`;
      return new Response(body, { status, headers: { "content-type": "text/html", ...headers } });
    },
  });
}
