import { counted } from "../../src/base/table";
import { createExecution } from "../../src/hub/routes/cases";
import { command } from "../command";
import { COMMON, connectHub } from "../hub/shared";
import { show } from "../memory/output";
import { CASES, chosenCases } from "./choice";

export default command({
  meta: {
    name: "group",
    description: "Group stored cases, as they are now, into an execution",
    example: ['zibby cases group "Release 2.4"', "zibby cases group Smoke case_52e8b0d1c6f7 test-specs/checkout"],
  },
  args: { name: { type: "positional", required: true, description: "The execution's name" }, cases: CASES, ...COMMON },
  async run({ args, positionals }) {
    const { hub } = await connectHub(args);
    const body = { name: args.name, cases: await chosenCases(hub, positionals.slice(1)) };
    return show(
      await hub.call(createExecution, { body }),
      args.json,
      ({ id, cases }) =>
        `Created an execution of ${counted(cases.length, "case")}. Run it: zibby test --execution ${id}`,
    );
  },
});
