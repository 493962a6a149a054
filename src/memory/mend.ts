import { type AnyRow, type Column, columnsOf, type TableName, type Value } from "./schema";

const LAST_TIME = Date.UTC(9999, 11, 31);

/** Makes a row one that both stores keep unchanged. It takes Dolt's output too, which a person may have edited. */
export function mend(table: TableName, row: Record<string, unknown>, prefix = ""): AnyRow {
  const mended: Record<string, Value> = {};
  for (const [name, column] of columnsOf(table)) mended[name] = mendValue(column, row[prefix + name]);
  return mended as AnyRow;
}

/** Whether no text would be cut. A cut selector or list of steps is worthless, and better not stored. */
export function fits(table: TableName, row: Record<string, unknown>): boolean {
  return columnsOf(table).every(
    ([name, column]) => column.type !== "text" || [...String(row[name] ?? "")].length <= column.size,
  );
}

function mendValue(column: Column, value: unknown): Value {
  switch (column.type) {
    case "text":
      return mendText(String(value ?? ""), column.size);
    case "integer": {
      const number = Math.round(Number(value ?? Number.NaN));
      if (Number.isSafeInteger(number)) return number;
      return column.nullable ? null : 0;
    }
    case "flag":
      return Boolean(Number(value));
    case "time": {
      // Dolt prints UTC with a space and no zone.
      const time = Date.parse(String(value).replace(/^(\S+) ([\d:.]+)$/, "$1T$2Z"));
      return new Date(Math.min(Math.max(time || 0, 0), LAST_TIME)).toISOString();
    }
  }
}

function mendText(text: string, size: number): string {
  const whole = text.toWellFormed();
  return whole.length <= size ? whole : [...whole.slice(0, 2 * size)].slice(0, size).join("");
}
