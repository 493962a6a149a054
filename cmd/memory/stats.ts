import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { counted, drawTable, flat, type Look, size } from "../../src/base/table";
import { getStats, type Stats } from "../../src/memory/reports/stats";

function facts({ path, bytes, doltVersion, lastCommit, remote, waiting, localRows }: Stats): string[] {
  const commit =
    lastCommit &&
    `${lastCommit.hash.slice(0, 8)}, ${lastCommit.date.slice(0, 16).replace("T", " ")} UTC: ${lastCommit.message}`;
  const rows = {
    Memory: `${path} (${size(bytes)}${doltVersion ? `, Dolt ${doltVersion}` : ""})`,
    "Last commit": commit ?? "none",
    Remote: remote ?? "none",
    Waiting: [
      waiting.rows ? `${counted(waiting.rows, "row")}, for the next commit.` : "nothing.",
      waiting.reason,
      waiting.hint,
    ].join(" "),
    "Local only": `${counted(localRows, "row")} from tests that did not pass`,
  };
  return Object.entries(rows).map(([name, text]) => `${name.padEnd(13)}${flat(text).trim()}`);
}

function describe(stats: Stats, look: Look): string {
  const { rows, specs } = stats;
  const number = (value: number): string => value.toLocaleString("en");
  const tables = {
    label: { title: ["Table"], cells: Object.keys(rows) },
    figures: [{ title: ["Rows"], cells: Object.values(rows).map(number) }],
  };
  const bySpec = {
    label: { title: ["Spec"], cells: specs.map(({ spec }) => spec) },
    figures: [
      { title: ["Runs"], cells: specs.map(({ runs }) => number(runs)) },
      { title: ["Passed"], cells: specs.map(({ passed }) => number(passed)) },
      { title: ["Average"], rank: 2, cells: specs.map(({ averageMs }) => `${(averageMs / 1000).toFixed(1)} s`) },
      { title: ["Last run"], rank: 3, cells: specs.map(({ lastRun }) => lastRun.slice(0, 10)) },
      { title: ["Verdict"], rank: 1, cells: specs.map(({ lastStatus }) => flat(lastStatus)) },
    ],
  };
  const parts = [facts(stats), drawTable(tables, look).rows, ...(specs.length ? [drawTable(bySpec, look).rows] : [])];
  return parts.map((part) => part.join("\n")).join("\n\n");
}

export default defineCommand({
  meta: {
    description: "Show row counts, the last commit, what waits for one, and each spec's runs",
    example: "zibby memory stats",
  },
  args: { json },
  run: async ({ args }) => show(await getStats(), args.json, describe),
});
