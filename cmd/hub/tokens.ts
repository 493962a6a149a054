import { ROLES } from "../../src/base/hub/names";
import { createToken, listTokens, revokeToken } from "../../src/hub/routes/people";
import { wholeNumber } from "../arguments";
import { command, group } from "../command";
import { show } from "../memory/output";
import { COMMON, columns, connectHub, describeIssued, inline, minute } from "./shared";

const EXAMPLE = "zibby hub tokens create --label ci --role member --days 90";

const list = command({
  meta: { name: "list", description: "List the project's tokens", example: "zibby hub tokens list" },
  args: COMMON,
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

const create = command({
  meta: { name: "create", description: "Issue a token", example: EXAMPLE },
  args: {
    user: { type: "string", valueHint: "name", description: "Whose it is (default: yours)" },
    role: { type: "enum", options: ROLES, description: "At most the user's own (default: member)" },
    label: { type: "string", valueHint: "text", description: "What it is for" },
    days: { type: "string", valueHint: "n", description: "When it expires (default: never)" },
    ...COMMON,
  },
  async run({ args }) {
    const { user, role, label, days } = args;
    const body = { user, role, label, expiresInDays: days ? wholeNumber(days, "--days") : undefined };
    const { hub } = await connectHub(args);
    const issued = await hub.call(createToken, { body });
    return show(issued, args.json, () => `${describeIssued(issued)}\nTo end it: zibby hub tokens revoke ${issued.id}`);
  },
});

const revoke = command({
  meta: {
    name: "revoke",
    description: "End a token, and the logins that were approved with it",
    example: "zibby hub tokens revoke tok_4be1a7c09d32",
  },
  args: { id: { type: "positional", required: true, description: "As `list` shows it" }, ...COMMON },
  async run({ args }) {
    const { hub } = await connectHub(args);
    return show(await hub.call(revokeToken, { params: { id: args.id } }), args.json, () => `Revoked ${args.id}.`);
  },
});

export default group(
  { name: "tokens", description: "Issue, list and revoke a project's tokens", example: EXAMPLE },
  inline(list, create, revoke),
);
