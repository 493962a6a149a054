import { counted } from "../../src/base/table";
import { deleteCase } from "../../src/hub/routes/cases";
import { command } from "../command";
import { COMMON, connectHub } from "../hub/shared";
import { show } from "../memory/output";
import { chosenCases } from "./choice";

export default command({
  meta: {
    name: "delete",
    description: "Take cases off the list. Executions keep them.",
    example: "zibby cases delete test-specs/old-checkout.txt",
  },
  args: { cases: { type: "positional", required: true, description: "Ids, or paths as `list` shows them" }, ...COMMON },
  async run({ args, positionals }) {
    const { hub } = await connectHub(args);
    const deleted = await chosenCases(hub, positionals);
    for (const id of deleted) await hub.call(deleteCase, { params: { id } });
    return show({ deleted }, args.json, () => `Deleted ${counted(deleted.length, "case")}. A push brings one back.`);
  },
});
