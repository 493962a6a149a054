import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { EXIT, ZibbyError } from "../../src/base/errors";
import { getCost } from "../../src/memory/reports/cost";
import { costTable } from "../../src/memory/reports/cost-table";
import { GROUPINGS } from "../../src/memory/reports/spend";

export default defineCommand({
  meta: {
    description: "Show the tokens that tests used, with estimates of money and of what replays saved",
    example: ["zibby memory cost", "zibby memory cost --by day --since 2026-03-01 --until 2026-03-31 --csv"],
  },
  args: {
    by: { type: "enum", options: [...GROUPINGS], default: "spec", description: "What a row stands for" },
    since: {
      type: "string",
      valueHint: "date",
      description: "The first day, in UTC; or a month, a time or an age (30d)",
    },
    until: {
      type: "string",
      valueHint: "date",
      description: "The last day or month to include, or a time to stop before",
    },
    csv: { type: "boolean", description: "Print CSV" },
    json,
  },
  async run({ args: { by, since, until, csv, json } }) {
    if (csv && json) throw new ZibbyError("--csv and --json cannot be given together.", "Choose one.");
    const report = await getCost({ by, since, until });
    if (!csv) return show(report, json, costTable);
    const { costCsv } = await import("../../src/memory/reports/cost-csv");
    process.stdout.write(costCsv(report));
    return EXIT.passed;
  },
});
