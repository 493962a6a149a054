// Finds the tests in a grid of cells, whether that came from a CSV file or from a workbook.
import { rowText } from "./attachments";
import type { Block, Row } from "./blocks";
import { columnsOf, roleOfColumn, tableKind } from "./columns";
import { readBlocks } from "./document";
import { Draft, type Source, withShared } from "./draft";
import { blocksOfFields, type Field, nameIn } from "./fields";
import { comesLast, leadingLabel, meaningOf } from "./labels";
import { readTable } from "./table";
import { unquote } from "./text";
import { isAddress } from "./wording";

const HEADER_WITHIN_ROWS = 50;

const filledIn = ({ cells }: Row): string[] => cells.map((cell) => cell.trim()).filter(Boolean);
const firstFilled = ({ cells }: Row): number => cells.findIndex((cell) => cell.trim());

const namesTests = (name: string): boolean => ["id", "title"].includes(roleOfColumn(name) ?? "");

/** How many of a row's cells are names of columns, if one of them names the steps. */
function namesIn(row: Row): number {
  const columns = columnsOf(row, []).filter(({ name, role }) => name && role);
  return columns.some(({ name, role }) => role === "step" && !comesLast(name)) ? columns.length : 0;
}

function isStepsField(row: Row): boolean {
  const [name = "", value = ""] = filledIn(row);
  return roleOfColumn(name) === "step" && /\p{L}/u.test(value) && !/^step \d/i.test(value);
}

/** Whether the names of the fields run down the first column, and not along a header. */
function hasFields(rows: Row[]): boolean {
  const roles = new Set(rows.map((row) => meaningOf(nameIn(filledIn(row)[0] ?? ""))?.role).filter(Boolean));
  return roles.size > 1 && rows.some((row) => isStepsField(row) || roleOfColumn(filledIn(row)[0] ?? "") === "step");
}

/** How plainly the rows hold tests. It is 0 where they hold none, and more than 1 where that is no accident. */
export function testScoreOf(rows: Row[]): number {
  const top = rows.slice(0, HEADER_WITHIN_ROWS);
  return Math.max(hasFields(top) && top.some(isStepsField) ? 2 : 0, ...top.map(namesIn));
}

function isName(cell: string): boolean {
  return meaningOf(nameIn(cell)) !== undefined || /^[^"\n]{1,40}:$/.test(cell) || roleOfColumn(cell) === "step";
}

/** A form may have several fields on a row, and a value may go on in the rows below it. */
function fieldsIn(rows: Row[]): Field[] {
  const fields: Field[] = [];
  let margin = 0;
  for (const row of rows) {
    const [first = "", ...rest] = filledIn(row);
    const above = fields.at(-1);
    const label = rest.length === 0 ? leadingLabel(first) : undefined;
    const isListed = rest.length === 0 || /^\d+\.?$/.test(first);
    const takesList = ["step", "expected", "precondition", "data"].includes(roleOfColumn(above?.name ?? "") ?? "");
    if (above?.name && (firstFilled(row) > margin || (takesList && isListed && !label && !isName(first)))) {
      const isPair = rest.length === 1 && !isListed;
      above.value += `\n${[isPair ? `${nameIn(first)}:` : first.replace(/^\d+$/, rest[0] ? "$&." : "$&"), ...rest].join(" ")}`;
      continue;
    }
    margin = firstFilled(row);
    const { line } = row;
    if (label) fields.push({ line, name: label.name, value: label.value });
    else if (rest.length === 0 && !isName(first)) fields.push({ line, name: "", value: first });
    else fields.push({ line, name: nameIn(first), value: "" });
    for (const cell of rest) {
      const field = fields.at(-1) as Field;
      const isNext = isName(cell) && (field.value !== "" || (cell !== rest.at(-1) && rest.length > 1));
      if (isNext) fields.push({ line, name: nameIn(cell), value: "" });
      else field.value += field.value ? `\n${cell}` : cell;
    }
  }
  return fields;
}

/** Where the fields run down the first column and each further column is a test: the same as a table of tests. */
function turned(rows: Row[]): Row[] | undefined {
  const isWide = (row: Row): boolean => filledIn(row).length > 2 && !filledIn(row).slice(1).some(isName);
  const isOfTests = (row: Row): boolean => namesTests(filledIn(row)[0] ?? "");
  if (!rows.some((row) => isStepsField(row) && isWide(row)) || !rows.some((row) => isOfTests(row) && isWide(row)))
    return undefined;
  const lines = rows.map(({ line }) => line);
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, column) => ({
    line: lines[0] ?? 1,
    lines,
    cells: rows.map(({ cells }) => cells[column] ?? ""),
  })).filter((row) => filledIn(row).length > 0);
}

