import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { columns, minute } from "../../../src/base/table";
import { connectHub, HUB_FLAGS } from "../../../src/hub/client/flags";
import { listUsers } from "../../../src/hub/routes/people";

export default defineCommand({
  meta: { description: "List the project's users", example: "zibby hub users list" },
  args: HUB_FLAGS,
  async run({ args }) {
    const { hub } = await connectHub(args);
    return show(await hub.call(listUsers), args.json, ({ users }) =>
      columns([
        ["User", "Role", "Added"],
        ...users.map(({ name, role, createdAt }) => [name, role, minute(createdAt)]),
      ]),
    );
  },
});
