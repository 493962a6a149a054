import { defineCommand } from "citty";
import { json, show } from "../../../src/base/cli/output";
import { describeSharing } from "../../../src/memory/reports/describe";
import { addMemoryRemote } from "../../../src/memory/sync/commands";
import { timeout, timeoutIn } from "../../../src/memory/sync/timeout-flag";

export default defineCommand({
  meta: {
    description: "Share memory through a bucket, a folder, a git repository or DoltHub",
    example: ["zibby memory remote add aws://my-bucket/team/project", "zibby memory remote add file:///srv/memory"],
  },
  args: {
    address: {
      type: "positional",
      required: true,
      tooMany: "It takes one address, and no name.",
      description: "An empty place, or the team's memory",
    },
    timeout,
    json,
  },
  async run({ args }) {
    return show({ remote: await addMemoryRemote(args.address, timeoutIn(args.timeout)) }, args.json, describeSharing);
  },
});
