import { defineCommand } from "citty";
import { show } from "../../src/base/cli/output";
import { columns, minute } from "../../src/base/table";
import { connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { listCases } from "../../src/hub/routes/cases";

export default defineCommand({
  meta: { description: "List the stored cases", example: "zibby cases list" },
  args: HUB_FLAGS,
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
