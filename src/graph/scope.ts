import { AsyncLocalStorage } from "node:async_hooks";
import { z } from "zod";
import type { AgentCall } from "./agent";
import type { Definition, GraphNode, Host, RunHooks, RunOptions } from "./definition";
import { Milliseconds, parse } from "./schema";
import type { StateValues, WorkflowState } from "./state";
import type { RunResult } from "./walk";

const Limits = z.object({
  recursionLimit: z.int().positive().default(100),
  concurrency: z.int().positive().default(4),
  strategyAbortTimeoutMs: Milliseconds.default(5000),
});
export type Limits = z.infer<typeof Limits>;

/** What the nodes of one run share. */
export interface RunScope {
  state: WorkflowState;
  handles: unknown;
  signal: AbortSignal;
  hooks: RunHooks | null;
  host: Host;
  limits: Limits;
  /** How many graphs this one is inside. */
  depth: number;
  noteCall(call: AgentCall): void;
  /** The async sub-graphs, which the run waits for at its end. None of them rejects. */
  jobs: Promise<void>[];
  /** Runs a graph inside this one. `accepted` is called once the graph and its input have been checked. */
  runChild(
    definition: Definition,
    hooks: RunHooks | null,
    input: StateValues,
    options: RunOptions<unknown> & { accepted(): void },
  ): Promise<RunResult>;
}

/** The node whose `execute` is calling, for the functions that users import and call without a context. */
export const executing = new AsyncLocalStorage<{ node: GraphNode; scope: RunScope } | undefined>();

/** Notes a fault that does not end the run, unless the user has put `errors` to another use. */
export function noteError({ state }: RunScope, entry: { node: string; jobId?: string; error: string }): void {
  if (Array.isArray(state.get("errors"))) state.append("errors", entry);
}

/** From the run's options, else from `state.config`. */
export async function limitsOf(config: unknown, options: RunOptions<unknown> = {}): Promise<Limits> {
  const hint = "Correct or remove that value.";
  const configured = await parse(Limits, config ?? {}, "State 'config' is wrong", hint);
  const { concurrency = configured.concurrency, strategyAbortTimeoutMs = configured.strategyAbortTimeoutMs } = options;
  return parse(Limits, { ...configured, concurrency, strategyAbortTimeoutMs }, "An option of run() is wrong", hint);
}
