import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { connectHub, HUB_FLAGS, user } from "../../../src/hub/client/flags";
import { removeUser } from "../../../src/hub/routes/people";

export default defineCommand({
  meta: { description: "Remove a user and their tokens", example: "zibby hub users remove ana" },
  args: { name: user, ...HUB_FLAGS },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const done = await hub.call(removeUser, { params: { name: args.name } });
    return show(done, args.json, `Removed ${args.name}, and revoked their tokens.`);
  },
});
