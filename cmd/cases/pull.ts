import { defineCommand } from "citty";
import { show } from "../../src/base/cli/output";
import { filesOfCases } from "../../src/hub/client/cases";
import { describeFiles } from "../../src/hub/client/describe";
import { CASES, connectHub, DESTINATION, HUB_FLAGS } from "../../src/hub/client/flags";
import { receiveFiles } from "../../src/hub/client/receive-files";

export default defineCommand({
  meta: {
    description: "Write stored cases into the project",
    example: ["zibby cases pull", "zibby cases pull case_52e8b0d1c6f7 --to /tmp/cases"],
  },
  args: {
    cases: CASES,
    ...DESTINATION,
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const { hub, project } = await connectHub(args);
    const received = receiveFiles(await filesOfCases(hub, args._), project.root, args);
    return show(received, args.json, describeFiles(received.files));
  },
});
