import { createHash } from "node:crypto";
import { existsSync, realpathSync, statSync } from "node:fs";
import { parse, resolve } from "node:path";
import { ZibbyError } from "../../base/errors";
import { INLINE, Test } from "../../model/test";
import type { Draft } from "./draft";
import { Expansion } from "./expansion";
import { SPEC_EXTENSION, shownPath, specsIn, USUAL_CODE_PAGE } from "./files";
import { includeIn } from "./include-line";
import { Library, type SpecOptions } from "./library";
import { inPhases } from "./phases";
import { UnclearRepeat } from "./repeated-lines";
import { keyOf, normalise } from "./text";
import { isWorkbook } from "./workbook";

export type { SpecOptions };

const NAME_LENGTH = 60;

function looksLikePath(arg: string, options: SpecOptions): boolean {
  if (!arg.trim() || /\n|:\/\/|\{\{/.test(arg) || includeIn(arg)) return false;
  if (/^(?:\.{0,2}|~|[a-z]:)[\\/]/i.test(arg)) return true;
  if (!/\s/.test(arg)) return /[\\/]|\.\w+$/.test(arg) || (/^[\w*-]+$/.test(arg) && !options.isInstruction(arg));
  const isSentence = /["“`]|\s\/|\s'/.test(arg) || options.isInstruction(arg);
  return !isSentence && (SPEC_EXTENSION.test(arg) || /^[\w.-]+[\\/]/.test(arg));
}

/** The files that an argument names, or nothing for an inline spec. */
function filesOf(arg: string, options: SpecOptions): string[] | undefined {
  const path = resolve(options.cwd, arg);
  if (!arg.trim() || !existsSync(path)) {
    if (!looksLikePath(arg, options)) return undefined;
    throw new ZibbyError(`There is no spec at ${arg}.`, `Check the path; it is read from ${options.cwd}.`);
  }
  const files = statSync(path).isDirectory() ? specsIn(path) : [path];
  if (files.length > 0) return files;
  throw new ZibbyError(
    `The folder ${arg} holds no spec.`,
    "A spec's name ends in .txt, .md, .markdown, .feature, .csv, .tsv or .xlsx.",
  );
}

function shorten(text: string): string {
  const characters = [...text.replace(/\s+/g, " ").trim()];
  return characters.length > NAME_LENGTH
    ? `${characters
        .slice(0, NAME_LENGTH - 1)
        .join("")
        .trimEnd()}…`
    : characters.join("");
}

function slug(text: string): string {
  return keyOf(shorten(text)).replaceAll(" ", "-");
}

function toTest(draft: Draft, { withoutLiterals }: SpecOptions, inline?: string): Test {
  const { file, caseId, row, asides, fault, includes } = draft;
  const lines = inPhases(draft);
  const data = Object.fromEntries(draft.data);
  const unnamed = { id: "", spec: file, title: "", tags: [...new Set(draft.tags)], data, lines, asides };
  const title = draft.title ?? caseId ?? (inline ? shorten(withoutLiterals(inline, unnamed)) : parse(file).name);
  // Inline specs have no path to tell them apart, and may differ only beyond the shortened text.
  const digest = inline && createHash("sha256").update(inline).digest("hex").slice(0, 6);
  const name = [caseId?.replace(/\s+/g, "-") ?? (draft.title || inline ? slug(title) : ""), digest]
    .filter(Boolean)
    .join("-");
  return Test.parse({
    ...unnamed,
    ...(fault && { fault }),
    ...(includes.length > 0 && { includes }),
    id: `${file}${name && `#${name}`}${row ? `[${row.number}]` : ""}`,
    title:
      row && (row.title ?? title) === title
        ? `${title} (row ${row.number})`
        : row?.title
          ? withoutLiterals(row.title, unnamed)
          : title,
  });
}

/** Says where a code page was guessed, and holds back a test that could pass because the guess was wrong. */
function withGuessShown(test: Test, library: Library, options: SpecOptions): Test {
  const files = [
    test.spec,
    ...test.lines.flatMap(({ file, calledFrom = [] }) => [file, ...calledFrom.map((by) => by.file)]),
  ];
  const file = files.find((each) => library.isGuessed(each));
  if (!file) return test;
  const text = `${file} is not Unicode and no codePage is set, so it was read as ${USUAL_CODE_PAGE}`;
  const doubtful = options.lineThatCouldPassGarbled(test);
  const fault = doubtful && {
    file: doubtful.file,
    line: doubtful.line,
    reason: `${text}. If that garbled its letters, this line could pass on any page.`,
    hint: `Save the file as UTF-8 ("CSV UTF-8" in Excel), or set codePage: "${USUAL_CODE_PAGE}" in .zibby.config.mjs.`,
  };
  return { ...test, asides: [...test.asides, { file, line: 1, text, kind: "note" }], ...(fault && { fault }) };
}

function withUniqueIds(tests: Test[]): Test[] {
  const counts = new Map<string, number>();
  return tests.map((test) => {
    const count = (counts.get(test.id) ?? 0) + 1;
    counts.set(test.id, count);
    return count === 1 ? test : { ...test, id: `${test.id}~${count}` };
  });
}

/** A file's phrases are expanded too, so that one with a fault shows it before a test calls it. */
function draftsIn(library: Library, file: string, realPath?: string): Draft[] {
  for (const phrase of library.phrasesIn(file)) new Expansion(library.linesOf(phrase), library).draft(phrase);
  return library.testsIn(file).map((test, _, all) => {
    try {
      return new Expansion(test, library).draft(realPath);
    } catch (error) {
      if (!(error instanceof UnclearRepeat) || all.length === 1) throw error;
      return new Expansion(Object.assign(test, { fault: error.fault }), library).draft(realPath);
    }
  });
}

/** The tests of the given spec files, folders and inline specs, in that order. A file of phrases gives none. */
export async function loadTests(args: string[], options: SpecOptions): Promise<Test[]> {
  const library = new Library(options);
  const seen = new Set<string>();
  const tests: Test[] = [];
  for (const arg of args) {
    const paths = filesOf(arg, options);
    if (!paths) {
      library.setText(INLINE, arg);
      tests.push(...draftsIn(library, INLINE).map((draft) => toTest(draft, options, normalise(arg).trim())));
    }
    for (const path of paths ?? []) {
      const [real, file] = [existsSync(path) ? realpathSync(path) : path, shownPath(path, options.root)];
      if (seen.has(real)) continue;
      seen.add(real);
      if (isWorkbook(file)) await library.openWorkbook(file);
      for (const draft of draftsIn(library, file, real)) tests.push(toTest(draft, options));
    }
  }
  return withUniqueIds(tests.map((test) => withGuessShown(test, library, options)));
}

/** A spec that is being written: what its file would give if it held this text. `file` is a path as tests show it. */
export function loadText(file: string, text: string, options: SpecOptions): { tests(): Test[]; phrases(): string[] } {
  const library = new Library(options);
  library.setText(file, text);
  return {
    tests: () => withUniqueIds(draftsIn(library, file).map((draft) => toTest(draft, options))),
    phrases: () => library.phrasesFor([file]).wordings,
  };
}
