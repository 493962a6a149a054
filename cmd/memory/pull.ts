import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { counted } from "../../src/base/table";
import { pullMemory } from "../../src/memory/sync/commands";
import { timeout, timeoutIn } from "../../src/memory/sync/timeout-flag";

export default defineCommand({
  meta: { description: "Merge what the team has learned", example: "zibby memory pull" },
  args: { timeout, json },
  async run({ args }) {
    const synced = await pullMemory(timeoutIn(args.timeout));
    const { commits, remote } = synced;
    return show(
      synced,
      args.json,
      commits ? `Pulled ${counted(commits, "commit")} from ${remote}` : `Nothing new at ${remote}`,
    );
  },
});
