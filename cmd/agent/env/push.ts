import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { connectHub, HUB_FLAGS, workflow } from "../../../src/hub/client/flags";
import { describeChange, variablesInFile } from "../../../src/hub/client/variables";
import { changeVariables } from "../../../src/hub/routes/workflows";

export default defineCommand({
  meta: {
    description: "Set all the variables of a .env file, and keep the others",
    example: "zibby agent env push triage --file .env.staging",
  },
  args: {
    workflow: { ...workflow, tooMany: "Name the file with --file." },
    file: { type: "string", valueHint: "path", default: ".env", description: "The file to read" },
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const set = await variablesInFile(args.file);
    const { hub } = await connectHub(args);
    const result = await hub.call(changeVariables, { params: { workflow: args.workflow }, body: { set } });
    return show(result, args.json, describeChange("Set", Object.keys(set)));
  },
});
