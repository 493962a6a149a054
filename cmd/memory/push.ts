import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { counted } from "../../src/base/table";
import { pushMemory } from "../../src/memory/sync/commands";
import { timeout, timeoutIn } from "../../src/memory/sync/timeout-flag";

export default defineCommand({
  meta: { description: "Send what this clone has learned to the team", example: "zibby memory push" },
  args: { timeout, json },
  async run({ args }) {
    const synced = await pushMemory(timeoutIn(args.timeout));
    const { commits, remote } = synced;
    return show(
      synced,
      args.json,
      commits ? `Pushed ${counted(commits, "commit")} to ${remote}` : `Nothing new for ${remote}`,
    );
  },
});
