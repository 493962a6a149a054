import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { FIRST_PROJECT } from "../../src/base/hub/names";
import { describeIssued } from "../../src/hub/client/describe";
import { data, dataFolder } from "../../src/hub/data-folder";
import { openDatabase } from "../../src/hub/store/hub";
import { recoverAdmin } from "../../src/hub/store/people";

export default defineCommand({
  meta: {
    description: "On the hub's machine: make a new token for the user admin",
    example: "zibby hub recover --data /srv/zibby",
  },
  args: {
    data,
    project: { type: "string", valueHint: "name", default: FIRST_PROJECT, description: "The token's project" },
    json,
  },
  run({ args }) {
    using db = openDatabase(dataFolder(args.data));
    return show(recoverAdmin(db, args.project), args.json, describeIssued);
  },
});
