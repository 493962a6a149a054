// Checked by `npm run typecheck`, and never run.
import { expectTypeOf } from "bun:test";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { Node, type NodeConfig, WorkflowAgent, WorkflowGraph } from ".";

type Handles = { queue: string[] };

const graph = new WorkflowGraph<Handles>()
  .addNode("take", { outputSchema: z.object({ job: z.string() }), execute: ({ handles }) => handles.queue.shift() })
  .addNode("rate", { outputSchema: z3.number(), prompt: ({ take }) => take.job })
  .addEdge("take", "rate")
  .addNode("twice", {
    outputSchema: z.number(),
    execute: ({ rate, state }) => state.append("rates", rate * 2),
    onComplete: async ({ take }, output) => [take.job, output.toFixed()],
  })
  .addNode("noted", { outputSchema: z.boolean(), prompt: "Well?", onComplete() {} })
  .addNode("child", { workflow: "other", input: ({ rate }) => ({ more: rate + 1 }), outputSchema: z.string() })
  .addNode("boxed", new Node({ prompt: "Well?", outputSchema: z.number() }))
  // @ts-expect-error: the schema of `take` has no such key
  .addConditionalEdges("rate", ({ take }) => take.jobs);

const { state } = await graph.run();
expectTypeOf(state.take).toEqualTypeOf<{ job: string }>();
expectTypeOf(state.twice).toEqualTypeOf<string[]>();
expectTypeOf(state.noted).toEqualTypeOf<boolean>();
expectTypeOf(state.child).toEqualTypeOf<string>();
expectTypeOf(state.boxed).toEqualTypeOf<number>();
expectTypeOf(state.other).toBeUnknown();

// A typed graph is still a WorkflowGraph<Handles>, and takes a config that was declared on its own.
let plain: WorkflowGraph<Handles> = graph;
const apart: NodeConfig<Handles, number> = { outputSchema: z.number(), execute: ({ handles }) => handles.queue.length };
plain = graph.addNode("apart", apart).addNode<number>("explicit", apart);

export class Subclassed extends WorkflowAgent<Handles> {
  buildGraph(): WorkflowGraph<Handles> {
    return plain.addNode("typed", { workflow: graph }).addNode("again", { workflow: Subclassed });
  }
}

// The input is typed by what its schema accepts, since defaults are not written into the state.
const withInput = new WorkflowGraph({ inputSchema: z.object({ ticket: z.string(), limit: z.number().default(3) }) })
  .addNode("read", { outputSchema: z.string(), prompt: ({ ticket }) => ticket.trim() })
  .addNode("more", { workflow: new WorkflowGraph({ inputSchema: z3.object({ n: z3.number() }) }) });
expectTypeOf((await withInput.run()).state.limit).toEqualTypeOf<number | undefined>();
export const anyGraph: WorkflowGraph = withInput;

// Nodes that are added one statement at a time may read any key.
new WorkflowGraph().addNode("late", { outputSchema: z.string(), prompt: ({ preflight }) => preflight.baseUrl });
