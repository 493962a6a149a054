import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { columns, minute } from "../../../src/base/table";
import { connectHub, HUB_FLAGS } from "../../../src/hub/client/flags";
import { listTokens } from "../../../src/hub/routes/people";

export default defineCommand({
  meta: { description: "List the project's tokens", example: "zibby hub tokens list" },
  args: HUB_FLAGS,
  async run({ args }) {
    const { hub } = await connectHub(args);
    return show(await hub.call(listTokens), args.json, ({ tokens }) =>
      columns([
        ["Token", "User", "Role", "Label", "Expires", "Ends with"],
        ...tokens.map(({ id, user, role, label, expiresAt, parent }) => [
          ...[id, user, role, label],
          expiresAt ? minute(expiresAt) : "never",
          parent ?? "",
        ]),
      ]),
    );
  },
});
