import { WorkflowGraph, z } from "@zibby/agent-workflow";

// Each node's output is checked by its schema and stored under the node's name.
// In one chain of calls, an editor knows its type in the nodes that follow.
export default new WorkflowGraph()
  .addNode("rate", {
    outputSchema: z.object({ report: z.string(), isUrgent: z.boolean() }),
    execute({ input }) {
      const report = typeof input === "string" ? input : "The logo is blurred";
      return { report, isUrgent: /crash|cannot|lost/i.test(report) };
    },
    // For an agent to do the work, write this in place of execute:
    // prompt: "Repeat this bug report, and say whether it is urgent: {{json input}}",
  })
  .addNode("escalate", {
    outputSchema: z.object({ message: z.string() }),
    execute: ({ rate }) => ({ message: `Look at this now: ${rate.report}` }),
  })
  .addConditionalEdges("rate", ({ rate }) => (rate.isUrgent ? "escalate" : "END"), {
    labels: { escalate: "urgent", END: "can wait" },
  })
  .setEntryPoint("rate");
