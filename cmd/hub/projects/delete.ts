import { defineCommand } from "citty";
import { json, show } from "../../../src/base/cli/output";
import { ZibbyError } from "../../../src/base/errors";
import { FIRST_PROJECT } from "../../../src/base/hub/names";
import { connectHub } from "../../../src/hub/client/flags";
import { deleteProject } from "../../../src/hub/routes/people";

export default defineCommand({
  meta: { description: "Delete a project with all that it holds", example: "zibby hub projects delete shop -f" },
  args: {
    name: { type: "positional", required: true, description: "As `list` shows it" },
    force: { type: "boolean", alias: "f", description: "Confirm the deletion" },
    json,
  },
  async run({ args }) {
    const { hub } = await connectHub({ project: FIRST_PROJECT });
    const what = `the project "${args.name}" on ${hub.url}`;
    if (!args.force)
      throw new ZibbyError(`This deletes ${what}, with its users, results, cases and memory.`, "To go ahead, pass -f.");
    return show(await hub.call(deleteProject, { params: { name: args.name } }), args.json, `Deleted ${what}.`);
  },
});
