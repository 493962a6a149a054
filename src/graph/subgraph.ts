// A graph as a node of another.
import { messageOf, ZibbyError } from "../base/errors";
import type { Checkpoint } from "./checkpoint";
import type { SubgraphOptions } from "./config";
import { withDeadline } from "./deadline";
import { DEFINITION, type Definition, type Host, type RunHooks } from "./definition";
import { InputError } from "./input";
import { warn } from "./logger";
import { noteError, type RunScope } from "./scope";
import { type StateValues, valueAt } from "./state";
import { openWorkflow, type Workflow } from "./workflow";

const TIMEOUT_MS = 600_000;
const MAX_DEPTH = 10;
/** The state that describes the surroundings of a run, and so holds for its sub-graphs too. */
const INHERITED = ["config", "agentType", "sessionPath", "sessionTimestamp", "context", "cwd", "workspace"];

type Problem = "INVALID_INPUT" | "NOT_FOUND" | "TIMEOUT" | "QUOTA_EXCEEDED" | "TRIGGER_FAILED";

class SubgraphError extends ZibbyError {
  readonly code: `SUBGRAPH_${Problem}`;

  constructor(problem: Problem, message: string, hint: string, options?: ErrorOptions) {
    super(message, hint, options);
    this.code = `SUBGRAPH_${problem}`;
  }
}

/** How a child's checkpoint gets into its parent's, and out of it again. */
export interface ChildProgress {
  saved?: unknown;
  save?(checkpoint: Checkpoint): Promise<void>;
}

export function inheritedFrom(state: StateValues, input: StateValues = {}): StateValues {
  return Object.fromEntries(Object.entries(state).filter(([key]) => INHERITED.includes(key) && !(key in input)));
}

export function maxDepth({ env: { ZIBBY_SUBGRAPH_MAX_DEPTH: given } }: Host): number {
  if (!given) return MAX_DEPTH;
  if (/^\d+$/.test(given)) return Number(given);
  throw new ZibbyError(`ZIBBY_SUBGRAPH_MAX_DEPTH is '${given}'.`, "Set it to a whole number, or unset it.");
}

export async function findChild(
  nodeName: string,
  workflow: Workflow | string,
  host: Host,
  config: unknown,
): Promise<{ definition: Definition; hooks: RunHooks | null }> {
  try {
    const found = typeof workflow === "string" ? await host.resolveWorkflow?.(workflow) : workflow;
    if (found) {
      const { graph, hooks } = await openWorkflow(found, config as StateValues | undefined);
      return { definition: graph[DEFINITION], hooks };
    }
  } catch (cause) {
    const hint = cause instanceof ZibbyError ? cause.hint : "Correct that workflow.";
    const message = `The workflow of node '${nodeName}' could not be loaded: ${messageOf(cause)}`;
    throw new SubgraphError("TRIGGER_FAILED", message, hint, { cause });
  }
  const hint = host.resolveWorkflow ? "Check its name." : "Give the graph itself, or pass `resolveWorkflow` to run().";
  throw new SubgraphError("NOT_FOUND", `Node '${nodeName}' names the unknown workflow '${workflow}'.`, hint);
}

export async function runSubgraph(
  nodeName: string,
  workflow: Workflow | string,
  options: SubgraphOptions,
  scope: RunScope,
  progress: ChildProgress = {},
): Promise<unknown> {
  if (!options.async)
    return pickOutput(nodeName, options, await runChild(nodeName, workflow, options, scope, progress));

  const accepted = Promise.withResolvers<void>();
  const running = runChild(nodeName, workflow, options, scope, {}, accepted.resolve);
  await Promise.race([accepted.promise, running]);
  const jobId = crypto.randomUUID();
  const note = (error: unknown): void => {
    noteError(scope, { node: nodeName, jobId, error: messageOf(error) });
    warn(scope.host, `The async workflow of node '${nodeName}' failed: ${messageOf(error)}`);
  };
  scope.jobs.push(running.then(() => undefined, note));
  return { jobId, status: "accepted", workflow: typeof workflow === "string" ? workflow : nodeName };
}

/** Gives the child's final state, without what it only inherited. */
async function runChild(
  nodeName: string,
  workflow: Workflow | string,
  { input: given = {}, timeoutMs: ms = TIMEOUT_MS }: SubgraphOptions,
  scope: RunScope,
  { saved, save }: ChildProgress,
  accepted = (): void => {},
): Promise<StateValues> {
  if (scope.depth >= maxDepth(scope.host)) {
    const message = `Node '${nodeName}' would nest sub-graphs more than ${scope.depth} deep.`;
    const hint = "Check that a workflow which calls itself can end, or raise ZIBBY_SUBGRAPH_MAX_DEPTH.";
    throw new SubgraphError("QUOTA_EXCEEDED", message, hint);
  }
  const input = typeof given === "function" ? await given(scope.state.getAll()) : given;
  const invalid = (reason: string, hint: string): Error =>
    new SubgraphError("INVALID_INPUT", `Node '${nodeName}' gives its workflow wrong input. ${reason}`, hint);
  if (typeof input !== "object" || !input || Array.isArray(input)) {
    throw invalid("It is not an object.", "Have `input` return the child's initial state.");
  }
  const preset = inheritedFrom(scope.state.getAll(), input);
  const { definition, hooks } = await findChild(nodeName, workflow, scope.host, input.config ?? preset.config);

  let isLate = false;
  const late = (): Error => {
    isLate = true;
    const message = `The workflow of node '${nodeName}' did not finish within ${ms} ms.`;
    return new SubgraphError("TIMEOUT", message, "Raise the node's `timeoutMs`.");
  };
  const { state, stoppedExternally } = await withDeadline({ signal: scope.signal, ms, late }, (signal) =>
    scope.runChild(definition, hooks, saved ? {} : input, {
      signal,
      preset,
      accepted,
      resume: saved as Checkpoint | undefined,
      // A child that is late winds down alone, and must not write over the progress of a later attempt.
      onCheckpoint: save && ((checkpoint) => isLate || save(checkpoint)),
    }),
  ).catch((error) => {
    throw error instanceof InputError ? invalid(error.message, error.hint) : error;
  });
  if (stoppedExternally) throw new Error(`The workflow of node '${nodeName}' was stopped.`);
  return Object.fromEntries(
    Object.entries(state).filter(([key, value]) => !Bun.deepEquals(value, valueAt(preset, key))),
  );
}

function pickOutput(nodeName: string, { output }: SubgraphOptions, state: StateValues): unknown {
  if (typeof output !== "string") return output ? output(state) : state;
  const value = valueAt(state, ...output.split("."));
  if (value !== undefined) return value;
  throw new ZibbyError(
    `The workflow of node '${nodeName}' left nothing at '${output}'.`,
    `Its state has: ${Object.keys(state).join(", ")}. For a value that may be missing, give \`output\` as a function.`,
  );
}
