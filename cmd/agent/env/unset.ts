import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { connectHub, HUB_FLAGS, workflow } from "../../../src/hub/client/flags";
import { describeChange } from "../../../src/hub/client/variables";
import { changeVariables } from "../../../src/hub/routes/workflows";

export default defineCommand({
  meta: { description: "Remove variables", example: "zibby agent env unset triage JIRA_API_TOKEN" },
  args: {
    workflow,
    names: { type: "positional", multiple: true, required: true, description: "One or more" },
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const unset = args._.slice(1);
    const { hub } = await connectHub(args);
    const result = await hub.call(changeVariables, { params: { workflow: args.workflow }, body: { unset } });
    return show(result, args.json, describeChange("Unset", unset));
  },
});
