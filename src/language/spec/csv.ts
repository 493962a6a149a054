import Papa from "papaparse";
import { ZibbyError } from "../../base/errors";
import type { Row } from "./blocks";
import type { Draft, Source } from "./draft";
import { readSheet, testScoreOf } from "./sheet";
import { countLineBreaks } from "./text";

const SEPARATORS = [",", ";", "\t", "|"];
/** A sheet that was copied from a chat or a wiki keeps its code fence. */
const FENCED = /^```\w*(\n.*\n)```\s*$/s;

type Parsed = { rows: Row[]; score: number; brokenRow?: Row };

/** Typed by hand, text between tabs has no quoting: a cell that starts with a quote only starts with a name. */
function isUnquoted(text: string): boolean {
  return text.split(/[\t\n]/).every((cell) => cell.split('"').length % 2 === 1 && !/^"".*""/.test(cell));
}

function parse(text: string, delimiter: string): Parsed {
  const quoted = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  const isTyped = (delimiter === "\t" && isUnquoted(text)) || (delimiter === "|" && text.includes(" | "));
  const isPlain = quoted.errors.length > 0 && isTyped;
  const { data, errors } = isPlain ? Papa.parse<string[]>(text, { delimiter, newline: "\n", fastMode: true }) : quoted;
  let line = 1;
  const rows = data.map((cells) => {
    const row = { line, cells, spansLines: true };
    line += 1 + countLineBreaks(cells.join(""));
    return row;
  });
  return { rows, score: testScoreOf(rows), brokenRow: errors[0] && rows[errors[0].row ?? 0] };
}

/** Whether a text file is a sheet. One with commas, semicolons or bars begins with its header. */
export function isSheet(text: string, source: Source): boolean {
  const [header = "", next = ""] = text.trimStart().split("\n", 2);
  // A table that is drawn with bars is part of a document.
  const isDrawn = header.startsWith("|") || /^[\s|:+-]+$/.test(next);
  const isHeader = (separator: string): boolean =>
    header.includes(separator) && !header.includes(":") && parse(header, separator).score > 1;
  return (!isDrawn && [",", ";", "|"].some(isHeader)) || isTabSeparated(text, source);
}

/** As Excel's "Text" formats and a paste into Notepad are. */
function isTabSeparated(text: string, source: Source): boolean {
  if (!/\S\t/.test(text)) return false;
  const above = text.slice(0, text.search(/^.*\S\t/m)).split("\n");
  if (above.some((row) => source.isInstruction(row.replace(/^[\W\d]+/, "")))) return false;
  // Labels with a colon and a tab are how some people lay out plain text. Excel would have doubled the quotes.
  if (/^(?:test )?steps:\t/im.test(text) && !/""\w/.test(text)) return false;
  return parse(text, "\t").score > 1;
}

/** Reads a test manager's export, or a sheet saved as text. The separator is the one that yields a header. */
export function readCsv(text: string, source: Source): Draft[] {
  const declared = /^"?sep=(.)"?[^\S\n]*$/im.exec(text.split("\n", 1)[0] ?? "");
  const body = declared ? text.slice(declared[0].length) : text.replace(FENCED, "$1");
  const { rows, score, brokenRow } = (declared?.[1] ? [declared[1]] : SEPARATORS)
    .map((separator) => parse(body, separator))
    .reduce((best, sheet) => (sheet.score > best.score ? sheet : best));
  if (score === 0) throw noStepsColumn(source.file);
  if (brokenRow) {
    throw new ZibbyError(
      `${source.file}:${brokenRow.line}: a quoted cell is not closed properly.`,
      'Put quotes around the whole cell, and write each quote inside it twice: "Click ""Save""".',
    );
  }
  return readSheet(rows, source);
}

export function noStepsColumn(file: string): ZibbyError {
  return new ZibbyError(
    `${file} has no header row with a column of steps.`,
    'Name that column "Steps", "Step" or "Action". If the file is data and not a spec, move it to a folder named fixtures.',
  );
}
