import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { ZibbyError } from "../../../src/base/errors";
import { connectHub, HUB_FLAGS } from "../../../src/hub/client/flags";
import { describeSharing } from "../../../src/memory/reports/describe";
import { hostedAt } from "../../../src/memory/sync/address";
import { addMemoryRemote } from "../../../src/memory/sync/commands";
import { timeout, timeoutIn } from "../../../src/memory/sync/timeout-flag";

export default defineCommand({
  meta: {
    description: "Share memory through the hub that you are signed in to",
    example: "zibby memory remote use --hosted",
  },
  args: {
    hosted: { type: "boolean", description: "The hub's store" },
    timeout,
    ...HUB_FLAGS,
  },
  async run({ args }) {
    if (!args.hosted)
      throw new ZibbyError("remote use needs --hosted.", "For any other place: zibby memory remote add <address>");
    // Asked first, so that someone with no login is not left with a new memory.
    const { hub } = await connectHub(args);
    const remote = await addMemoryRemote(hostedAt(hub.project).url, timeoutIn(args.timeout));
    return show({ remote }, args.json, describeSharing);
  },
});
