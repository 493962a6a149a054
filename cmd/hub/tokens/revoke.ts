import { defineCommand } from "citty";
import { show } from "../../../src/base/cli/output";
import { connectHub, HUB_FLAGS } from "../../../src/hub/client/flags";
import { revokeToken } from "../../../src/hub/routes/people";

export default defineCommand({
  meta: {
    description: "End a token, and the logins that were approved with it",
    example: "zibby hub tokens revoke tok_4be1a7c09d32",
  },
  args: { id: { type: "positional", required: true, description: "As `list` shows it" }, ...HUB_FLAGS },
  async run({ args }) {
    const { hub } = await connectHub(args);
    return show(await hub.call(revokeToken, { params: { id: args.id } }), args.json, `Revoked ${args.id}.`);
  },
});
