// What a node may be: the types that users write, and the check of what they wrote.
import { z } from "zod";
import { ZibbyError } from "../base/errors";
import { describeIssues } from "../base/thrown";
import type { AgentReply, WorkspaceAccess } from "./agent";
import { AnySchema, Callable, Milliseconds, type Schema } from "./schema";
import type { StateValues, WorkflowState } from "./state";
import { isWorkflow, type Workflow } from "./workflow";

export type Prompt<Outputs = unknown> = (state: StateValues & Outputs) => string | Promise<string>;

export interface AskOptions {
  /** Sent as it is, never as a template. */
  prompt?: string;
  schema?: Schema;
  agent?: string;
  model?: string;
  images?: string[];
  /** In place of the node's. Their middleware does not run. */
  skills?: string[];
}

interface LiveParts<Handles> {
  state: WorkflowState;
  handles: Handles;
  signal: AbortSignal;
  nodeId: string;
  /** The first argument of run(). */
  agent: object | null;
  /** Gives `{ raw, structured }` when asked with a schema, and the text alone without one. */
  invokeAgent(values?: StateValues, options?: AskOptions): Promise<AgentReply | string>;
}

/** A copy of every state key, and the run's live parts. */
export interface NodeContext<Handles = undefined> extends StateValues, LiveParts<Handles> {}

export interface SubgraphOptions<Outputs = unknown> {
  input?: StateValues | ((state: StateValues & Outputs) => StateValues | Promise<StateValues>);
  /** A dot path into the child's final state, or a function of that state. */
  output?: string | ((childState: StateValues) => unknown);
  async?: boolean;
  /** Milliseconds for each attempt of a sub-graph, or of `execute`. */
  timeoutMs?: number;
}

/**
 * With `execute` a custom node, else with `workflow` a sub-graph, else with `prompt` an agent node, else a router.
 * `Outputs` are those of the nodes added before it, and `Replaced` is what its onComplete returns.
 */
export interface NodeConfig<Handles = undefined, Output = unknown, Outputs = unknown, Replaced = unknown>
  extends SubgraphOptions<Outputs> {
  name?: string;
  description?: string;
  execute?(context: NodeContext<Handles> & Omit<Outputs, keyof LiveParts<Handles>>): unknown;
  /** Text is a Handlebars template. */
  prompt?: Prompt<Outputs> | string;
  workflow?: Workflow | string;
  outputSchema?: Schema<Output>;
  /** Lets a custom node go without an outputSchema. */
  _isCustomCode?: boolean;
  /** What it returns, if anything, replaces the output. */
  onComplete?(state: StateValues & Outputs, output: Output): Replaced;
  retries?: number;
  /** How often an answer that does not fit the schema goes back to the agent. */
  corrections?: number;
  /** Milliseconds for each call of the agent. */
  timeout?: number;
  agent?: string;
  model?: string;
  disallowedTools?: string[];
  skills?: string[];
  workspace?: WorkspaceAccess;
}

/** A node's config as an object of its own. addNode() takes it like a plain one. */
export class Node<Handles = undefined, Output = unknown> {
  declare outputSchema?: Schema<Output>;

  constructor(config: NodeConfig<Handles, Output> = {}) {
    Object.assign(this, config);
  }
}

const Count = z.int().nonnegative();

const Router = z.strictObject({ name: z.string().optional(), description: z.string().optional() });

const Worker = Router.extend({ onComplete: Callable.optional(), retries: Count.optional() });

const Agent = Worker.extend({
  prompt: z.union([Callable, z.string()], "expected a function or a template"),
  outputSchema: AnySchema,
  corrections: Count.optional(),
  timeout: Milliseconds.optional(),
  agent: z.string().optional(),
  model: z.string().optional(),
  disallowedTools: z.array(z.string()).optional(),
  skills: z.array(z.string("expected a skill's id")).optional(),
  workspace: z.enum(["read", "edit"]).optional(),
});

const Custom = Agent.partial()
  .extend({ execute: Callable, _isCustomCode: z.boolean().optional(), timeoutMs: Milliseconds.optional() })
  .refine((node) => node.outputSchema || node._isCustomCode, {
    path: ["outputSchema"],
    error: "expected a Zod schema",
  });

const Subgraph = Worker.extend({
  workflow: z.union([z.string().min(1), z.custom(isWorkflow)], "expected a graph, a WorkflowAgent or a name"),
  input: z.union([Callable, z.record(z.string(), z.unknown())], "expected an object or a function").optional(),
  output: z.union([Callable, z.string().min(1)], "expected a dot path or a function").optional(),
  outputSchema: AnySchema.optional(),
  async: z.boolean().optional(),
  timeoutMs: Milliseconds.optional(),
}).refine((node) => !(node.async && node.output), { path: ["output"], error: "an async node has none to pick from" });

const KINDS = { custom: Custom, "sub-graph": Subgraph, agent: Agent, router: Router };

export type NodeKind = keyof typeof KINDS;
type KindKeys = { execute?: unknown; workflow?: unknown; prompt?: unknown };

export function kindOf(config: KindKeys): NodeKind {
  if (config.execute !== undefined) return "custom";
  if (config.workflow !== undefined) return "sub-graph";
  return config.prompt === undefined ? "router" : "agent";
}

export function checkConfig(name: string, config: KindKeys): void {
  const kind = kindOf(config ?? {});
  const { error } = KINDS[kind].safeParse(config);
  if (!error) return;
  throw new ZibbyError(
    `Node '${name}' is not a valid ${kind} node: ${describeIssues(error.issues)}`,
    "A custom node has `execute` and `outputSchema`, an agent node `prompt` and `outputSchema`, a sub-graph `workflow`, a router only `description`.",
  );
}
