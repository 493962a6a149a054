import { getWorkflow } from "../../src/hub/routes/workflows";
import { wholeNumber } from "../arguments";
import { command } from "../command";
import { DESTINATION, receiveFiles } from "../hub/receive-files";
import { COMMON, connectHub } from "../hub/shared";
import { refuseMore, workflow } from "./deployed";

export default command({
  meta: {
    name: "download",
    description: "Write a deployed workflow's files into the project",
    example: ["zibby agent download triage", "zibby agent download triage --version 3 --to /tmp/triage"],
  },
  args: {
    workflow,
    version: { type: "string", valueHint: "n", description: "An earlier version than the newest" },
    ...DESTINATION,
    ...COMMON,
  },
  async run({ args, positionals }) {
    refuseMore(positionals);
    const query = { version: args.version ? wholeNumber(args.version, "--version") : undefined };
    const { hub, project } = await connectHub(args);
    const { files } = await hub.call(getWorkflow, { params: { workflow: args.workflow }, query });
    return receiveFiles(files, project.root, args);
  },
});
