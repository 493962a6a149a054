// Memory for a user's WorkflowGraph. Nothing of the state is stored: only the verdict, the time and the tokens.

import { and, desc, eq } from "drizzle-orm";
import { withRemedy } from "../base/errors";
import { printWarning } from "../base/messages";
import type { Middleware, RunSummary, WorkflowState } from "../graph/graph";
import { runRows } from "../memory/learn/run-rows";
import { Memory, type MemoryDb } from "../memory/memory";
import { testRuns } from "../memory/mirror/tables";
import { type Access, resolveAccess } from "../memory/reports/access";
import type { Verdict } from "../model/event";
import { sumUsage, UNREPORTED } from "../model/usage";
import { findingOf } from "../model/verdict";
import { newId } from "../sessions/session";
import { hosted } from "../workflows/hosted";
import { testIdOf } from "../workflows/sessions";

const HISTORY_LENGTH = 10;

export type MiddlewareOptions = Access & {
  /** What reports call the workflow. The default is the state's `specPath`, or else "workflow". */
  name?: string;
  domain?: string;
};

export type PastRun = { at: string; status: string; durationMs: number };

type Run = {
  id: string;
  name: string;
  startedAt: number;
  /** The nodes whose latest output says that something did not pass. */
  failing: Set<string>;
  memory?: Memory;
  /** Its session goes into memory, so a row from here would count it twice. */
  isHosted: boolean;
};

/** Puts the workflow's latest runs into `state.memory.history`, and records each run. A fault costs only a warning. */
export function createMemoryMiddleware(options: MiddlewareOptions = {}): Middleware {
  const runs = new WeakMap<WorkflowState, Promise<Run>>();
  const warn = (error: unknown): void => (options.warn ?? printWarning)(withRemedy(error));

  const begin = async (state: WorkflowState): Promise<Run> => {
    const specPath = state.get("specPath");
    const workflow = hosted.getStore();
    const name = workflow
      ? testIdOf(workflow.name)
      : (options.name ?? (typeof specPath === "string" ? specPath : "workflow"));
    const memory = await resolveAccess(options)
      .then((access) => Memory.open(access, { create: true }))
      .catch((error) => void warn(error));
    state.set("memory", { history: (await memory?.read((db) => historyOf(db, name)).catch(warn)) ?? [] });
    return {
      id: newId(),
      name,
      startedAt: Date.now(),
      failing: new Set<string>(),
      memory,
      isHosted: workflow !== undefined,
    };
  };

  const middleware: Middleware = async (node, next, _values, state) => {
    // A run's first nodes may start together.
    const run = runs.get(state) ?? begin(state);
    runs.set(state, run);
    const { failing } = await run;
    const result = await next();
    if (result.success && findingOf(result.output) !== "passed") failing.add(node);
    else failing.delete(node);
    return result;
  };
  middleware.afterRun = async (summary) => {
    const run = await runs.get(summary.state);
    if (run) await record(run, summary, options.domain ?? "").catch(warn);
  };
  return middleware;
}

function historyOf(db: MemoryDb, name: string): PastRun[] {
  return db
    .select({ at: testRuns.created_at, status: testRuns.status, durationMs: testRuns.duration_ms })
    .from(testRuns)
    .where(and(eq(testRuns.test_id, name), eq(testRuns.kind, "workflow")))
    .orderBy(desc(testRuns.created_at))
    .limit(HISTORY_LENGTH)
    .all();
}

async function record(run: Run, { outcome, agentCalls }: RunSummary, domain: string): Promise<void> {
  using memory = run.memory;
  if (run.isHosted) return;
  const status: Verdict = outcome !== "finished" ? "error" : run.failing.size > 0 ? "failed" : "passed";
  const namesOf = (part: "agent" | "model"): string =>
    [...new Set(agentCalls.map((call) => call[part] ?? "unknown"))].sort().join("+");
  const rows = runRows({
    id: run.id,
    runId: run.id,
    createdAt: new Date(run.startedAt).toISOString(),
    kind: "workflow",
    testId: run.name,
    spec: run.name,
    domain,
    status,
    durationMs: Date.now() - run.startedAt,
    tokens: sumUsage(agentCalls.map(({ usage }) => ({ ...UNREPORTED, ...usage }))),
    agent: namesOf("agent") || undefined,
    model: agentCalls.some(({ model }) => model) ? namesOf("model") : undefined,
  });
  memory?.add(rows);
  await memory?.commit(`Workflow ${run.name}: ${status}`);
}
