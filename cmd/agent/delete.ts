import { defineCommand } from "citty";
import { show } from "../../src/base/cli/output";
import { connectHub, HUB_FLAGS, workflow } from "../../src/hub/client/flags";
import { deleteWorkflow } from "../../src/hub/routes/workflows";

export default defineCommand({
  meta: {
    description: "Take a workflow and its variables off the hub",
    example: "zibby agent delete triage",
  },
  args: { workflow, ...HUB_FLAGS },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const done = await hub.call(deleteWorkflow, { params: { workflow: args.workflow } });
    return show(done, args.json, `Deleted ${args.workflow} from the hub. Its past jobs and your files stay.`);
  },
});
