import { listExecutions } from "../../src/hub/routes/cases";
import type { Execution } from "../../src/hub/store/executions";
import { wholeNumber } from "../arguments";
import { command } from "../command";
import { COMMON, columns, connectHub, minute } from "../hub/shared";
import { show } from "../memory/output";

function rowOf({ id, name, status, cases, createdAt, createdBy }: Execution): string[] {
  const passed = cases.filter(({ status }) => status === "passed").length;
  return [id, name, status, `${passed} of ${cases.length}`, minute(createdAt), createdBy];
}

export default command({
  meta: { name: "executions", description: "List the executions, newest first", example: "zibby cases executions" },
  args: { limit: { type: "string", valueHint: "n", default: "20", description: "How many, up to 200" }, ...COMMON },
  async run({ args }) {
    const query = { limit: wholeNumber(args.limit, "--limit") };
    const { hub } = await connectHub(args);
    return show(await hub.call(listExecutions, { query }), args.json, ({ executions }) =>
      executions.length
        ? columns([["Execution", "Name", "Status", "Passed", "Created", "By"], ...executions.map(rowOf)])
        : "There is no execution yet. Make one with: zibby cases group <name>",
    );
  },
});
