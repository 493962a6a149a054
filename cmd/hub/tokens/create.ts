import { defineCommand } from "citty";
import { wholeNumber } from "../../../src/base/cli/flags";
import { show } from "../../../src/base/cli/output";
import { ROLES } from "../../../src/base/hub/names";
import { describeIssued } from "../../../src/hub/client/describe";
import { connectHub, HUB_FLAGS } from "../../../src/hub/client/flags";
import { createToken } from "../../../src/hub/routes/people";

export default defineCommand({
  meta: { description: "Issue a token", example: "zibby hub tokens create --label ci --role member --days 90" },
  args: {
    user: { type: "string", valueHint: "name", description: "Whose it is (default: yours)" },
    role: { type: "enum", options: [...ROLES], description: "At most the user's own (default: member)" },
    label: { type: "string", valueHint: "text", description: "What it is for" },
    days: { type: "string", valueHint: "n", description: "When it expires (default: never)" },
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const { user, role, label, days } = args;
    const body = { user, role, label, expiresInDays: days ? wholeNumber(days, "--days") : undefined };
    const { hub } = await connectHub(args);
    const issued = await hub.call(createToken, { body });
    return show(issued, args.json, `${describeIssued(issued)}\nTo end it: zibby hub tokens revoke ${issued.id}`);
  },
});
