import { ROLES } from "../../src/base/hub/names";
import { addUser, listUsers, removeUser, setRole } from "../../src/hub/routes/people";
import { command, group } from "../command";
import { show } from "../memory/output";
import { COMMON, columns, connectHub, describeIssued, inline, minute } from "./shared";

const name = { type: "positional", required: true, description: "The user's name" } as const;
const role = { type: "enum", options: ROLES, description: "What the user may do" } as const;

const list = command({
  meta: { name: "list", description: "List the project's users", example: "zibby hub users list" },
  args: COMMON,
  async run({ args }) {
    const { hub } = await connectHub(args);
    return show(await hub.call(listUsers), args.json, ({ users }) =>
      columns([["User", "Role", "Added"], ...users.map((user) => [user.name, user.role, minute(user.createdAt)])]),
    );
  },
});

const add = command({
  meta: { name: "add", description: "Add a user, and print their token", example: "zibby hub users add ana" },
  args: { name, role: { ...role, default: "member" }, ...COMMON },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const issued = await hub.call(addUser, { body: { name: args.name, role: args.role } });
    return show(issued, args.json, () => `${describeIssued(issued)}\nThey sign in with: zibby login ${hub.url}`);
  },
});

const set = command({
  meta: { name: "set", description: "Change a user's role", example: "zibby hub users set ana --role viewer" },
  args: { name, role: { ...role, required: true }, ...COMMON },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const user = await hub.call(setRole, { params: { name: args.name }, body: { role: args.role } });
    return show(user, args.json, () => `${args.name} is now ${args.role}. A token with a lower role keeps its own.`);
  },
});

const remove = command({
  meta: { name: "remove", description: "Remove a user and their tokens", example: "zibby hub users remove ana" },
  args: { name, ...COMMON },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const done = await hub.call(removeUser, { params: { name: args.name } });
    return show(done, args.json, () => `Removed ${args.name}, and revoked their tokens.`);
  },
});

export default group(
  { name: "users", description: "Add, list and remove a project's users", example: "zibby hub users add ana" },
  inline(list, add, set, remove),
);
