import { defineCommand } from "citty";
import { show } from "../../src/base/cli/output";
import { counted } from "../../src/base/table";
import { chosenCases } from "../../src/hub/client/cases";
import { CASES, connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { createExecution } from "../../src/hub/routes/cases";

export default defineCommand({
  meta: {
    description: "Group stored cases, as they are now, into an execution",
    example: ['zibby cases group "Release 2.4"', "zibby cases group Smoke case_52e8b0d1c6f7 test-specs/checkout"],
  },
  args: {
    name: { type: "positional", required: true, description: "The execution's name" },
    cases: CASES,
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const body = { name: args.name, cases: await chosenCases(hub, args._.slice(1)) };
    const made = await hub.call(createExecution, { body });
    const next = `Run it: zibby test --execution ${made.id}`;
    return show(made, args.json, `Created an execution of ${counted(made.cases.length, "case")}. ${next}`);
  },
});
