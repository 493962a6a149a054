import { defineCommand } from "citty";
import { type Compaction, compactMemory } from "../../src/api/ui-memory";
import { wholeNumber } from "../../src/base/cli/flags";
import { json, type Rows, show } from "../../src/base/cli/output";
import { counted, size } from "../../src/base/table";

function describe({ deleted, squashed, remote, bytesBefore, bytesAfter, bytesFreed }: Compaction): Rows {
  const tables = Object.entries(deleted).filter(([, rows]) => rows > 0);
  const total = tables.reduce((sum, [, rows]) => sum + rows, 0);
  const detail = tables.map(([table, rows]) => `${table} ${rows.toLocaleString("en")}`).join(", ");
  return [
    total ? `Deleted ${counted(total, "row")} (${detail}). Every test's spend is kept.` : "No row is outdated.",
    squashed && "Squashed the history into one commit.",
    remote !== null && total > 0 && "The history is shared with a remote, so it stays, and still holds those rows.",
    `Freed ${bytesFreed ? size(bytesFreed) : "nothing"}: ${size(bytesBefore)} before, ${size(bytesAfter)} now.`,
  ];
}

export default defineCommand({
  meta: {
    description: "Delete old runs to free disk space; what was last learned and all token counts are kept",
    example: "zibby memory compact --max-runs 20 --max-age 30d",
  },
  args: {
    "max-runs": { type: "string", valueHint: "n", default: "50", description: "The runs that each test keeps" },
    "max-age": { type: "string", valueHint: "age", default: "90d", description: "Older runs go; in h, d or w" },
    json,
  },
  async run({ args }) {
    const limits = { maxRuns: wholeNumber(args["max-runs"], "--max-runs"), maxAge: args["max-age"] };
    const compaction = await compactMemory(limits);
    return show(compaction, args.json, describe(compaction));
  },
});
