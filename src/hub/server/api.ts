// Serves the routes: the guard first, then the sizes and the schemas, and only then the handler.
import { Hono } from "hono";
import { z } from "zod";
import { Refusal, tooLarge } from "../../base/hub/refusal";
import { ROUTES } from "../routes/all";
import type { Hub } from "../store/hub";
import type { Guard, HubEnv } from "./guard";
import { describeApi } from "./openapi";

export function apiApp(hub: Hub, guard: Guard): Hono<HubEnv> {
  const app = new Hono<HubEnv>();
  const description = describeApi(ROUTES, hub.limits);
  app.get("/openapi.json", (c) => c.json(description));
  for (const route of Object.values(ROUTES))
    app.on(route.method, route.path, async (c) => {
      const caller = guard.admit(c, route);
      const request = c.req.raw;
      const params = valid(route.params, c.req.param(), "path");
      const query = valid(route.query, c.req.query(), "query");
      valid(route.headers, c.req.header(), "header");
      const stream = bounded(request, hub.limits[route.limit ?? "jsonBytes"]);
      const body = route.body && valid(route.body, await jsonOf(stream), "body");
      const answer = await route.handle({ hub, caller, params, query, body, stream, request });
      if (typeof route.returns === "string") return answer as Response;
      // The schema also drops what a row holds beyond it, such as a hash.
      return c.json(route.returns.parse(answer ?? { status: "done" }) as object);
    });
  return app;
}

/** A body that declares too much is refused unread, and one that declares nothing when it passes the limit. */
export function bounded({ headers, body }: Request, most: number): ReadableStream<Uint8Array> {
  if (Number(headers.get("content-length")) > most) throw tooLarge("The request", most);
  let seen = 0;
  return (body ?? new Blob().stream()).pipeThrough(
    new TransformStream({
      transform(chunk, controller) {
        seen += chunk.byteLength;
        if (seen > most) throw tooLarge("The request", most);
        controller.enqueue(chunk);
      },
    }),
  );
}

function jsonOf(stream: ReadableStream): Promise<unknown> {
  return new Response(stream).json().catch((error) => {
    throw error instanceof Refusal ? error : new Refusal(400, "The body is not JSON.", "See /openapi.json.");
  });
}

function valid<T>(schema: z.ZodType<T> | undefined, value: unknown, part: string): T | undefined {
  const parsed = schema?.safeParse(value);
  if (!parsed?.error) return parsed?.data;
  const problems = parsed.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length ? `${z.core.toDotPath(path)}: ${message}` : message));
  throw new Refusal(400, `The request's ${part} is not valid. ${problems.join("; ")}.`, "Correct it and try again.");
}
