// The data of the checks on what a downloaded file holds. Each reads the last action's download, or the one with `name`.
import { z } from "zod";
import { parseValue, quoteValue, showValue, Value } from "../value";
import { Comparison, check } from "./kind";

const name = Value.optional();
const fileOf = (name?: Value): string => (name ? `the file ${quoteValue(name)}` : "the downloaded file");
const partsOf = (expected = ""): Value[] => expected.split("|").map((part) => parseValue(part.trim()));

type Cell = { row?: Value; position?: number; column: Value };

function describeCell({ row, position, column }: Cell): string {
  const numbered = position === -1 ? "the last row" : `row ${position}`;
  return `${quoteValue(column)} in ${row ? `the row for ${quoteValue(row)}` : position ? numbered : "every row"}`;
}

function cellFor(expected?: string): Cell & { value: Value } {
  const [row = [], column, value] = partsOf(expected);
  if (!column || !value) throw new Error('A check of csvCell needs expected: "row | column | value".');
  const position = Number(/^#(-1|[1-9]\d*)$/.exec(showValue(row))?.[1]);
  return { column, value, ...(position ? { position } : showValue(row) !== "*" && { row }) };
}

export const DOWNLOAD_CHECKS = [
  check("fileLength", {
    shape: { of: z.enum(["rows", "pages"]), how: Comparison, number: Value, name },
    describe: ({ of, how, number, name }) => `the number of ${of} in ${fileOf(name)} is ${how} ${showValue(number)}`,
    reads: "effect",
    values: ({ number }) => [number],
    sort: ({ of }) => (of === "rows" ? "csvRows" : "pdfPages"),
    asked: {
      that: ["csvRows", "pdfPages"],
      fields: ({ that }) => ({ of: that === "csvRows" ? "rows" : "pages" }) as const,
    },
  }),
  check("csvRow", {
    shape: { cells: z.array(Value).min(1), isHeader: z.boolean().optional(), name },
    describe: ({ cells, isHeader, name, not }) =>
      `${fileOf(name)} has ${not ? "no" : "a"} ${isHeader ? "header" : "row"} with ${cells.map(quoteValue).join(", ")}`,
    reads: "effect",
    values: ({ cells }) => cells,
    takesExactValue: true,
    sort: ({ isHeader }) => (isHeader ? "csvHeader" : "csvRow"),
    asked: {
      that: ["csvRow", "csvHeader"],
      means: '"a | b"',
      canBeNegated: true,
      fields({ that, expected }) {
        if (!expected?.trim()) throw new Error(`A check of ${that} needs expected.`);
        return { cells: partsOf(expected), isHeader: that === "csvHeader" || undefined };
      },
    },
  }),
  check("csvCell", {
    shape: {
      value: Value,
      column: Value,
      /** Another cell of the row. With neither this nor a position, every row is meant. */
      row: Value.optional(),
      /** From 1 below the header, and -1 for the last. */
      position: z.int().optional(),
      name,
    },
    describe: (step) => `${describeCell(step)} of ${fileOf(step.name)} is ${quoteValue(step.value)}`,
    reads: "effect",
    values: ({ row, position, column, value }) => [row ?? [position ? `#${position}` : "*"], column, value],
    takesExactValue: true,
    asked: {
      that: ["csvCell"],
      means: '"row (a cell, #2 or *) | column | value"',
      fields: ({ expected }) => cellFor(expected),
    },
  }),
  check("sameFile", {
    shape: { path: Value, name },
    describe: ({ path, name, not }) => `${fileOf(name)} is ${not ? "not " : ""}the same as ${quoteValue(path)}`,
    reads: "effect",
    takesExactValue: true,
    readsFiles: true,
    values: ({ path }) => [path],
    asked: { that: ["sameFile"], means: "as this path", canBeNegated: true },
  }),
];
