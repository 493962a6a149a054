import { unparse } from "papaparse";
import type { CostReport, CostRow } from "./cost";

/** Scripts rely on these names and their order. A new column goes at the end. */
const COLUMNS: (keyof CostRow | keyof CostReport)[] = [
  "key",
  "tests",
  "unknownTests",
  "partialTests",
  "inputTokens",
  "outputTokens",
  "cacheReadTokens",
  "cacheWriteTokens",
  "totalTokens",
  "estimatedCostUsd",
  "unpricedTests",
  "sparedLines",
  "estimatedSavedTokens",
  "firstDate",
  "lastDate",
];

/** Spreadsheets skip leading space, and some take the full-width signs too. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

export function costCsv({ rows, firstDate, lastDate }: CostReport): string {
  const records = rows.map((row): Record<string, unknown> => ({ ...row, firstDate, lastDate }));
  const cells = records.map((record) => COLUMNS.map((column) => record[column]));
  return `${unparse([COLUMNS, ...cells], { escapeFormulae: FORMULA })}\r\n`;
}
