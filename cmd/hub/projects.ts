import { FIRST_PROJECT } from "../../src/base/hub/names";
import { createProject, listProjects } from "../../src/hub/routes/people";
import { command, group } from "../command";
import { json, show } from "../memory/output";
import { columns, connectHub, describeIssued, inline, minute } from "./shared";

const EXAMPLE = "zibby hub projects create shop";

const list = command({
  meta: { name: "list", description: "List the hub's projects", example: "zibby hub projects list" },
  args: { json },
  async run({ args }) {
    const { hub } = await connectHub({ project: FIRST_PROJECT });
    return show(await hub.call(listProjects), args.json, ({ projects }) =>
      columns([["Project", "Created"], ...projects.map(({ name, createdAt }) => [name, minute(createdAt)])]),
    );
  },
});

const create = command({
  meta: { name: "create", description: "Create a project, and print a token of its admin", example: EXAMPLE },
  args: { name: { type: "positional", required: true, description: "Small letters, digits and dashes" }, json },
  async run({ args }) {
    const { hub } = await connectHub({ project: FIRST_PROJECT });
    const issued = await hub.call(createProject, { body: { name: args.name } });
    return show(issued, args.json, () => `${describeIssued(issued)}\nSign in with it: zibby login ${hub.url} --paste`);
  },
});

export default group(
  { name: "projects", description: `Create and list projects, as an admin of "${FIRST_PROJECT}"`, example: EXAMPLE },
  inline(list, create),
);
