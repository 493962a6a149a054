// `zibby agent start`. Each request is answered by a new zibby, so it sees the files as they are, and a crash ends only that run.

import { Hono } from "hono";
import { isFromAnotherUser } from "../base/loopback-user";
import { startServer } from "../base/server";
import { askZibby } from "./child";

const MOST_RUNS = 8;

export type ServerOptions = { name: string; cwd: string; port: number; flags: string[]; signal: AbortSignal };
export type WorkflowServer = AsyncDisposable & { url: string };

const refusal = (status: number, message: string, hint: string): Response =>
  Response.json({ status: "error", error: { message, hint } }, { status });

export function serveWorkflow({ name, cwd, port, flags, signal }: ServerOptions): WorkflowServer {
  const runs = new Set<Promise<unknown>>();
  const app = new Hono<{ Bindings: Bun.Server<undefined> }>()
    // A page in the user's browser can reach loopback too. It sends its Origin, or has rebound its own name.
    .use(async ({ req }, next) => {
      if (!req.header("origin") && /^(127\.0\.0\.1|localhost):\d+$/.test(req.header("host") ?? "")) return next();
      return refusal(403, "This server answers programs on this machine, and no web page.", "Call it at 127.0.0.1.");
    })
    .use(async ({ req, env }, next) => {
      if (!isFromAnotherUser(req.raw, env)) return next();
      return refusal(
        403,
        "This server answers only the user who started it.",
        "To share a workflow, deploy it to a hub.",
      );
    })
    .get("/", (context) => context.json({ workflow: name, running: runs.size }))
    .get("/graph", async () => {
      const graph = await askZibby<{ error?: object }>(["agent", "graph", name], { cwd, signal, isQuiet: true });
      return Response.json(graph, { status: graph.error ? 422 : 200 });
    })
    .post("/run", async ({ req }) => {
      const input = (await req.text()).trim() || "{}";
      if (runs.size >= MOST_RUNS)
        return refusal(429, `${MOST_RUNS} runs are under way.`, "Try again when one has ended.");
      const run = askZibby<{ error?: object }>(["agent", "run", name, "--input", "-", ...flags], {
        cwd,
        signal,
        input,
      });
      runs.add(run);
      const report = await run.finally(() => runs.delete(run));
      return Response.json(report, { status: report.error ? 422 : 200 });
    })
    .notFound(() => refusal(404, "There is no such route.", "The routes are GET /, GET /graph and POST /run."))
    .onError((error) => refusal(500, error.message, "See what zibby agent start has printed."));

  const server = startServer({ port, graceMs: 1_000, fetch: app.fetch });
  return {
    url: server.origin,
    async [Symbol.asyncDispose]() {
      await Promise.allSettled(runs);
      await server[Symbol.asyncDispose]();
    },
  };
}
