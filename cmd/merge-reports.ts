import { defineCommand } from "citty";
import { json, show } from "../src/base/cli/output";
import { EXIT } from "../src/base/errors";
import { messages } from "../src/base/messages";
import { sharedPartOf } from "../src/model/run-id";
import { describeRun } from "../src/suite/reports/account";
import { mergeReports } from "../src/suite/reports/merge";
import { readReports } from "../src/suite/reports/read";
import { checkTargets } from "../src/suite/reports/targets";
import { writeReports } from "../src/suite/reports/write";

export default defineCommand({
  meta: {
    description: "Merge the JSON reports of a run's shards into one verdict",
    example: "zibby merge-reports reports --junit junit.xml",
  },
  args: {
    reports: { type: "positional", multiple: true, description: "The shards' reports, or folders that hold them" },
    junit: { type: "string", valueHint: "path", description: "Write JUnit XML" },
    report: { type: "string", valueHint: "path", description: "Write the merged JSON report" },
    github: { type: "boolean", description: "Print GitHub annotations and write the step summary" },
    json,
  },
  async run({ args }) {
    checkTargets(args);
    const files = await readReports(args._, args.report);
    const report = mergeReports(files);
    if (files.length > 1 && !sharedPartOf(report.runId))
      messages.warn("These shards share no run id, so one from another run would go unnoticed. Pass --run-id.");
    await writeReports(report, args, { root: process.cwd(), env: process.env });
    show(report, args.json, describeRun(report).join("\n"));
    return EXIT[report.status];
  },
});
