// `zibby studio`: the app on loopback, with the trace viewer, memory's figures and re-execution.

import { basename } from "node:path";
import { Hono } from "hono";
import { z } from "zod";
import { AGENT_NAMES, chooseAgent } from "../agents/choice";
import { Refusal } from "../base/hub/refusal";
import { findCli } from "../base/project/agent-names";
import type { Project } from "../base/project/project";
import { type RunningServer, randomToken, startServer } from "../base/server";
import { sessionsFolder } from "../sessions/session";
import { Catalog } from "../suite/history/catalog";
import { readDetail } from "../suite/history/read-detail";
import { keptProofs, proofFor } from "../suite/prove/kept";
import { sessionAt, studioApp } from "./app";
import { approvalsApp } from "./approvals";
import { onlyOwnOrigin, onlyOwnUser, tokenToChange } from "./guards";
import { Jobs } from "./jobs";
import { memoryView } from "./memory-view";
import { answerError, validated } from "./refusal";
import { startTraceViewer } from "./trace-viewer";
import type { Detail, MemoryView, Rerun } from "./views";

/** Tried first, so that a view's address outlasts a launch. */
const USUAL_PORT = 4783;
const MEMORY_KEPT_MS = 3_000;

const RerunBody = z.strictObject({
  node: z.string(),
  onward: z.boolean().optional(),
  agent: z.enum(AGENT_NAMES).optional(),
  prompt: z.string().regex(/\S/, "must not be empty").optional(),
  input: z.record(z.string(), z.string()).optional(),
});

/** `url` carries the token. */
export type Studio = AsyncDisposable & { url: string };

function admit({ status, graph }: Detail, { node: name, prompt, input = {} }: Rerun): void {
  const node = graph.nodes.find((node) => node.name === name);
  if (!node) throw new Refusal(400, `This run has no node "${name}".`, "Choose a node of its graph.");
  if (status === "running") throw new Refusal(409, "This run has not ended.", "Wait for it, or stop it.");
  if (!node.canRerun)
    throw new Refusal(
      400,
      `${name} cannot run again, since what it needs was not kept.`,
      "Run the whole of it afresh.",
    );
  if (prompt !== undefined && node.prompt === undefined)
    throw new Refusal(400, `${name} has no prompt.`, "Re-execute it as it is.");
  const other = Object.keys(input).find((key) => !graph.secretInputs?.includes(key));
  if (other) throw new Refusal(400, `This run has no secret input "${other}".`, "Leave it out.");
}

function listen(app: Hono, port?: number): RunningServer {
  try {
    return startServer({ port: port ?? USUAL_PORT, idleTimeout: 120, maxRequestBodySize: 4e6, fetch: app.fetch });
  } catch (error) {
    if (port === undefined) return listen(app, 0);
    throw error;
  }
}

/** The page asks again and again, and opening memory may start Dolt. */
function keptMemoryView(project: Project): () => Promise<MemoryView> {
  let kept: Promise<MemoryView> | undefined;
  const forget = (): void => {
    kept = undefined;
  };
  return () => {
    kept ??= memoryView(project).finally(() => setTimeout(forget, MEMORY_KEPT_MS).unref());
    return kept;
  };
}

type Options = {
  port?: number;
  /** The zibby that re-executes. */
  executable?: string;
  /** The editor's routes. The address then opens it. */
  editor?(token: string): Hono;
};

export async function startStudio(
  project: Project,
  { port, executable = process.execPath, editor }: Options,
): Promise<Studio> {
  await using parts = new AsyncDisposableStack();
  const folder = sessionsFolder(project);
  const catalog = new Catalog(folder);
  const jobs = parts.use(new Jobs(project, catalog, executable));
  const viewer = parts.use(startTraceViewer(folder));
  const token = randomToken();
  const agents = AGENT_NAMES.map((name) => ({
    name,
    isInstalled: name === "external" || name === "none" || findCli(name, project.env) !== null,
  }));
  const pages = studioApp({
    ...{ folder, catalog, title: basename(project.root), viewerOrigin: viewer.origin },
    about: { mode: "studio", agents, defaultAgent: chooseAgent(undefined, project), hasEditor: editor && true },
    memory: keptMemoryView(project),
    extras: (view) => ({
      job: jobs.viewOf(view.id),
      traceViewerUrl: view.files.trace && viewer.urlOf(view.id),
      proof: proofFor(view, keptProofs(project)) ?? view.proof,
    }),
  });
  const app = new Hono()
    .onError(answerError)
    .use(onlyOwnUser, onlyOwnOrigin, tokenToChange(token))
    .route("/", editor?.(token) ?? new Hono())
    .route("/", pages)
    .route("/", approvalsApp(project))
    .post("/api/sessions/:id/rerun", async (context) => {
      const rerun = validated(RerunBody, await context.req.json().catch(() => undefined));
      const session = readDetail(sessionAt(folder, context.req.param("id")));
      admit(session, rerun);
      return context.json({ sessionId: await jobs.start(session, rerun) });
    })
    .post("/api/sessions/:id/stop", async (context) => {
      await jobs.stop(context.req.param("id"));
      return context.json({});
    });
  const server = parts.use(listen(app, port));
  return Object.assign(parts.move(), { url: `${server.origin}/${editor ? "write" : ""}?token=${token}` });
}
