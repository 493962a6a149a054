import type { Line } from "../../model/test";
import { announcesEntries } from "../rules/slots/entries";
import type { Row } from "./blocks";
import type { Draft, Placed } from "./draft";
import { pairsOf } from "./labels";
import { unwrap } from "./markup";
import { quote, unquote } from "./text";

const FILL_IN =
  /^(?:I |(?:the )?user )?(?:fills?(?: in| out)?|enters?|completes?) (?:the form(?: with| as follows)?|(?:the form with )?(?:the following|these)(?: (?:details|fields|values|data|information))?)[:.]?$/i;

export function withValue(text: string, value: string): string {
  return `${text.replace(/[:.]$/, "")} ${quote(value.replace(/[ \t]+$/gm, ""))}`;
}

/** A line for data that no label and no step claims. The rules decline it. */
export function asLooseData({ line, text }: Placed): Placed {
  return { line, text: `Use the test data ${quote(unquote(text))}` };
}

export function rowText({ cells }: Row): string {
  return cells.join(" | ");
}

/** Whether a header such as `Field | Value` says that each row is a label and its value. */
export function isPairHeader({ cells }: Row): boolean {
  return cells.length === 2 && /^(?:(?:test |sample )?(?:values?|data)|details?|)$/i.test(unwrap(cells[1] ?? ""));
}

function fieldsOf(rows: Row[]): Row[] | undefined {
  const [header, values, ...others] = rows;
  if (!header) return undefined;
  if (rows.every(({ cells }) => cells.length === 2))
    return isPairHeader(header) && header.cells[1] ? rows.slice(1) : rows;
  if (!values || others.length > 0 || values.cells.length !== header.cells.length) return undefined;
  return header.cells.map((label, column) => ({ line: values.line, cells: [label, values.cells[column] ?? ""] }));
}

/** Adds a table to the last line. Unless its meaning is plain, it is spelled out so that the rules decline the line. */
export function attachTable(draft: Draft, rows: Row[], section: Line["section"]): void {
  const spelled = `the table ${rows.map((row) => `[${rowText(row)}]`).join(" ")}`;
  const last = draft.lines.at(-1);
  if (last?.section !== section) {
    draft.addLine({ line: rows[0]?.line ?? 1, text: `Use ${spelled}` }, section);
    return;
  }
  const isCheck = section === "expected" || last.keyword === "then";
  const fields = !isCheck && (FILL_IN.test(last.text) || announcesEntries(last.text)) ? fieldsOf(rows) : undefined;
  if (fields?.length) {
    if (FILL_IN.test(last.text)) draft.addAside(draft.lines.pop() as Line, "note");
    if (rows[0] && fields.length < rows.length) draft.addAside({ line: rows[0].line, text: rowText(rows[0]) }, "note");
    for (const { line, cells } of fields) {
      const [label = "", value = ""] = cells.map(unquote);
      draft.addLine({ line, text: `Fill ${quote(label)} with ${quote(value)}` }, section);
    }
    return;
  }
  const cells = rows.flatMap((row) => row.cells);
  const pairs = cells.map(pairsOf);
  const place = { line: rows[0]?.line ?? last.line, text: cells.join(" | ") };
  if (!isCheck && pairs.every((each) => each.length > 0) && draft.tryData(place, pairs.flat())) return;
  last.text =
    cells.length === 1
      ? withValue(last.text, unquote(place.text))
      : `${last.text.replace(/[:.]$/, "")}, using ${spelled}`;
}
