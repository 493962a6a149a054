// A fork of the test recipe, for `zibby test --workflow`. The state starts with `spec` and `specPath`.
// The verdict comes from the checks that the runner saw, whatever a node says.
import { WorkflowGraph, z } from "@zibby/agent-workflow";

const BrowserResult = z.object({
  status: z.string(),
  passed: z.boolean(),
  details: z.array(z.object({ assertion: z.string(), passed: z.boolean() })),
});

/** @type {WorkflowGraph<import("@zibby/core").TestHandles>} */
const graph = new WorkflowGraph();

export default graph
  .addNode("execute_live", {
    outputSchema: BrowserResult,
    // The built-in way: recordings, rules and memory first, and an agent only for what they leave.
    execute: ({ handles }) => handles.runRecipe(),
    // For an agent to drive the whole test, write this in place of execute:
    // skills: ["browser", "memory"],
    // prompt: "Carry out this test, and check all that it expects:\n{{spec}}",
  })
  .addNode("summarise", {
    outputSchema: z.object({ summary: z.string() }),
    execute({ execute_live: { status, details } }) {
      const held = details.filter(({ passed }) => passed).length;
      return { summary: `${status}: ${held} of ${details.length} checks held` };
    },
  })
  .addEdge("execute_live", "summarise")
  .setEntryPoint("execute_live");
