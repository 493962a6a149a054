import { FIRST_PROJECT } from "../../src/base/hub/names";
import { openDatabase } from "../../src/hub/store/hub";
import { recoverAdmin } from "../../src/hub/store/people";
import { command } from "../command";
import { json, show } from "../memory/output";
import { data, dataFolder } from "./data-folder";
import { describeIssued } from "./shared";

export default command({
  meta: {
    name: "recover",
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
