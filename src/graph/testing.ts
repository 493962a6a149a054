import type { AgentRequest } from "./agent";
import type { NodeConfig } from "./config";
import { type GraphOptions, WorkflowGraph } from "./graph";

/** A function stands for a custom node. The first node is the entry, and edges are written as in "a>b a>c". */
export function graphOf(
  nodes: Record<string, NodeConfig | NodeConfig["execute"]>,
  edges = "",
  options: GraphOptions = {},
): WorkflowGraph {
  const graph = new WorkflowGraph(options).setEntryPoint(Object.keys(nodes)[0] ?? "");
  for (const [name, node] of Object.entries(nodes)) {
    graph.addNode(name, typeof node === "object" ? node : { _isCustomCode: true, execute: node });
  }
  for (const edge of edges.split(" ").filter(Boolean)) graph.addEdge(...(edge.split(">") as [string, string]));
  return graph;
}

/** An agent that gives these answers in turn, and then the last one again. */
export function answering(...answers: string[]): {
  requests: AgentRequest[];
  invokeAgent(request: AgentRequest): string;
} {
  const requests: AgentRequest[] = [];
  return { requests, invokeAgent: (request) => answers[Math.min(requests.push(request), answers.length) - 1] ?? "" };
}

/** Lets all that is not waiting for a timer or for another node go on. */
export function aTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

export function rejection(running: Promise<unknown>): Promise<unknown> {
  return running.then(
    () => Promise.reject(new Error("It did not reject.")),
    (error) => error,
  );
}
