import { printable } from "../../src/base/errors";
import { pullMemory } from "../../src/memory/sync/commands";
import type { Synced } from "../../src/memory/sync/sync";
import { command } from "../command";
import { json, show } from "./output";
import { timeout, timeoutIn } from "./timeout";

const describe = ({ remote, commits }: Synced): string =>
  printable(
    commits ? `Pulled ${commits} commit${commits === 1 ? "" : "s"} from ${remote}` : `Nothing new at ${remote}`,
  );

export default command({
  meta: { name: "pull", description: "Merge what the team has learned", example: "zibby memory pull" },
  args: { timeout, json },
  run: async ({ args }) => show(await pullMemory(timeoutIn(args.timeout)), args.json, describe),
});
