import { EXIT } from "../src/base/errors";
import { sharedPartOf } from "../src/model/run-id";
import { describeRun } from "../src/suite/reports/account";
import { mergeReports } from "../src/suite/reports/merge";
import { readReports } from "../src/suite/reports/read";
import { checkTargets } from "../src/suite/reports/targets";
import { writeReports } from "../src/suite/reports/write";
import { command } from "./command";

export default command({
  meta: {
    name: "merge-reports",
    description: "Merge the JSON reports of a run's shards into one verdict",
    example: "zibby merge-reports reports --junit junit.xml",
  },
  args: {
    reports: { type: "positional", description: "The shards' reports, or folders that hold them" },
    junit: { type: "string", valueHint: "path", description: "Write JUnit XML" },
    report: { type: "string", valueHint: "path", description: "Write the merged JSON report" },
    github: { type: "boolean", description: "Print GitHub annotations and write the step summary" },
    json: { type: "boolean", description: "Print one JSON document" },
  },
  async run({ args, positionals }) {
    checkTargets(args);
    const files = await readReports(positionals, args.report);
    const report = mergeReports(files);
    if (files.length > 1 && !sharedPartOf(report.runId))
      console.error("These shards share no run id, so one from another run would go unnoticed. Pass --run-id.");
    await writeReports(report, args, { root: process.cwd(), env: process.env });
    console.log(args.json ? JSON.stringify(report, null, 2) : describeRun(report).join("\n"));
    return EXIT[report.status];
  },
});
