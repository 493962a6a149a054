import { deleteWorkflow } from "../../src/hub/routes/workflows";
import { command } from "../command";
import { COMMON, connectHub } from "../hub/shared";
import { show } from "../memory/output";
import { refuseMore, workflow } from "./deployed";

export default command({
  meta: {
    name: "delete",
    description: "Take a workflow and its variables off the hub",
    example: "zibby agent delete triage",
  },
  args: { workflow, ...COMMON },
  async run({ args, positionals }) {
    refuseMore(positionals);
    const { hub } = await connectHub(args);
    const done = await hub.call(deleteWorkflow, { params: { workflow: args.workflow } });
    return show(done, args.json, () => `Deleted ${args.workflow} from the hub. Its past jobs and your files stay.`);
  },
});
