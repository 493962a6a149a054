import { relative, sep } from "node:path";
import { EXIT, explain, printable } from "../../src/base/errors";
import { findCredentials } from "../../src/base/hub/credentials";
import { locateProject } from "../../src/base/project/root";
import { listWorkflows as listDeployed } from "../../src/hub/routes/workflows";
import type { DeploymentInfo } from "../../src/hub/store/deployments";
import { listWorkflows, readManifest, type WorkflowPlace } from "../../src/workflows/catalog";
import { command } from "../command";
import { COMMON, columns, connectHub, minute } from "../hub/shared";

const HUB_MS = 5_000;

type Listed = { name: string; file: string; description?: string; problem?: string };

function describe(place: WorkflowPlace, root: string): Listed {
  const listed = { name: place.name, file: relative(root, place.file).replaceAll(sep, "/") };
  try {
    return { ...listed, description: readManifest(place).description };
  } catch (error) {
    return { ...listed, problem: explain(error).message };
  }
}

/** Nothing where no hub is set up. A hub that does not answer costs only a warning. */
async function deployedOn(args: { project?: string }): Promise<{ deployed?: DeploymentInfo[]; warning?: string }> {
  try {
    if (!findCredentials(process.env) && !args.project) return {};
    const { hub } = await connectHub(args);
    return { deployed: (await hub.call(listDeployed, { timeoutMs: HUB_MS })).workflows };
  } catch (error) {
    const { message, hint } = explain(error);
    return { warning: `The deployed workflows are not listed. ${message} ${hint}` };
  }
}

function deployedRows(deployed: DeploymentInfo[]): string {
  return columns([
    ["On the hub", "UUID", "Version", "Deployed", "By"],
    ...deployed.map((each) => [each.name, each.uuid, each.version, minute(each.deployedAt), each.deployedBy]),
  ]);
}

export default command({
  meta: {
    name: "list",
    description: "List the project's workflows and those on the hub, without running their code",
    example: "zibby agent list",
  },
  args: COMMON,
  async run({ args }) {
    const { root } = await locateProject(process.cwd(), process.env);
    const workflows = listWorkflows(root).map((place) => describe(place, root));
    const { deployed, warning } = await deployedOn(args);
    const rows = workflows.map(({ name, file, description, problem }) => [name, problem ?? description ?? file]);
    const local = columns(rows) || "This project has no workflow. Make one with: zibby agent new <name>";
    const text = deployed?.length ? `${local}\n\n${deployedRows(deployed)}` : local;
    console.log(args.json ? JSON.stringify({ workflows, deployed, warning }, null, 2) : text);
    if (warning) console.error(printable(warning));
    return EXIT.passed;
  },
});
