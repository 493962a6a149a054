import { defineCommand } from "citty";
import { json, show } from "../../../src/base/cli/output";
import { ZibbyError } from "../../../src/base/errors";
import { describeRemote } from "../../../src/memory/reports/describe";
import { removeMemoryRemote } from "../../../src/memory/sync/commands";

export default defineCommand({
  meta: { description: "Stop sharing, and keep every row", example: "zibby memory remote remove" },
  args: { name: { type: "positional", required: false, description: "Always origin" }, json },
  async run({ args }) {
    if ((args.name ?? "origin") !== "origin")
      throw new ZibbyError("Memory's one remote is named origin.", "Run: zibby memory remote remove");
    const removed = await removeMemoryRemote();
    return show({ removed }, args.json, `Memory is no longer shared through ${describeRemote(removed)}.`);
  },
});
