// One run from end to end: the checks, the first state, the walk, and who hears how it ended.
import { ZibbyError } from "../base/errors";
import type { AgentCall } from "./agent";
import { checkStructure, type Definition, hostOf, type RunHooks, type RunOptions } from "./definition";
import { Edges, unknownNode } from "./edges";
import { initialState } from "./input";
import { warn } from "./logger";
import type { Middleware, RunSummary } from "./middleware";
import { checkNeeds } from "./needs";
import { limitsOf, type RunScope } from "./scope";
import { loadMiddleware } from "./skills";
import { type StateValues, WorkflowState } from "./state";
import { type Plan, type RunResult, Walk } from "./walk";

type Options = RunOptions<unknown> & { accepted?(): void };
type Part = Pick<Plan, "nodes" | "edges" | "entry">;

export async function runGraph(
  definition: Definition,
  hooks: RunHooks | null,
  input: StateValues,
  options: Options,
  parent?: RunScope,
): Promise<RunResult> {
  let result: RunResult;
  try {
    result = await checkAndWalk(definition, hooks, input, options, parent);
    if (!result.stoppedExternally) await hooks?.onComplete?.(result);
  } catch (error) {
    // A clean-up that fails too must not hide what went wrong first.
    await Promise.allSettled([Promise.try(() => hooks?.cleanup?.())]);
    throw error;
  }
  await hooks?.cleanup?.();
  return result;
}

async function checkAndWalk(
  definition: Definition,
  hooks: RunHooks | null,
  input: StateValues,
  options: Options,
  parent?: RunScope,
): Promise<RunResult> {
  const part = partToRun(definition, options);
  const resume =
    options.resume === undefined
      ? undefined
      : await (await import("./checkpoint")).readCheckpoint(options.resume, [...part.nodes.keys()]);
  const state = resume
    ? new WorkflowState({ ...resume.state, ...options.preset, ...input })
    : await initialState(definition.schemas, hooks, input, options.preset);
  const host = hostOf(definition, parent?.host ?? { ...options, env: options.env ?? process.env });
  const limits = await limitsOf(state.get("config"), options);
  await checkNeeds(part.nodes.values(), host, state.getAll());

  const skillIds = [...part.nodes.values()].flatMap(({ config }) => config.skills ?? []);
  const skillMiddleware = await loadMiddleware(host.skills, skillIds);
  const middleware = [...(options.middleware ?? []), ...definition.middleware];
  options.accepted?.();
  for (const name of part.edges.unreachable(part.entry, [...part.nodes.keys()]))
    warn(host, `No edge or label leads to node '${name}'.`);

  const agentCalls: AgentCall[] = [];
  const { handles, concurrency, strategyAbortTimeoutMs, onCheckpoint } = options;
  const scope: RunScope = {
    state,
    handles,
    signal: options.signal ?? new AbortController().signal,
    hooks,
    host,
    limits,
    depth: parent ? parent.depth + 1 : 0,
    jobs: [],
    noteCall(call) {
      agentCalls.push(call);
      options.onAgentCall?.(call);
      parent?.noteCall(call);
    },
    runChild: (child, childHooks, childInput, own) =>
      runGraph(child, childHooks, childInput, { handles, concurrency, strategyAbortTimeoutMs, ...own }, scope),
  };
  const walk = new Walk({ ...part, middleware, skillMiddleware, resume, onCheckpoint }, scope);
  return announcing(walk.run(), [...middleware, ...skillMiddleware.values()], { state, agentCalls });
}

function partToRun(definition: Definition, { only, resume }: Options): Part {
  const { nodes, edges } = definition;
  const entry = checkStructure(definition);
  if (only === undefined) return { nodes: new Map(nodes), edges, entry };
  if (resume)
    throw new ZibbyError(
      "A run cannot have both `only` and `resume`.",
      "For one node, give the checkpoint's state as the input.",
    );
  const node = nodes.get(only);
  if (!node) throw unknownNode("Cannot run", only, [...nodes.keys()]);
  return { nodes: new Map([[only, node]]), edges: new Edges(), entry: only };
}

/** Tells each middleware how the walk ended. */
async function announcing(
  walking: Promise<RunResult>,
  middleware: Middleware[],
  summary: Omit<RunSummary, "outcome">,
): Promise<RunResult> {
  const end = async (outcome: RunSummary["outcome"]): Promise<void> => {
    for (const each of middleware) await each.afterRun?.({ outcome, ...summary });
  };
  const result = await walking.catch(async (error) => {
    await Promise.allSettled([end("broken")]);
    throw error;
  });
  await end(result.stoppedExternally ? "stopped" : "finished");
  return result;
}
