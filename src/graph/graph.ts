import { ZibbyError } from "../base/errors";
import { here } from "../base/thrown";
import { checkConfig, type NodeConfig } from "./config";
import { completeRun } from "./defaults";
import { DEFINITION, type Definition, type RunHooks, type RunOptions, type Schemas, type Services } from "./definition";
import { Edges, END, type Route } from "./edges";
import type { Middleware } from "./middleware";
import { runGraph } from "./run";
import type { Schema } from "./schema";
import { type GraphJson, serialize } from "./serialize";
import { FORBIDDEN_KEYS, type StateValues } from "./state";
import type { RunResult } from "./walk";

export type { AgentReply, AgentRequest, InvokeAgent } from "./agent";
export type { NodeConfig, NodeContext } from "./config";
export type { RunHooks, RunOptions } from "./definition";
export type { Middleware, RunSummary } from "./middleware";
export type { NodeResult } from "./node";
export { type StateValues, WorkflowState } from "./state";
export type { RunResult } from "./walk";

export interface GraphOptions<Input = unknown> extends Schemas, Services {
  /** The state holds what the schema is given, and not what it makes of that. */
  inputSchema?: Schema & { readonly _input?: Input };
  middleware?: Middleware[];
  nodeMiddleware?: Middleware;
}

/** What a node leaves in the state: what its onComplete returns, and where that is nothing, its output. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function without `return` gives void
type Stored<Output, Replaced> = Replaced extends void | undefined ? Output : Replaced;

type WithOutput<Name extends string, Output> = string extends Name
  ? unknown
  : { readonly "~outputs": Record<Name, Output> };

/** Outside a chain of calls no type can tell of the other nodes. Their outputs are then left unchecked. */
// biome-ignore lint/suspicious/noExplicitAny: with unknown, every read of the state would be an error
type Seen<Input, Outputs> = Input & (unknown extends Outputs ? Record<string, any> : Outputs);

/** Nodes and the edges between them. It keeps nothing of a run, so one graph can serve many at once. */
export class WorkflowGraph<Handles = undefined, Input = unknown> {
  /** Only a type: the outputs of the nodes that were added in one chain of calls. */
  declare readonly "~outputs": unknown;
  readonly [DEFINITION]: Definition;

  constructor(options: GraphOptions<Input> = {}) {
    const { stateSchema, inputSchema, contextSchema, middleware = [], nodeMiddleware } = options;
    const { invokeAgent, skills, resolveWorkflow } = options;
    this[DEFINITION] = {
      nodes: new Map(),
      edges: new Edges(),
      declaration: here(),
      middleware: nodeMiddleware ? [...middleware, nodeMiddleware] : [...middleware],
      schemas: { stateSchema, inputSchema, contextSchema },
      services: { invokeAgent, skills, resolveWorkflow },
    };
  }

  addNode<Output, Name extends string = string, Replaced = void>(
    name: Name,
    config: NodeConfig<Handles, Output, Seen<Input, this["~outputs"]>, Replaced>,
    { prompt }: Pick<NodeConfig<Handles, Output, Seen<Input, this["~outputs"]>>, "prompt"> = {},
  ): this & WithOutput<Name, Stored<Output, Awaited<Replaced>>> {
    const { nodes } = this[DEFINITION];
    if (typeof name !== "string" || ["", END, ...FORBIDDEN_KEYS].includes(name)) {
      throw new ZibbyError(`A node cannot be named '${name}'.`, "Choose another name.");
    }
    if (nodes.has(name)) throw new ZibbyError(`Node '${name}' is added twice.`, "Give each node its own name.");
    const whole = prompt ? { ...config, prompt } : config;
    checkConfig(name, whole);
    nodes.set(name, { name, config: whole as NodeConfig<unknown>, declaration: here() });
    return this as this & WithOutput<Name, Stored<Output, Awaited<Replaced>>>;
  }

  addEdge(from: string, to: string): this {
    this[DEFINITION].edges.add(from, to);
    return this;
  }

  /** `labels` maps the nodes that the route may choose to a few words on when it does. */
  addConditionalEdges(
    from: string,
    route: Route<Seen<Input, this["~outputs"]>>,
    { labels = {} }: { labels?: Record<string, string> } = {},
  ): this {
    this[DEFINITION].edges.addRoute(from, route as Route, labels);
    return this;
  }

  setEntryPoint(name: string): this {
    Object.assign(this[DEFINITION], { entry: name, declaration: here() });
    return this;
  }

  use(middleware: Middleware): this {
    this[DEFINITION].middleware.push(middleware);
    return this;
  }

  setStateSchema(schema: Schema): this {
    this[DEFINITION].schemas.stateSchema = schema;
    return this;
  }

  setInputSchema(schema: Schema): this {
    this[DEFINITION].schemas.inputSchema = schema;
    return this;
  }

  setContextSchema(schema: Schema): this {
    this[DEFINITION].schemas.contextSchema = schema;
    return this;
  }

  serialize(): GraphJson {
    return serialize(this[DEFINITION]);
  }

  run(
    hooks: RunHooks | null = null,
    input: StateValues = {},
    options: RunOptions<Handles> = {},
  ): Promise<RunResult<Seen<Input, this["~outputs"]>>> {
    return runGraph(this[DEFINITION], hooks, ...completeRun(input, options)) as Promise<RunResult<never>>;
  }
}

export { WorkflowGraph as Graph };
