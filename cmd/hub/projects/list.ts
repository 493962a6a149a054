import { defineCommand } from "citty";
import { json, show } from "../../../src/base/cli/output";
import { FIRST_PROJECT } from "../../../src/base/hub/names";
import { columns, minute } from "../../../src/base/table";
import { connectHub } from "../../../src/hub/client/flags";
import { listProjects } from "../../../src/hub/routes/people";

export default defineCommand({
  meta: { description: "List the hub's projects", example: "zibby hub projects list" },
  args: { json },
  async run({ args }) {
    const { hub } = await connectHub({ project: FIRST_PROJECT });
    return show(await hub.call(listProjects), args.json, ({ projects }) =>
      columns([["Project", "Created"], ...projects.map(({ name, createdAt }) => [name, minute(createdAt)])]),
    );
  },
});
