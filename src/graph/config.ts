// What a node may be: the types that users write, and the check of what they wrote.
import { z } from "zod";
import { ZibbyError } from "../errors";
import type { AgentReply } from "./agent";
import { AnySchema, describeIssues, type Schema } from "./schema";
import type { StateValues, WorkflowState } from "./state";

export type Prompt = (state: StateValues) => string | Promise<string>;

export interface AskOptions {
  prompt?: string;
  schema?: Schema;
  model?: string;
  images?: string[];
}

/** A copy of every state key, and the run's live parts. */
export interface NodeContext<Handles = undefined> extends StateValues {
  state: WorkflowState;
  handles: Handles;
  signal: AbortSignal;
  nodeId: string;
  /** The first argument of run(). */
  agent: object | null;
  /** Gives `{ raw, structured }` when asked with a schema, and the text alone without one. */
  invokeAgent(values?: StateValues, options?: AskOptions): Promise<AgentReply | string>;
}

/** With `execute` a custom node, else with `prompt` an agent node, else a router. */
export interface NodeConfig<Handles = undefined, Output = unknown> {
  name?: string;
  description?: string;
  execute?(context: NodeContext<Handles>): unknown;
  prompt?: Prompt;
  outputSchema?: Schema<Output>;
  /** Lets a custom node go without an outputSchema. */
  _isCustomCode?: boolean;
  /** What it returns, if anything, replaces the output. */
  onComplete?(state: StateValues, output: Output): unknown;
  retries?: number;
  /** Milliseconds for each call of the agent. */
  timeout?: number;
  agent?: string;
  model?: string;
  disallowedTools?: string[];
}

const Callable = z.custom((value) => typeof value === "function", "expected a function");

const Router = z.strictObject({ name: z.string().optional(), description: z.string().optional() });

const Agent = Router.extend({
  prompt: Callable,
  outputSchema: AnySchema,
  onComplete: Callable.optional(),
  retries: z.int().nonnegative().optional(),
  timeout: z.int32().positive().optional(), // A longer timer would fire at once.
  agent: z.string().optional(),
  model: z.string().optional(),
  disallowedTools: z.array(z.string()).optional(),
});

const Custom = Agent.partial()
  .extend({ execute: Callable, _isCustomCode: z.boolean().optional() })
  .refine((node) => node.outputSchema || node._isCustomCode, {
    path: ["outputSchema"],
    error: "expected a Zod schema",
  });

const KINDS = { custom: Custom, agent: Agent, router: Router };

export function kindOf(config: { execute?: unknown; prompt?: unknown }): keyof typeof KINDS {
  if (config.execute !== undefined) return "custom";
  return config.prompt === undefined ? "router" : "agent";
}

export function checkConfig(name: string, config: { execute?: unknown; prompt?: unknown }): void {
  const kind = kindOf(config ?? {});
  const { error } = KINDS[kind].safeParse(config);
  if (!error) return;
  throw new ZibbyError(
    `Node '${name}' is not a valid ${kind} node: ${describeIssues(error.issues)}`,
    "A custom node has `execute` and `outputSchema`, an agent node `prompt` and `outputSchema`, a router only `description`.",
  );
}
