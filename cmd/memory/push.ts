import { printable } from "../../src/base/errors";
import { pushMemory } from "../../src/memory/sync/commands";
import type { Synced } from "../../src/memory/sync/sync";
import { command } from "../command";
import { json, show } from "./output";
import { timeout, timeoutIn } from "./timeout";

const describe = ({ remote, commits }: Synced): string =>
  printable(commits ? `Pushed ${commits} commit${commits === 1 ? "" : "s"} to ${remote}` : `Nothing new for ${remote}`);

export default command({
  meta: { name: "push", description: "Send what this clone has learned to the team", example: "zibby memory push" },
  args: { timeout, json },
  run: async ({ args }) => show(await pushMemory(timeoutIn(args.timeout)), args.json, describe),
});
