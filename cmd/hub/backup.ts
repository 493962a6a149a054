import { resolve } from "node:path";
import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { data, dataFolder } from "../../src/hub/data-folder";
import { backUp } from "../../src/hub/store/backup";

export default defineCommand({
  meta: {
    description: "Copy a hub's data, also while it runs",
    example: "zibby hub backup /backups/hub-monday --data /srv/zibby",
  },
  args: { folder: { type: "positional", required: true, description: "A new folder for the copy" }, data, json },
  async run({ args }) {
    const path = resolve(args.folder);
    await backUp(dataFolder(args.data), path);
    return show({ path }, args.json, `Copied to ${path}\nTo restore it, start a hub with --data on that folder.`);
  },
});
