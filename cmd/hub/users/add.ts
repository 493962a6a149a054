import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { describeIssued } from "../../../src/hub/client/describe";
import { connectHub, HUB_FLAGS, role, user } from "../../../src/hub/client/flags";
import { addUser } from "../../../src/hub/routes/people";

export default defineCommand({
  meta: { description: "Add a user, and print their token", example: "zibby hub users add ana" },
  args: { name: user, role: { ...role, default: "member" }, ...HUB_FLAGS },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const issued = await hub.call(addUser, { body: { name: args.name, role: args.role } });
    return show(issued, args.json, `${describeIssued(issued)}\nThey sign in with: zibby login ${hub.url}`);
  },
});
