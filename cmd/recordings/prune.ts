import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { loadProject } from "../../src/base/project/project";
import { describeOrphan, prune } from "../../src/suite/recordings-survey";

export default defineCommand({
  meta: {
    description: "Move recordings to their renamed specs, and remove those whose test or line is gone",
    example: "zibby recordings prune",
  },
  args: { "dry-run": { type: "boolean", description: "Only say what would be done" }, json },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const isDryRun = args["dry-run"];
    const pruned = await prune(project, { isDryRun });
    const rows = [
      ...pruned.moved.map(({ path, to }) => `${isDryRun ? "Would move" : "Moved"} ${path} to ${to}`),
      ...pruned.removed.map((orphan) => `${isDryRun ? "Would remove" : "Removed"} ${describeOrphan(orphan)}`),
    ];
    return show(pruned, args.json, rows.join("\n") || "There are no orphans.");
  },
});
