import { deleteRun, listRuns } from "../../src/hub/routes/results";
import type { RunView } from "../../src/hub/store/runs";
import { wholeNumber } from "../arguments";
import { command, group } from "../command";
import { show } from "../memory/output";
import { COMMON, columns, connectHub, inline, minute } from "./shared";

function rowOf({ id, status, tests, endedAt, uploadedBy, missingShards }: RunView): string[] {
  const passed = tests.filter(({ status }) => status === "passed").length;
  const missing = missingShards.length ? `shard ${missingShards.join(", ")} missing` : "";
  return [id, status, `${passed} of ${tests.length}`, minute(endedAt), uploadedBy.join(", "), missing];
}

const list = command({
  meta: { name: "list", description: "List the uploaded runs, newest first", example: "zibby hub runs list" },
  args: { limit: { type: "string", valueHint: "n", default: "20", description: "How many, up to 200" }, ...COMMON },
  async run({ args }) {
    const query = { limit: wholeNumber(args.limit, "--limit") };
    const { hub } = await connectHub(args);
    return show(await hub.call(listRuns, { query }), args.json, ({ runs }) =>
      runs.length
        ? columns([["Run", "Status", "Passed", "Ended", "By", ""], ...runs.map(rowOf)])
        : "No run has been uploaded yet.",
    );
  },
});

const remove = command({
  meta: {
    name: "delete",
    description: "Delete a run and its sessions from the hub",
    example: "zibby hub runs delete github-8841-1",
  },
  args: { id: { type: "positional", required: true, description: "As `list` shows it" }, ...COMMON },
  async run({ args }) {
    const { hub } = await connectHub(args);
    return show(await hub.call(deleteRun, { params: { id: args.id } }), args.json, () => `Deleted the run ${args.id}.`);
  },
});

export default group(
  { name: "runs", description: "List and delete uploaded runs", example: "zibby hub runs list" },
  inline(list, remove),
);
