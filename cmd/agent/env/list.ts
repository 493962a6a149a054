import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { flat } from "../../../src/base/table";
import { connectHub, HUB_FLAGS, workflow } from "../../../src/hub/client/flags";
import { listVariables } from "../../../src/hub/routes/workflows";

export default defineCommand({
  meta: { description: "List the names of its variables", example: "zibby agent env list triage" },
  args: { workflow, ...HUB_FLAGS },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const result = await hub.call(listVariables, { params: { workflow: args.workflow } });
    return show(result, args.json, ({ names }) => names.map(flat).join("\n") || "The workflow has no variable.");
  },
});
