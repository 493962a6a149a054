import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { connectHub, HUB_FLAGS, role, user } from "../../../src/hub/client/flags";
import { setRole } from "../../../src/hub/routes/people";

export default defineCommand({
  meta: { description: "Change a user's role", example: "zibby hub users set ana --role viewer" },
  args: { name: user, role: { ...role, required: true }, ...HUB_FLAGS },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const changed = await hub.call(setRole, { params: { name: args.name }, body: { role: args.role } });
    return show(changed, args.json, `${args.name} is now ${args.role}. A token with a lower role keeps its own.`);
  },
});
