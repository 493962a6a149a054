// The tests on the sheets of a workbook.
import { ZibbyError } from "../../base/errors";
import type { Row } from "./blocks";
import { noStepsColumn } from "./csv";
import type { Draft, Placed, Source } from "./draft";
import { readSheet, testScoreOf } from "./sheet";

export type Worksheet = { name: string; isHidden: boolean; rows: Row[]; comments: Placed[] };

export const isWorkbook = (file: string): boolean => /\.xlsx$/i.test(file);

function testsOn({ name, isHidden, rows, comments }: Worksheet, source: Source): Draft[] {
  if (isHidden || testScoreOf(rows) === 0) return [];
  try {
    const tests = readSheet(rows, source);
    for (const comment of comments)
      (tests.findLast(({ line }) => line <= comment.line) ?? tests[0])?.addAside(comment, "note");
    // A list of changes or of things to do has a column "Action" too.
    const isTest = ({ title, caseId, lines }: Draft): boolean =>
      lines.some(({ section, text }) => section === "expected" || (title ?? caseId) || source.isInstruction(text));
    return tests.some(isTest) ? tests : [];
  } catch (cause) {
    if (!(cause instanceof ZibbyError)) throw cause;
    throw new ZibbyError(`On the sheet "${name}" of ${cause.message}`, cause.hint, { cause });
  }
}

export function readWorkbook(sheets: Worksheet[], source: Source): Draft[] {
  const filled = sheets.filter(({ rows }) => rows.some(({ cells }) => cells.some((cell) => cell.trim())));
  const read = filled.map((sheet) => ({ ...sheet, tests: testsOn(sheet, source) }));
  const first = read.flatMap(({ tests }) => tests)[0];
  if (!first && !filled.some(({ rows }) => testScoreOf(rows) > 0)) throw noStepsColumn(source.file);
  if (!first) return [];
  if (read.length === 1) return read.flatMap(({ tests }) => tests);

  const left = read.filter(({ tests }) => tests.length === 0);
  for (const { name: sheet, tests } of read) {
    for (const test of tests) {
      const onSheet = <Part>(parts: Part[]): Part[] => parts.map((part) => ({ ...part, sheet }));
      [test.openings, test.lines, test.asides] = [onSheet(test.openings), onSheet(test.lines), onSheet(test.asides)];
      if (!test.caseId) test.title ??= sheet;
    }
  }
  for (const { name: sheet, isHidden } of left) {
    const text = `The sheet "${sheet}" ${isHidden ? "is hidden" : "holds no steps"}`;
    first.asides.push({ file: source.file, line: 1, sheet, text, kind: "note" });
  }
  return read.flatMap(({ tests }) => tests);
}
