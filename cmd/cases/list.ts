import { listCases } from "../../src/hub/routes/cases";
import { command } from "../command";
import { COMMON, columns, connectHub, minute } from "../hub/shared";
import { show } from "../memory/output";

export default command({
  meta: { name: "list", description: "List the stored cases", example: "zibby cases list" },
  args: COMMON,
  async run({ args }) {
    const { hub } = await connectHub(args);
    return show(await hub.call(listCases), args.json, ({ cases }) => {
      if (cases.length === 0) return "No case is stored yet. Store some with: zibby cases push";
      return columns([
        ["Case", "Spec", "Title", "Version", "Pushed", "By"],
        ...cases.map((each) => [each.id, each.path, each.title, each.version, minute(each.pushedAt), each.pushedBy]),
      ]);
    });
  },
});
