import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { connectHub, HUB_FLAGS } from "../../../src/hub/client/flags";
import { deleteRun } from "../../../src/hub/routes/results";

export default defineCommand({
  meta: {
    description: "Delete a run and its sessions from the hub",
    example: "zibby hub runs delete github-8841-1",
  },
  args: { id: { type: "positional", required: true, description: "As `list` shows it" }, ...HUB_FLAGS },
  async run({ args }) {
    const { hub } = await connectHub(args);
    return show(await hub.call(deleteRun, { params: { id: args.id } }), args.json, `Deleted the run ${args.id}.`);
  },
});
