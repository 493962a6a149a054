// Playwright's viewer draws captured pages, so it has a port, and with it an origin, of its own.

import { createHmac, randomBytes } from "node:crypto";
import { files as viewerFiles } from "zibby:trace-viewer";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { type RunningServer, startServer } from "../base/server";
import { FILES } from "../sessions/format";
import { SessionReader } from "../sessions/reader";
import { onlyOwnOrigin } from "./guards";
import { mediaResponse } from "./media";
import { answerError } from "./refusal";

export type TraceViewer = RunningServer & { urlOf(id: string): string };

export function startTraceViewer(folder: string): TraceViewer {
  const files = new Map(Object.entries(viewerFiles));
  const secret = randomBytes(32);
  // A page from one trace must not be able to ask for another.
  const keyOf = (id: string): string => createHmac("sha256", secret).update(id).digest("hex").slice(0, 32);
  const app = new Hono()
    .onError(answerError)
    .use(onlyOwnOrigin)
    .get("/traces/:id/:key/trace.zip", (context) => {
      const { id, key } = context.req.param();
      const path = key === keyOf(id) && SessionReader.at(folder, id)?.locate(FILES.trace);
      return path ? mediaResponse(path, FILES.trace, context.req.header("Range")) : context.notFound();
    })
    .get("/trace/:name{.+}", (context) => {
      const name = context.req.param("name");
      const file = files.get(name);
      if (file === undefined) return context.notFound();
      return context.body(Buffer.from(file, "base64"), 200, {
        "Content-Type": getMimeType(name) ?? "application/octet-stream",
        "Content-Security-Policy": "connect-src 'self' blob: data:",
      });
    });
  const server = startServer({ fetch: app.fetch });
  const { origin } = server;
  return {
    ...server,
    urlOf: (id) =>
      `${origin}/trace/index.html?trace=${encodeURIComponent(`${origin}/traces/${id}/${keyOf(id)}/trace.zip`)}`,
  };
}
