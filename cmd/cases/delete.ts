import { defineCommand } from "citty";
import { show } from "../../src/base/cli/output";
import { counted } from "../../src/base/table";
import { chosenCases } from "../../src/hub/client/cases";
import { connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { deleteCase } from "../../src/hub/routes/cases";

export default defineCommand({
  meta: {
    description: "Take cases off the list. Executions keep them.",
    example: "zibby cases delete test-specs/old-checkout.txt",
  },
  args: {
    cases: { type: "positional", multiple: true, required: true, description: "Ids, or paths as `list` shows them" },
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const deleted = await chosenCases(hub, args._);
    for (const id of deleted) await hub.call(deleteCase, { params: { id } });
    return show({ deleted }, args.json, `Deleted ${counted(deleted.length, "case")}. A push brings one back.`);
  },
});