/** Whether a row below a table of steps is a field again, as "Status" or the next test's id is. */
function endsSteps(row: Row, header: Row): boolean {
  const [first = ""] = filledIn(row);
  const label = leadingLabel(first, true);
  if (!label || /^(?:test )?step \d/i.test(label.name)) return false;
  const column = roleOfColumn(header.cells[firstFilled(row)] ?? "");
  if (
    column === "number" ||
    (column === "step" && /^(?:steps? ?(?:#|no\.?)|#)$/i.test(header.cells[firstFilled(row)] ?? ""))
  )
    return true;
  return firstFilled(row) <= firstFilled(header) && label.reach !== "above" && (!label.value || label.role === "id");
}

/** Reads fields, with or without tables of steps among them. */
function readForms(rows: Row[], isHeader: (row: Row) => boolean, source: Source): Draft[] {
  const parts: { header?: Row; rows: Row[] }[] = [{ rows: [] }];
  for (const row of rows) {
    const header = parts.at(-1)?.header;
    if (isHeader(row)) parts.push({ header: row, rows: [] });
    else if (header && endsSteps(row, header)) parts.push({ rows: [] });
    parts.at(-1)?.rows.push(row);
  }
  const around = rows.map(rowText).join("\n");
  const blocks = parts.flatMap(({ header, rows }): Block[] =>
    header
      ? [{ kind: "table", line: header.line, indent: 0, isApart: true, text: rowText(header), rows }]
      : blocksOfFields(fieldsIn(rows), source, around),
  );
  return readBlocks(blocks, source, true);
}

/** What stands above a table of tests applies to each. */
function readAbove(rows: Row[], source: Source): Draft {
  const shared = new Draft(source.file);
  for (const row of rows) {
    const { line } = row;
    const label = leadingLabel(filledIn(row).map(nameIn).join(": "));
    if (label?.role === "url" && isAddress(label.value)) shared.addOpening(line, unquote(label.value));
    else if (label?.role === "precondition" && label.value) shared.addLine({ line, text: label.value }, "precondition");
    else shared.addAside({ line, text: filledIn(row).join(" ") }, "note");
  }
  return shared;
}

/** `all` are rows whose `testScoreOf` is not 0. */
export function readSheet(all: Row[], source: Source): Draft[] {
  const rows = all.filter((row) => filledIn(row).length > 0);
  const top = rows.slice(0, HEADER_WITHIN_ROWS);
  // A title such as "Test steps" above the header also names one column, so the first row with two is preferred.
  const least = top.some((row) => namesIn(row) > 1) || hasFields(top) ? 2 : 1;
  const start = rows.findIndex((row) => namesIn(row) >= least);
  const table = start < 0 ? turned(rows) : undefined;
  if (table) return readTable(table, source);
  if (start < 0 || tableKind(rows.slice(start)) !== "tests")
    return readForms(rows, (row) => row === rows[start] || namesIn(row) > 1, source);

  const tables: Row[][] = [];
  for (const row of rows.slice(start)) {
    const isHeader = tables.length === 0 || (namesIn(row) > 2 && row.cells.some(namesTests));
    if (isHeader && rowText(row) !== rowText(tables.at(-1)?.[0] ?? { line: 0, cells: [] })) tables.push([]);
    tables.at(-1)?.push(row);
  }
  return withShared(
    readAbove(rows.slice(0, start), source),
    tables.flatMap((each) => readTable(each, source)),
  );
}
