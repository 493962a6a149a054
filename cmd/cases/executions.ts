import { defineCommand } from "citty";
import { wholeNumber } from "../../src/base/cli/flags";
import { show } from "../../src/base/cli/output";
import { columns, minute } from "../../src/base/table";
import { connectHub, HUB_FLAGS, limit } from "../../src/hub/client/flags";
import { listExecutions } from "../../src/hub/routes/cases";
import type { Execution } from "../../src/hub/store/executions";

function rowOf({ id, name, status, cases, createdAt, createdBy }: Execution): string[] {
  const passed = cases.filter(({ status }) => status === "passed").length;
  return [id, name, status, `${passed} of ${cases.length}`, minute(createdAt), createdBy];
}

export default defineCommand({
  meta: { description: "List the executions, newest first", example: "zibby cases executions" },
  args: { limit, ...HUB_FLAGS },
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
