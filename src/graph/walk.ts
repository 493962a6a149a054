// One run's way through a checked graph.
import { z } from "zod";
import { ZibbyError } from "../errors";
import { Agenda } from "./agenda";
import type { Edges } from "./edges";
import { type Middleware, throughMiddleware } from "./middleware";
import { type GraphNode, type RunScope, runNode } from "./node";
import { parse } from "./schema";
import type { StateValues } from "./state";

export interface Plan<Handles> {
  nodes: Map<string, GraphNode<Handles>>;
  edges: Edges;
  entry: string;
  middleware: Middleware[];
}

export type LogEntry = { node: string; success: boolean; duration: number; timestamp: string };

export interface RunResult {
  /** No node broke. It says nothing of what the nodes found. */
  success: true;
  state: StateValues;
  executionLog: LogEntry[];
  stoppedExternally?: true;
}

const Limits = z.object({ recursionLimit: z.int().positive().default(100) });

export async function walk<Handles>(plan: Plan<Handles>, scope: RunScope<Handles>): Promise<RunResult> {
  const { state, signal } = scope;
  const config = state.get("config") ?? {};
  const { recursionLimit } = await parse(Limits, config, "State 'config' is wrong", "Correct or remove that value.");
  const agenda = new Agenda(plan.edges, plan.entry);
  const executionLog: LogEntry[] = [];

  for (let name = agenda.next(); name !== undefined && !signal.aborted; name = agenda.next()) {
    if (executionLog.length >= recursionLimit) {
      throw new ZibbyError(
        `The graph reached its limit of ${recursionLimit} node executions before '${name}'.`,
        "Check that each loop's route can end it, or raise config.recursionLimit.",
      );
    }
    executionLog.push(await visit(plan.nodes.get(name) as GraphNode<Handles>, plan.middleware, scope));
    if (!signal.aborted) agenda.complete(name, await plan.edges.follow(name, state.getAll(), [...plan.nodes.keys()]));
  }
  return { success: true, state: state.getAll(), executionLog, ...(signal.aborted && { stoppedExternally: true }) };
}

async function visit<Handles>(
  node: GraphNode<Handles>,
  middleware: Middleware[],
  scope: RunScope<Handles>,
): Promise<LogEntry> {
  const { name } = node;
  const { state, signal } = scope;
  const timestamp = new Date().toISOString();
  const started = performance.now();
  const result = await throughMiddleware(middleware, name, state, () => runNode(node, scope));

  if (result.success) {
    state.set(name, result.output);
  } else if (signal.aborted) {
    // Throwing is how much code obeys a signal, so after a stop a failure is only noted.
    state.append("errors", { node: name, error: result.error });
  } else {
    // Not a ZibbyError, so that explain() looks through it to the cause and its remedy.
    const message = `Node '${name}' failed after ${result.attempts ?? 1} attempt(s): ${result.error}`;
    throw new Error(message, { cause: result.cause });
  }
  return { node: name, success: result.success, duration: Math.round(performance.now() - started), timestamp };
}
