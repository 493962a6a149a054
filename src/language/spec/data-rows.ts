import { ZibbyError } from "../../base/errors";
import { isPairHeader, rowText } from "./attachments";
import type { Row } from "./blocks";
import { Draft } from "./draft";
import { meaningOf } from "./labels";
import { unwrap } from "./markup";
import { placeResults } from "./step-results";
import { keyOf, unquote } from "./text";

/** In `Field | Description | Value` the rows are pairs too, and the other column is notes. */
function withoutGlosses(rows: Row[], draft: Draft): Row[] {
  const names = rows[0]?.cells.map(keyOf) ?? [];
  const gloss = names.findIndex((name) => /^(?:description|notes?|comments?|remarks?|purpose)$/.test(name));
  const [label = "", value = "", more] = names.toSpliced(gloss, 1);
  if (gloss < 0 || more || !/^(?:field|parameter|variable|key)\b/.test(label) || !/\bvalue$/.test(value)) return rows;
  for (const { line, cells } of rows) if (cells[gloss]) draft.addAside({ line, text: cells[gloss] }, "note");
  return rows.map((row) => ({ ...row, cells: row.cells.toSpliced(gloss, 1) }));
}

/** Takes a table as test data: a label and its value on each row, or labels above rows of values. */
export function readDataTable(draft: Draft, table: Row[]): void {
  const [header, ...rows] = withoutGlosses(table, draft);
  if (!header) return;
  const refuse = (row: Row, problem: string, hint: string): never => {
    throw new ZibbyError(`${draft.file}:${row.line}: ${problem}.`, hint);
  };
  const labelOf = (cell = ""): string => unquote(unwrap(cell)).replace(/:$/, "");
  const ragged = rows.find(({ cells }) => cells.length > header.cells.length);
  if (ragged)
    refuse(ragged, "this row has more cells than the header has columns", "Write a bar inside a value as \\|.");
  draft.addAside({ line: header.line, text: rowText(header) }, "data");
  const sets = rows.map((row) => {
    const pairs: [string, string][] = isPairHeader(header)
      ? [[labelOf(row.cells[0]), unquote(row.cells[1] ?? "")]]
      : header.cells.map((label, column) => [labelOf(label), unquote(row.cells[column] ?? "")]);
    return { row, pairs, line: row.line, text: rowText(row) };
  });
  if (isPairHeader(header)) {
    const clash = sets.find((set) => !draft.tryData(set, set.pairs));
    if (clash)
      refuse(clash.row, "this label of the test data already has a value", "Give each value a label of its own.");
    return;
  }
  const earlier = draft.rows[0];
  if (earlier && [...earlier.data.keys()].join() !== header.cells.map(labelOf).join()) {
    refuse(header, "this test already has a data table with other columns", "Join the two tables into one.");
  }
  draft.rows.push(...sets.map(({ line, text, pairs }) => ({ line, text, data: new Map(pairs) })));
}

function substitute(text: string, data: Map<string, string>): string {
  return text.replace(/<([^<>]+)>/g, (placeholder, name: string) => {
    return data.get(name) ?? [...data].find(([label]) => keyOf(label) === keyOf(name))?.[1] ?? placeholder;
  });
}

function withRow(test: Draft, row: Draft["rows"][number]): Draft {
  const own = new Draft(test.file);
  own.data = row.data;
  own.addAside(row, "data");
  const written = test.lines.map(({ text }) => text.toLowerCase()).join("\n");
  // An Expected column that no line refers to is a check all the same.
  for (const [label, text] of row.data) {
    const isUsed = [`<${label}>`, `{{${label}}}`].some((name) => written.includes(name.toLowerCase()));
    const isExpected = meaningOf(label)?.role === "expected" || /^expected\b/i.test(label);
    if (text && isExpected && !isUsed)
      own.addLine({ line: row.line, text: meaningOf(label) ? text : `${label}: ${text}` }, "expected");
  }
  return test.followedBy(own);
}

/** One test for each data row, with `<label>` placeholders filled in. */
export function expandRows(test: Draft): Draft[] {
  placeResults(test);
  const tests = test.rows.length > 0 ? test.rows.map((row) => withRow(test, row)) : [test];
  for (const [index, each] of tests.entries()) {
    const fill = <T extends { text: string }>(line: T): T => ({ ...line, text: substitute(line.text, each.data) });
    each.openings = each.openings.map(fill);
    each.lines = each.lines.map(fill);
    if (tests.length > 1) each.row = { number: index + 1, title: each.title && substitute(each.title, each.data) };
  }
  return tests;
}
