import { defineCommand } from "citty";
import { json, show } from "../../../src/base/cli/output";
import { describeRemote } from "../../../src/memory/reports/describe";
import { getMemoryRemote } from "../../../src/memory/sync/commands";
import { noRemote } from "../../../src/memory/sync/faults";

export default defineCommand({
  meta: { description: "Show the remote", example: "zibby memory remote info" },
  args: { json },
  run: async ({ args }) =>
    show({ remote: await getMemoryRemote() }, args.json, ({ remote }) =>
      remote ? `${remote.name}  ${describeRemote(remote)}` : `${noRemote().message}\n${noRemote().hint}`,
    ),
});
