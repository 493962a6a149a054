import { defineCommand } from "citty";
import { wholeNumber } from "../../src/base/cli/flags";
import { show } from "../../src/base/cli/output";
import { describeFiles } from "../../src/hub/client/describe";
import { connectHub, DESTINATION, HUB_FLAGS, workflow } from "../../src/hub/client/flags";
import { receiveFiles } from "../../src/hub/client/receive-files";
import { getWorkflow } from "../../src/hub/routes/workflows";

export default defineCommand({
  meta: {
    description: "Write a deployed workflow's files into the project",
    example: ["zibby agent download triage", "zibby agent download triage --version 3 --to /tmp/triage"],
  },
  args: {
    workflow,
    version: { type: "string", valueHint: "n", description: "An earlier version than the newest" },
    ...DESTINATION,
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const query = { version: args.version ? wholeNumber(args.version, "--version") : undefined };
    const { hub, project } = await connectHub(args);
    const { files } = await hub.call(getWorkflow, { params: { workflow: args.workflow }, query });
    const received = receiveFiles(files, project.root, args);
    return show(received, args.json, describeFiles(received.files));
  },
});
