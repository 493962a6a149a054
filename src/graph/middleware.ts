import { ZibbyError } from "../base/errors";
import type { AgentCall } from "./agent";
import type { NodeResult } from "./node";
import type { StateValues, WorkflowState } from "./state";

export interface RunSummary {
  outcome: "finished" | "stopped" | "broken";
  /** The object that the middleware was given at each node, so it tells runs apart. */
  state: WorkflowState;
  agentCalls: AgentCall[];
}

export interface Middleware {
  (
    nodeName: string,
    next: () => Promise<NodeResult>,
    stateValues: StateValues,
    state: WorkflowState,
  ): NodeResult | Promise<NodeResult>;
  /** Called after the last node, however the run ended. */
  afterRun?(summary: RunSummary): unknown;
}

/** Runs `work` inside the middleware, the first of them outermost. */
export async function throughMiddleware(
  [outer, ...inner]: Middleware[],
  nodeName: string,
  state: WorkflowState,
  work: () => Promise<NodeResult>,
): Promise<NodeResult> {
  if (!outer) return work();
  const result = await outer(nodeName, () => throughMiddleware(inner, nodeName, state, work), state.getAll(), state);
  if (typeof result?.success === "boolean") return result;
  throw new ZibbyError(`A middleware gave no result for node '${nodeName}'.`, "Return what `await next()` gives.");
}
