import { extname } from "node:path";
import { ZibbyError } from "../../base/errors";
import { readCsv } from "./csv";
import { expandRows } from "./data-rows";
import { readDocument } from "./document";
import type { Draft, Source } from "./draft";
import { readGherkin } from "./gherkin";
import { LIMITS } from "./limits";
import { normalise } from "./text";

const FEATURE_AS_TEXT = /^(?:\s*[#@].*\n)*\s*Feature:.*\n(?:.*\n)*?\s*Scenario(?: Outline)?:.*\n\s*(?:Given|When) /;

function checkSize(text: string, file: string): void {
  if (!text.trim()) throw new ZibbyError(`${file} is empty.`, "Write a step on each line, such as: Go to /login");
  const lines = text.split("\n");
  if (lines.length > LIMITS.specLines) {
    throw new ZibbyError(`${file} has more than ${LIMITS.specLines} lines.`, "Split it into several specs.");
  }
  const long = lines.findIndex((line) => line.length > LIMITS.lineLength);
  if (long >= 0) {
    throw new ZibbyError(
      `${file}:${long + 1}: this line is longer than ${LIMITS.lineLength} characters.`,
      "Write each step on a line of its own, and keep a long value in a variable.",
    );
  }
}

function readFormat(text: string, source: Source): Draft[] {
  const extension = extname(source.file).toLowerCase();
  if (extension === ".csv" || extension === ".tsv") return readCsv(text, source).flatMap(expandRows);
  if (extension === ".md" || extension === ".markdown")
    return readDocument(text, "markdown", source).flatMap(expandRows);
  if (extension === ".feature" || FEATURE_AS_TEXT.test(text)) return readGherkin(text, source);
  return readDocument(text, "text", source).flatMap(expandRows);
}

/** The tests in the text of one spec, in the format that its file's name says. */
export function readSpec(written: string, source: Source): Draft[] {
  const text = normalise(written);
  checkSize(text, source.file);
  const tests = readFormat(text, source);
  if (tests.length === 0)
    throw new ZibbyError(`${source.file} holds no test.`, "Add a scenario, or a row under the header.");
  const empty = tests.find((test) => test.lines.length === 0 && (test.openings.length === 0 || test.asides.length > 0));
  if (!empty) return tests;
  const name = empty.title ?? empty.caseId;
  throw new ZibbyError(
    `${source.file}:${empty.line}: ${name ? `the test "${name}"` : "this test"} has no steps.`,
    'Give it steps or remove it. In Markdown, text that is no test can go under a heading named "Notes".',
  );
}
