import { relative, sep } from "node:path";
import { EXIT, explain } from "../../src/errors";
import { locateProject } from "../../src/project/root";
import { oneLine } from "../../src/run/screen";
import { listWorkflows, readManifest, type WorkflowPlace } from "../../src/workflows/catalog";
import { command } from "../command";
import { json } from "./output";

type Listed = { name: string; file: string; description?: string; problem?: string };

function describe(place: WorkflowPlace, root: string): Listed {
  const listed = { name: place.name, file: relative(root, place.file).replaceAll(sep, "/") };
  try {
    return { ...listed, description: readManifest(place).description };
  } catch (error) {
    return { ...listed, problem: explain(error).message };
  }
}

export default command({
  meta: {
    name: "list",
    description: "List the project's workflows, without running their code",
    example: "zibby agent list",
  },
  args: { json },
  async run({ args }) {
    const { root } = await locateProject(process.cwd(), process.env);
    const workflows = listWorkflows(root).map((place) => describe(place, root));
    const width = Math.max(...workflows.map(({ name }) => name.length));
    const rows = workflows.map(({ name, file, description, problem }) =>
      oneLine(`${name.padEnd(width)}  ${problem ?? description ?? file}`),
    );
    const text = rows.join("\n") || "This project has no workflow. Make one with: zibby agent new <name>";
    console.log(args.json ? JSON.stringify({ workflows }, null, 2) : text);
    return EXIT.passed;
  },
});
