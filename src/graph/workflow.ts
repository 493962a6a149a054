// The forms in which a user hands over a workflow: a graph, or a class that builds one.
import { ZibbyError } from "../base/errors";
import { DEFINITION, type Definition, type RunHooks, type RunOptions } from "./definition";
import type { WorkflowGraph } from "./graph";
import type { StateValues } from "./state";
import type { RunResult } from "./walk";

type AnyGraph = { readonly [DEFINITION]: Definition };
type Builder = RunHooks & { buildGraph(): AnyGraph | Promise<AnyGraph> };

export type Workflow = AnyGraph | Builder | (new () => Builder);

/** A workflow as a class. The instance is the hooks of its runs, so it may define any of them. */
export abstract class WorkflowAgent<Handles = undefined> {
  constructor(readonly config: StateValues = {}) {}

  abstract buildGraph(): WorkflowGraph<Handles> | Promise<WorkflowGraph<Handles>>;

  // These two do nothing, and are here so that a subclass may call `super`.
  onComplete(_result: RunResult): unknown {
    return undefined;
  }

  cleanup(): unknown {
    return undefined;
  }

  async run(input: StateValues = {}, options: RunOptions<Handles> = {}): Promise<RunResult> {
    const { graph } = await openWorkflow<Handles>(this);
    const own = Object.keys(this.config).length > 0 && { config: this.config };
    return graph.run(this, input, { ...options, preset: { ...own, ...options.preset } });
  }
}

function isGraph(value: unknown): boolean {
  return DEFINITION in Object(value);
}

export function isWorkflow(value: unknown): value is Workflow {
  const instance = typeof value === "function" ? value.prototype : value;
  return isGraph(value) || typeof instance?.buildGraph === "function";
}

/** Gives the two things that a run needs: `graph.run(hooks, …)`. A class is constructed with `config`. */
export async function openWorkflow<Handles = undefined>(
  workflow: Workflow,
  config?: StateValues,
): Promise<{ graph: WorkflowGraph<Handles>; hooks: RunHooks | null }> {
  if (!isWorkflow(workflow)) {
    throw new ZibbyError("That is not a workflow.", "Give a WorkflowGraph, or a class that extends WorkflowAgent.");
  }
  if (isGraph(workflow)) return { graph: workflow as WorkflowGraph<Handles>, hooks: null };
  const hooks: Builder = typeof workflow === "function" ? Reflect.construct(workflow, [config]) : workflow;
  const graph = await hooks.buildGraph();
  if (isGraph(graph)) return { graph: graph as WorkflowGraph<Handles>, hooks };
  throw new ZibbyError(`${hooks.constructor.name}.buildGraph() gave no graph.`, "End it with `return graph`.");
}

/** The workflow among a module's exports: the one named, else the default export, else the only one. */
export function exportedWorkflow(exports: Record<string, unknown>, name?: string): Workflow {
  const names = Object.keys(exports).filter((key) => isWorkflow(exports[key]));
  const chosen = name ?? (names.length === 1 ? names[0] : "default");
  if (chosen !== undefined && names.includes(chosen)) return exports[chosen] as Workflow;
  const fallback = exports.default;
  if (typeof fallback === "function" && fallback.name === name && isWorkflow(fallback)) return fallback;
  if (names.length === 0) {
    const hint = "Write `export default graph`, or export a class that extends WorkflowAgent.";
    throw new ZibbyError("The module exports no workflow.", hint);
  }
  throw new ZibbyError(
    name
      ? `The module exports no workflow named '${name}'.`
      : "The module exports several workflows, and none by default.",
    `Its workflows are: ${names.join(", ")}.`,
  );
}
