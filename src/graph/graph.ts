import { ZibbyError } from "../errors";
import { type AgentCall, type InvokeAgent, noteCalls, requireAgent } from "./agent";
import { checkConfig, kindOf, type NodeConfig, type Prompt } from "./config";
import { Edges, END, type Route, unknownNode } from "./edges";
import type { Middleware, RunEnding } from "./middleware";
import type { GraphNode, RunScope } from "./node";
import { parse, type Schema } from "./schema";
import { FORBIDDEN_KEYS, type StateValues, WorkflowState } from "./state";
import { type Plan, type RunResult, walk } from "./walk";

export type { AgentReply, AgentRequest, InvokeAgent } from "./agent";
export type { NodeConfig, NodeContext } from "./config";
export type { Middleware, RunEnding } from "./middleware";
export type { NodeResult } from "./node";
export { type StateValues, WorkflowState } from "./state";
export type { RunResult } from "./walk";

export interface GraphOptions {
  stateSchema?: Schema;
  inputSchema?: Schema;
  contextSchema?: Schema;
  middleware?: Middleware[];
  nodeMiddleware?: Middleware;
  invokeAgent?: InvokeAgent;
}

export interface RunHooks {
  normalizeInput?(input: StateValues): StateValues | undefined | Promise<StateValues | undefined>;
  calculateOutputPath?(specPath: string): string | Promise<string>;
  onComplete?(result: RunResult): unknown;
  cleanup?(): unknown;
}

export interface RunOptions<Handles> {
  signal?: AbortSignal;
  /** Live objects for custom nodes, which state cannot hold. */
  handles?: Handles;
  /** Runs just this node, on an initial state that holds the outputs it reads. */
  only?: string;
}

/** Nodes and the edges between them. It keeps nothing of a run, so one graph can serve many at once. */
export class WorkflowGraph<Handles = undefined> {
  readonly #nodes = new Map<string, GraphNode<Handles>>();
  readonly #edges = new Edges();
  readonly #middleware: Middleware[];
  readonly #schemas: Pick<GraphOptions, "stateSchema" | "inputSchema" | "contextSchema">;
  readonly #invokeAgent?: InvokeAgent;
  #entry?: string;

  constructor(options: GraphOptions = {}) {
    const { stateSchema, inputSchema, contextSchema, middleware = [], nodeMiddleware } = options;
    this.#schemas = { stateSchema, inputSchema, contextSchema };
    this.#middleware = nodeMiddleware ? [...middleware, nodeMiddleware] : [...middleware];
    this.#invokeAgent = options.invokeAgent;
  }

  addNode<Output>(name: string, config: NodeConfig<Handles, Output>, { prompt }: { prompt?: Prompt } = {}): this {
    if (typeof name !== "string" || ["", END, ...FORBIDDEN_KEYS].includes(name)) {
      throw new ZibbyError(`A node cannot be named '${name}'.`, "Choose another name.");
    }
    if (this.#nodes.has(name)) throw new ZibbyError(`Node '${name}' is added twice.`, "Give each node its own name.");
    const whole = prompt ? { ...config, prompt } : config;
    checkConfig(name, whole);
    this.#nodes.set(name, { name, config: whole });
    return this;
  }

  addEdge(from: string, to: string): this {
    this.#edges.add(from, to);
    return this;
  }

  /** `labels` maps the nodes that the route may choose to a few words on when it does. */
  addConditionalEdges(from: string, route: Route, { labels = {} }: { labels?: Record<string, string> } = {}): this {
    this.#edges.addRoute(from, route, Object.keys(labels));
    return this;
  }

  setEntryPoint(name: string): this {
    this.#entry = name;
    return this;
  }

  use(middleware: Middleware): this {
    this.#middleware.push(middleware);
    return this;
  }

  setStateSchema(schema: Schema): this {
    this.#schemas.stateSchema = schema;
    return this;
  }

  setInputSchema(schema: Schema): this {
    this.#schemas.inputSchema = schema;
    return this;
  }

  setContextSchema(schema: Schema): this {
    this.#schemas.contextSchema = schema;
    return this;
  }

  async run(
    hooks: RunHooks | null = null,
    input: StateValues = {},
    options: RunOptions<Handles> = {},
  ): Promise<RunResult> {
    let result: RunResult;
    try {
      result = await this.#walk(this.#plan(options.only), {
        state: await this.#initialState(hooks, input),
        handles: options.handles as Handles,
        signal: options.signal ?? new AbortController().signal,
        agent: hooks,
      });
      if (!result.stoppedExternally) await hooks?.onComplete?.(result);
    } catch (error) {
      // A clean-up that fails too must not hide what went wrong first.
      await Promise.allSettled([Promise.try(() => hooks?.cleanup?.())]);
      throw error;
    }
    await hooks?.cleanup?.();
    return result;
  }

  async #walk(plan: Plan<Handles>, scope: RunScope<Handles>): Promise<RunResult> {
    const agentCalls: AgentCall[] = [];
    const invokeAgent = this.#invokeAgent && noteCalls(this.#invokeAgent, agentCalls);
    const end = async (outcome: RunEnding["outcome"]): Promise<void> => {
      for (const middleware of plan.middleware)
        await middleware.afterRun?.({ outcome, state: scope.state, agentCalls });
    };
    const result = await walk(plan, { ...scope, invokeAgent }).catch(async (error) => {
      await Promise.allSettled([end("broken")]);
      throw error;
    });
    await end(result.stoppedExternally ? "stopped" : "finished");
    return result;
  }

  #plan(only?: string): Plan<Handles> {
    const names = [...this.#nodes.keys()];
    if (this.#entry === undefined) {
      throw new ZibbyError("The graph has no entry point.", "Call setEntryPoint() with the name of its first node.");
    }
    if (!this.#nodes.has(this.#entry)) throw unknownNode("The entry point is", this.#entry, names);
    if (only !== undefined && !this.#nodes.has(only)) throw unknownNode("Cannot run", only, names);
    this.#edges.check(names);

    const nodes = new Map([...this.#nodes].filter(([name]) => only === undefined || name === only));
    for (const { name, config } of nodes.values())
      if (kindOf(config) === "agent") requireAgent(this.#invokeAgent, name);
    const edges = only === undefined ? this.#edges : new Edges();
    return { nodes, edges, entry: only ?? this.#entry, middleware: this.#middleware };
  }

  async #initialState(hooks: RunHooks | null, input: StateValues): Promise<WorkflowState> {
    const values = (await hooks?.normalizeInput?.(input)) ?? input;
    for (const [name, schema] of Object.entries(this.#schemas)) {
      if (schema) await parse(schema, values, "State validation failed", `Give input that fits the graph's ${name}.`);
    }
    const { specPath } = values;
    const outputPath = typeof specPath === "string" ? await hooks?.calculateOutputPath?.(specPath) : undefined;
    return new WorkflowState(outputPath === undefined ? values : { ...values, outputPath });
  }
}

export { WorkflowGraph as Graph };
