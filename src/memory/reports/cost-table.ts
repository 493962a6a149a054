// The cost report for a person.

import { type Column, counted, drawTable, type Look, paint, wrap } from "../../base/table";
import type { CostReport } from "./cost";
import type { CostFigures } from "./figures";

type Tokens = Extract<keyof CostFigures, `${string}Tokens`>;

const exact = (value: number): string => value.toLocaleString("en");
const short = (value: number): string =>
  value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

export function costTable(report: CostReport, look: Look): string {
  const { by, rows, total, firstDate, lastDate, since, until } = report;
  if (rows.length === 0) return since || until ? "No test ran in that period." : "Memory holds no tests yet.";
  const all = [...rows, total];
  const format = look.width ? short : exact;
  const column = (title: string[], rank: number, cell: (figures: CostFigures) => string): Column => ({
    title,
    rank,
    cells: all.map(cell),
  });
  const tokens = (title: string[], rank: number, name: Tokens): Column =>
    column(title, rank, (figures) => bounded(figures[name], format, figures.unknownTests + figures.partialTests > 0));
  const most = rows.reduce((most, { totalTokens }) => Math.max(most, totalTokens ?? 0), 1);

  const table = drawTable(
    {
      label: {
        title: [by.charAt(0).toUpperCase() + by.slice(1)],
        cells: [...rows.map(({ key }) => key || "(none)"), "Total"],
      },
      figures: [
        column(["Tests"], 6, ({ tests }) => exact(tests)),
        ...(total.unknownTests ? [column(["Usage", "unknown"], 8, ({ unknownTests }) => exact(unknownTests))] : []),
        tokens(["Input"], 2, "inputTokens"),
        tokens(["Output"], 3, "outputTokens"),
        tokens(["Cache", "read"], 4, "cacheReadTokens"),
        tokens(["Cache", "write"], 5, "cacheWriteTokens"),
        column(["Saved", "(est.)"], 7, ({ estimatedSavedTokens }) => bounded(estimatedSavedTokens, format, false)),
        column(["Cost", "(est.)"], 1, (figures) =>
          bounded(figures.estimatedCostUsd, dollars, figures.unpricedTests > 0),
        ),
        tokens(["All", "tokens"], 0, "totalTokens"),
      ],
      shares: rows.map(({ totalTokens }) => (totalTokens ?? 0) / most),
      hasTotal: true,
    },
    look,
  );
  const dates = firstDate === lastDate ? `on ${firstDate}` : `from ${firstDate} to ${lastDate}`;
  const notes = [...notesOn(total, format), !table.isWhole && "A wider terminal shows more columns, and --csv all."];
  return [
    paint(look, "bold", wrap(look, `Tokens by ${by}, ${dates} (UTC)`)),
    "",
    ...table.rows,
    "",
    ...notes.flatMap((note) => (note ? paint(look, "dim", wrap(look, note)) : [])),
  ].join("\n");
}

function bounded(value: number | null, format: (value: number) => string, isAtLeast: boolean): string {
  if (value === null) return "?";
  return isAtLeast ? `≥${format(value)}` : format(value);
}

function dollars(usd: number): string {
  return usd > 0 && usd < 0.005 ? "<$0.01" : usd.toLocaleString("en", { style: "currency", currency: "USD" });
}

function notesOn(total: CostFigures, format: (value: number) => string): (string | false)[] {
  const { unknownTests, partialTests, unpricedTests, sparedLines, estimatedSavedTokens } = total;
  const gaps = [
    unknownTests > 0 && `unknown for ${counted(unknownTests, "test")}`,
    partialTests > 0 && `only partly known for ${counted(partialTests, "test")}`,
  ].filter(Boolean);
  const saved =
    estimatedSavedTokens === null ? "" : `, which saved an estimated ${format(estimatedSavedTokens)} tokens`;
  return [
    gaps.length > 0 && `Usage is ${gaps.join(", and ")}.`,
    sparedLines > 0 && `Replays spared an agent ${counted(sparedLines, "line")}${saved}.`,
    "Cost is an estimate, from what agents reported and from memory.prices in the config.",
    unpricedTests > 0 && `It is incomplete for ${counted(unpricedTests, "test")}. "?" stands for unknown.`,
  ];
}
