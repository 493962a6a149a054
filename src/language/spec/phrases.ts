// Finds the phrases that a file defines: "Phrase: wording with {parameters}" and the lines below it.
import { ZibbyError } from "../../base/errors";
import { looseName } from "../../model/name-key";
import { blocksOf } from "./blocks";
import { Draft, type Source } from "./draft";
import { isCleanUp, leadingLabel } from "./labels";
import { stripKeywords } from "./markers";
import { PARAMETER } from "./phrase-match";
import { readLines } from "./sections";

export type Phrase = {
  file: string;
  line: number;
  wording: string;
  /** The rows below the wording. */
  body: string[];
};

const HEADER = /^(\s*)(#{1,6}\s+)?(?:\*\*)?phrase(?:\*\*)?\s*:(?:\*\*)?\s*(.*?)\s*$/i;
const isBlank = (row = ""): boolean => row.trim() === "";
const marginOf = (row: string): number => row.length - row.trimStart().length;
const levelOf = (row: string): number => /^#{1,6}(?=\s)/.exec(row)?.[0].length ?? 0;

export const isPhraseFile = (path: string): boolean => /(?:^|[\\/])phrases\.(?:txt|md)$/i.test(path);
export const isMarkdown = (file: string): boolean => /\.(?:md|markdown)$/i.test(file);

/** Whether a row begins a test, or a part of one that a phrase cannot have. */
function startsTest(row: string): boolean {
  const label = leadingLabel(row.replaceAll("**", "").trim());
  if (/^\s*(?:feature|rule|background|scenario(?: outline)?):/i.test(row)) return true;
  if (!label || isCleanUp(label.name) || /^step \d/i.test(label.name)) return false;
  return label.role === "title" ? label.reach !== "above" : label.role === "step" && !label.value;
}

/** Among tests, a blank row ends a phrase, unless its lines are indented or lie under a heading. */
function bodyBelow(rows: string[], at: number, file: string): string[] {
  const header = rows[at] as string;
  const below = rows.slice(at + 1);
  const first = below.findIndex((row) => !isBlank(row));
  const level = isMarkdown(file) ? levelOf(header) : 0;
  const isIndented = marginOf(below[first] ?? "") > marginOf(header);
  const end = below.findIndex((row, index) => {
    if (HEADER.test(row)) return true;
    if (isMarkdown(file) && levelOf(row) > 0) return !level || levelOf(row) <= level;
    if (isPhraseFile(file) || level > 0) return false;
    if (isBlank(row)) return index > first && !isIndented;
    return isIndented ? marginOf(row) <= marginOf(header) : startsTest(row);
  });
  return end < 0 ? below : below.slice(0, end);
}

/** `rest` is the file with its phrases blanked out, so that its lines keep their numbers. */
export function splitPhrases(text: string, file: string): { phrases: Phrase[]; rest: string } {
  const phrases: Phrase[] = [];
  if (!/phrase/i.test(text) || /\.[ct]sv$/i.test(file)) return { phrases, rest: text };
  const rows = text.split("\n");
  for (let at = 0; at < rows.length; at++) {
    const [, , heading, wording] = HEADER.exec(rows[at] as string) ?? [];
    if (wording === undefined || (heading && !isMarkdown(file))) continue;
    // In the middle of a test, "Phrase: open sesame" is a form's field.
    const standsApart = heading || isPhraseFile(file) || /^\s*(?:#|\/\/|$)/.test(rows[at - 1] ?? "");
    if (!standsApart && wording.search(PARAMETER) < 0) continue;
    const body = bodyBelow(rows, at, file);
    phrases.push({ file, line: at + 1, wording: wording.replace(/\*\*$|[.:]$/, ""), body });
    rows.fill("", at, at + 1 + body.length);
  }
  return { phrases, rest: rows.join("\n") };
}

function assertWording({ file, line, wording }: Phrase): void {
  const names = [...wording.matchAll(PARAMETER)].map(([, name = ""]) => looseName(name));
  const faults: [isFaulty: boolean, fault: string][] = [
    [!/\p{L}/u.test(wording.replace(PARAMETER, "")), "has no words of its own"],
    [/[{}]/.test(wording.replace(PARAMETER, "")), "has a brace that belongs to no parameter"],
    [new Set(names).size < names.length, "has two parameters of one name"],
  ];
  const [, fault] = faults.find(([isFaulty]) => isFaulty) ?? [];
  if (fault)
    throw new ZibbyError(`${file}:${line}: this phrase ${fault}.`, "Write one as: Phrase: I sign in as {user}");
}

/** All that stands below a phrase is a line or a comment: it has no title and no notes. */
export function readPhrase(phrase: Phrase, source: Source): Draft {
  const { file, line, wording, body } = phrase;
  assertWording(phrase);
  const draft = new Draft(file);
  const blocks = blocksOf("\n".repeat(line) + body.join("\n"), isMarkdown(file) ? "markdown" : "text", source);
  readLines(
    draft,
    blocks.filter(({ kind }) => kind !== "comment"),
    "step",
  );
  draft.lines = stripKeywords(draft.lines);
  if (draft.lines.length > 0) return draft;
  throw new ZibbyError(
    `${file}:${line}: the phrase "${wording}" has no lines.`,
    "Write the lines that it stands for below it.",
  );
}
