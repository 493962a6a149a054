import { resolve } from "node:path";
import { defineCommand } from "citty";
import { anyWords } from "../src/base/cli/flags";
import { json, show } from "../src/base/cli/output";
import { outputFolder, prepareOutput } from "../src/base/project/output";
import { loadProject } from "../src/base/project/project";
import { counted } from "../src/base/table";
import { writeReport } from "../src/studio/report/report";
import { pathFromCwd } from "../src/suite/test-rows";

export default defineCommand({
  meta: {
    description: "Write an HTML report of past runs as a folder, such as for a CI artifact",
    example: ["zibby report --run last", "zibby report shards --out site"],
  },
  args: {
    places: anyWords("Folders that hold sessions, and JSON reports (default: the project's sessions)"),
    out: {
      type: "string",
      alias: "o",
      valueHint: "dir",
      description: "Where to write (default: .zibby/output/report)",
    },
    run: { type: "string", valueHint: "id|last", description: "Only the sessions of this run" },
    branch: { type: "string", valueHint: "name", description: "Only the sessions of this branch" },
    json,
  },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const out = resolve(args.out ?? resolve(outputFolder(project), "report"));
    if (!args.out) prepareOutput(project);
    const written = await writeReport(project, { places: args._, out, run: args.run, branch: args.branch });
    const { path, sessions, warnings } = written;
    return show(written, args.json, [...warnings, `Wrote ${counted(sessions, "session")}. Open ${pathFromCwd(path)}`]);
  },
});
