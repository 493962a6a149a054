import { defineCommand } from "citty";
import { show } from "../../src/base/cli/output";
import { messages } from "../../src/base/messages";
import { locateProject } from "../../src/base/project/root";
import { columns, minute } from "../../src/base/table";
import { HUB_FLAGS } from "../../src/hub/client/flags";
import { deployedOn } from "../../src/hub/jobs/deploy";
import type { DeploymentInfo } from "../../src/hub/store/deployments";
import { describeWorkflow, listWorkflows } from "../../src/workflows/catalog";

function deployedRows(deployed: DeploymentInfo[]): string {
  return columns([
    ["On the hub", "UUID", "Version", "Deployed", "By"],
    ...deployed.map((each) => [each.name, each.uuid, each.version, minute(each.deployedAt), each.deployedBy]),
  ]);
}

export default defineCommand({
  meta: {
    description: "List the project's workflows and those on the hub, without running their code",
    example: "zibby agent list",
  },
  args: HUB_FLAGS,
  async run({ args }) {
    const { root } = await locateProject(process.cwd(), process.env);
    const workflows = listWorkflows(root).map((place) => describeWorkflow(place, root));
    const { deployed, warning } = await deployedOn(args);
    const rows = workflows.map(({ name, file, description, problem }) => [name, problem ?? description ?? file]);
    const local = columns(rows) || "This project has no workflow. Make one with: zibby agent new <name>";
    const text = deployed?.length ? `${local}\n\n${deployedRows(deployed)}` : local;
    if (warning) messages.warn(warning);
    return show({ workflows, deployed, warning }, args.json, text);
  },
});
