import { resolve } from "node:path";
import { backUp } from "../../src/hub/store/backup";
import { command } from "../command";
import { json, show } from "../memory/output";
import { data, dataFolder } from "./data-folder";

export default command({
  meta: {
    name: "backup",
    description: "Copy a hub's data, also while it runs",
    example: "zibby hub backup /backups/hub-monday --data /srv/zibby",
  },
  args: { folder: { type: "positional", required: true, description: "A new folder for the copy" }, data, json },
  async run({ args }) {
    const path = resolve(args.folder);
    await backUp(dataFolder(args.data), path);
    return show({ path }, args.json, () => `Copied to ${path}\nTo restore it, start a hub with --data on that folder.`);
  },
});
