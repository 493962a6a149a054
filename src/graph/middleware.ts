import { ZibbyError } from "../errors";
import type { NodeResult } from "./node";
import type { StateValues, WorkflowState } from "./state";

export type Middleware = (
  nodeName: string,
  next: () => Promise<NodeResult>,
  stateValues: StateValues,
  state: WorkflowState,
) => NodeResult | Promise<NodeResult>;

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
