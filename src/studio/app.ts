// Studio's pages and read-only routes over one sessions folder. It can be mounted under any prefix.

import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import { z } from "zod";
import { version } from "../../package.json";
import { Refusal } from "../base/hub/refusal";
import { SessionReader } from "../sessions/reader";
import { Catalog } from "../suite/history/catalog";
import { readDetail } from "../suite/history/read-detail";
import { STATUSES } from "../suite/history/row";
import { isMedia, mediaResponse } from "./media";
import { answerError, validated } from "./refusal";
import { sessionView } from "./session-view";
import { uiFiles } from "./ui/assets";
import type { About, MemoryView, SessionView } from "./views";

export type StudioOptions = {
  /** Holds the sessions. It need not exist yet. */
  folder: string;
  title: string;
  catalog?: Catalog;
  about?: Partial<About>;
  memory?(): Promise<MemoryView>;
  /** What only the server can add to a session's view. */
  extras?(view: SessionView): Partial<SessionView>;
  /** The origin that the pages may frame. */
  viewerOrigin?: string;
};

const Count = z.coerce.number().int();
const Query = z
  .object({
    status: z.enum([...STATUSES, "flaky", "healed", "replaced"]),
    ...{ test: z.string(), branch: z.string(), run: z.string(), text: z.string() },
    limit: Count.min(1).max(10_000),
    offset: Count.min(0),
  })
  .partial();

const NO_MEMORY: MemoryView = {
  absence: { message: "Memory's figures are not kept here.", hint: "Run zibby studio in the project to see them." },
};

export function sessionAt(folder: string, id: string): SessionReader {
  const stored = SessionReader.at(folder, id);
  if (!stored)
    throw new Refusal(404, `There is no session "${id}".`, "It may have been pruned. Choose one from the list.");
  return stored;
}

export function studioApp(options: StudioOptions): Hono {
  const { folder, title, catalog = new Catalog(folder), viewerOrigin = "'none'" } = options;
  const about: About = { title, version, mode: "read-only", agents: [], ...options.about };
  const contentSecurityPolicy = {
    ...{ defaultSrc: ["'self'"], imgSrc: ["'self'", "data:", "blob:"], mediaSrc: ["'self'", "blob:"] },
    ...{ frameSrc: [viewerOrigin], frameAncestors: ["'none'"], objectSrc: ["'none'"], baseUri: ["'none'"] },
  };
  const app = new Hono()
    .onError(answerError)
    .use(async (context, next) => {
      await next();
      const { headers } = context.res;
      headers.set("Cache-Control", "private, no-cache");
      // A session's files may be a stranger's.
      if (headers.has("Accept-Ranges")) headers.append("Content-Security-Policy", "sandbox");
    })
    .use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }))
    .get("/api/about", (context) => context.json(about))
    .get("/api/memory", async (context) => context.json((await options.memory?.()) ?? NO_MEMORY))
    .get("/api/sessions", async (context) => context.json(await catalog.list(validated(Query, context.req.query()))))
    .get("/api/sessions/:id", (context) => {
      const stored = sessionAt(folder, context.req.param("id"));
      const view = sessionView({ ...catalog.row(stored.id), ...readDetail(stored) }, catalog.soFar());
      return context.json({ ...view, ...options.extras?.(view) });
    })
    .get("/api/sessions/:id/files/:name{.+}", ({ req }) => {
      const { id, name } = req.param();
      const path = isMedia(name) && sessionAt(folder, id).locate(name);
      if (!path)
        throw new Refusal(404, `Session ${id} has no such file.`, "Only pictures, videos and traces are served.");
      return mediaResponse(path, name, req.header("Range"));
    });
  for (const [name, text] of Object.entries(uiFiles()))
    app.get(name === "index.html" ? "/" : `/${name}`, (context) =>
      context.body(text, 200, { "Content-Type": String(getMimeType(name)) }),
    );
  return app;
}
