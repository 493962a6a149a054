// What a graph consists of, and what a run of it is given.
import { ZibbyError } from "../base/errors";
import { blame, type Declaration } from "../base/thrown";
import type { AgentCall, AgentRequest, InvokeAgent } from "./agent";
import type { Checkpoint } from "./checkpoint";
import type { NodeConfig } from "./config";
import { type Edges, unknownNode } from "./edges";
import type { Middleware } from "./middleware";
import type { Schema } from "./schema";
import type { Skills } from "./skills";
import type { StateValues } from "./state";
import type { RunResult } from "./walk";
import type { Workflow } from "./workflow";

/** The key under which a graph shows its definition to the runtime. */
export const DEFINITION = Symbol("definition");

export type GraphNode = { name: string; config: NodeConfig<unknown>; declaration?: Declaration };

export interface Schemas {
  stateSchema?: Schema;
  inputSchema?: Schema;
  contextSchema?: Schema;
}

/** Given to a graph's constructor or to run(). The constructor's win. */
export interface Services {
  invokeAgent?: InvokeAgent;
  skills?: Skills;
  /** Gives the workflow that a sub-graph node names, or undefined if there is none. */
  resolveWorkflow?(name: string): Workflow | undefined | Promise<Workflow | undefined>;
}

export interface Definition {
  nodes: Map<string, GraphNode>;
  edges: Edges;
  entry?: string;
  /** Where the entry point was set, or until then where the graph was made. */
  declaration: Declaration;
  middleware: Middleware[];
  schemas: Schemas;
  services: Services;
}

export interface RunHooks {
  normalizeInput?(input: StateValues): StateValues | undefined | Promise<StateValues | undefined>;
  calculateOutputPath?(specPath: string): string | Promise<string>;
  onComplete?(result: RunResult): unknown;
  cleanup?(): unknown;
}

export interface RunOptions<Handles> extends Services {
  signal?: AbortSignal;
  /** Live objects for custom nodes, which state cannot hold. */
  handles?: Handles;
  /** Runs just this node, on an initial state that holds the outputs it reads. */
  only?: string;
  /** State that lies under the input, and that the inputSchema does not see. */
  preset?: StateValues;
  /** Goes around the graph's own, for this run alone. */
  middleware?: Middleware[];
  /** How many nodes may run at once. */
  concurrency?: number;
  /** How long a call of the agent is waited for after a stop. */
  strategyAbortTimeoutMs?: number;
  resume?: Checkpoint;
  onCheckpoint?(checkpoint: Checkpoint): unknown;
  /** The names that this run's `invokeAgent` serves. With them, another name is refused before any node runs. */
  agents?: readonly string[];
  defaultAgent?: string;
  env?: Record<string, string | undefined>;
  /** Sees each request before any agent does, corrections aside, and gives the prompt to send. */
  onPrompt?(request: AgentRequest): string;
  /** Called as each call of an agent starts. The object gains its usage when the answer comes. */
  onAgentCall?(call: AgentCall): void;
  /** Hears of what goes wrong without ending the run, such as an attempt that is made again. */
  onWarning?(message: string): void;
}

/** All that a run takes from outside, and hands on to its sub-graphs. */
export interface Host
  extends Services,
    Pick<RunOptions<unknown>, "agents" | "defaultAgent" | "onPrompt" | "onWarning"> {
  /** The `invokeAgent` of a graph's constructor, which unlike a run's also comes before registered strategies. */
  ownAgent?: InvokeAgent;
  env: Record<string, string | undefined>;
}

export function hostOf({ services }: Definition, outer: Host): Host {
  const { invokeAgent = outer.ownAgent, skills = outer.skills, resolveWorkflow = outer.resolveWorkflow } = services;
  return { ...outer, ownAgent: invokeAgent, skills, resolveWorkflow };
}

/** Refuses nodes and edges that do not fit together, and gives the entry point. */
export function checkStructure({ nodes, edges, entry, declaration }: Definition): string {
  if (entry === undefined) {
    const hint = "Call setEntryPoint() with the name of its first node.";
    throw blame(new ZibbyError("The graph has no entry point.", hint), declaration);
  }
  if (!nodes.has(entry)) throw blame(unknownNode("The entry point is", entry, [...nodes.keys()]), declaration);
  edges.check([...nodes.keys()]);
  return entry;
}
