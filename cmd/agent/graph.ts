import { defineCommand } from "citty";
import { json, show, withStdoutReserved } from "../../src/base/cli/output";
import { loadProject } from "../../src/base/project/project";
import { toMermaid } from "../../src/graph/mermaid";
import { name } from "../../src/workflows/flags";
import { loadWorkflow } from "../../src/workflows/load";

export default defineCommand({
  meta: {
    description: "Print a workflow as a Mermaid flowchart",
    example: "zibby agent graph triage > triage.mmd",
  },
  args: { name, json },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const workflow = await withStdoutReserved(true, () => loadWorkflow(project, args.name));
    const graph = workflow.graph.serialize();
    const mermaid = toMermaid(graph);
    return show({ name: workflow.name, mermaid, ...graph }, args.json, mermaid.trimEnd());
  },
});
