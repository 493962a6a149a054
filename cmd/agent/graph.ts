import { EXIT } from "../../src/base/errors";
import { loadProject } from "../../src/base/project/project";
import { toMermaid } from "../../src/graph/mermaid";
import { loadWorkflow } from "../../src/workflows/load";
import { command } from "../command";
import { json, name, withStdoutReserved } from "./output";

export default command({
  meta: {
    name: "graph",
    description: "Print a workflow as a Mermaid flowchart",
    example: "zibby agent graph triage > triage.mmd",
  },
  args: { name, json },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const workflow = await withStdoutReserved(true, () => loadWorkflow(project, args.name));
    const graph = workflow.graph.serialize();
    const mermaid = toMermaid(graph);
    console.log(args.json ? JSON.stringify({ name: workflow.name, mermaid, ...graph }, null, 2) : mermaid.trimEnd());
    return EXIT.passed;
  },
});
