import { defineCommand } from "citty";
import { anyWords } from "../../src/base/cli/flags";
import { show } from "../../src/base/cli/output";
import { columns } from "../../src/base/table";
import { pushCases } from "../../src/hub/client/cases";
import { connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { discover } from "../../src/suite/discover";

export default defineCommand({
  meta: {
    description: "Store specs, with the specs that they include and the files that they upload",
    example: ["zibby cases push", "zibby cases push test-specs/checkout.txt"],
  },
  args: {
    specs: anyWords("Spec files, folders or globs (default: test-specs)"),
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const { hub, project } = await connectHub(args);
    const cases = await pushCases(hub, await discover(args._, project, process.cwd()), project);
    return show({ cases }, args.json, ({ cases }) =>
      columns(cases.map(({ id, path, version, change }) => [id, path, `version ${version}`, change])),
    );
  },
});
