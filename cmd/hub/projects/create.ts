import { defineCommand } from "citty";
import { json, show } from "../../../src/base/cli/output";
import { FIRST_PROJECT } from "../../../src/base/hub/names";
import { describeIssued } from "../../../src/hub/client/describe";
import { connectHub } from "../../../src/hub/client/flags";
import { createProject } from "../../../src/hub/routes/people";

export default defineCommand({
  meta: { description: "Create a project, and print a token of its admin", example: "zibby hub projects create shop" },
  args: { name: { type: "positional", required: true, description: "Small letters, digits and dashes" }, json },
  async run({ args }) {
    const { hub } = await connectHub({ project: FIRST_PROJECT });
    const issued = await hub.call(createProject, { body: { name: args.name } });
    return show(issued, args.json, `${describeIssued(issued)}\nSign in with it: zibby login ${hub.url} --paste`);
  },
});
