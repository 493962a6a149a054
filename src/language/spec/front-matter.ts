import { z } from "zod";
import { messageOf, ZibbyError } from "../../base/errors";
import { blocksOfCell } from "./blocks";
import { Draft, type Placed, type Source } from "./draft";
import { meaningOf, tagsOf } from "./labels";
import { readLines } from "./sections";
import { countLineBreaks } from "./text";

const FRONT_MATTER = /^(\s*---[^\S\n]*\n)((?:\s*#.*\n)*\s*[\w "'-]+:.*\n(?:.*\n)*?)(?:---|\.\.\.)[^\S\n]*(?=\n|$)/;
// YAML would read {{BASE}}/cart as a mapping, @smoke as an error and 007 as 7.
const MISREAD_VALUE = /^(\s*(?:[\w -]+:|-) +)((?:\{\{|[\d@+]).*?) *$/gm;

const Scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const List = z.union([Scalar.transform((value) => [value]), z.array(Scalar)]);
const Data = z.record(z.string(), z.union([Scalar, z.object({ value: Scalar }).transform(({ value }) => value)]));

function parse(yaml: string, file: string): Record<string, unknown> {
  try {
    const quoted = yaml.replace(MISREAD_VALUE, (_, key, value) => key + JSON.stringify(value));
    return z.record(z.string(), z.unknown()).parse(Bun.YAML.parse(quoted));
  } catch (cause) {
    const hint = "Put quotes around a value that holds a colon or starts with a sign, and indent with spaces.";
    throw new ZibbyError(`${file}:1: the front matter is not valid YAML (${messageOf(cause).split("\n")[0]}).`, hint, {
      cause,
    });
  }
}

function readEntry(draft: Draft, key: string, value: unknown, lines: Placed[], source: Source): void {
  const start = Math.max(
    0,
    lines.findIndex(({ text }) => text.replace(/["']/g, "").startsWith(`${key}:`)),
  );
  const lineOf = (text: string): number =>
    (lines.slice(start).find((each) => each.text.includes(text)) ?? lines[start])?.line ?? 1;
  const place = { line: lineOf(key), text: `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}` };
  const role = value === null || value === "" ? "note" : key === "name" ? "title" : (meaningOf(key)?.role ?? "note");
  const as = <T>(schema: z.ZodType<T>, shape: string): T => {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    throw new ZibbyError(
      `${source.file}:${place.line}: "${key}" in the front matter cannot be read.`,
      `Write it as ${shape}.`,
    );
  };
  if (role === "url") draft.addOpening(place.line, as(Scalar, "one address"));
  else if (role === "title") draft.setTitle(place, as(Scalar, "one line of text"));
  else if (role === "data") {
    for (const [label, datum] of Object.entries(as(Data, "indented `label: value` lines"))) {
      draft.tryData({ line: lineOf(`${label}:`), text: `${label}: ${datum}` }, [[label, datum]]);
    }
  } else if (role === "step" || role === "expected" || role === "precondition") {
    for (const text of as(List, "a list of sentences"))
      readLines(draft, blocksOfCell({ line: lineOf(text), text }, source), role);
  } else draft.addAside(place, "note");
  if (role === "id") draft.caseId ??= as(Scalar, "one word");
  if (role === "tags")
    draft.tags.push(
      ...tagsOf(as(List, "a list of words").join(",")).flatMap((tag) => (Array.isArray(value) ? tag : tagsOf(tag))),
    );
}

/** Splits off a Markdown file's front matter. Blank lines take its place in `rest`, so line numbers hold. */
export function readFrontMatter(text: string, source: Source): { draft: Draft; rest: string } {
  const draft = new Draft(source.file);
  const [whole, opening = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  if (!whole) return { draft, rest: text };
  const lines = yaml.split("\n").map((each, index) => ({ line: countLineBreaks(opening) + index + 1, text: each }));
  for (const [key, value] of Object.entries(parse(yaml, source.file))) readEntry(draft, key, value, lines, source);
  return { draft, rest: "\n".repeat(countLineBreaks(whole)) + text.slice(whole.length) };
}
