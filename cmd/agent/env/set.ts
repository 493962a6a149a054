import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { connectHub, HUB_FLAGS, workflow } from "../../../src/hub/client/flags";
import { assignmentOf, describeChange, SET_EXAMPLE } from "../../../src/hub/client/variables";
import { changeVariables } from "../../../src/hub/routes/workflows";

export default defineCommand({
  meta: { description: "Set variables", example: SET_EXAMPLE },
  args: {
    workflow,
    variables: {
      type: "positional",
      multiple: true,
      required: true,
      description: "NAME=value, or NAME for the value that it has here",
    },
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const set = Object.fromEntries(args._.slice(1).map(assignmentOf));
    const { hub } = await connectHub(args);
    const result = await hub.call(changeVariables, { params: { workflow: args.workflow }, body: { set } });
    return show(result, args.json, describeChange("Set", Object.keys(set)));
  },
});
