// The files that specs draw on: each other, and those that define phrases. Each is read once.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { ZibbyError } from "../../base/errors";
import { INLINE, type Line, type Test } from "../../model/test";
import { untilIn } from "../rules/until";
import type { Draft, Source } from "./draft";
import { readBytes, readText, shownPath, specsIn } from "./files";
import { includeIn } from "./include-line";
import { KnownPhrases } from "./known-phrases";
import { LIMITS } from "./limits";
import { isMarkdown, isPhraseFile, type Phrase, readPhrase, splitPhrases } from "./phrases";
import { readSpec } from "./read";
import { countedIn, forEachIn } from "./repeats";
import { normalise } from "./text";
import { isWorkbook, type Worksheet } from "./workbook";

export type SpecOptions = {
  root: string;
  cwd: string;
  /** The folder of specs, whose phrases every spec may use. */
  specs?: string;
  /** From a wording to the spec that it stands for, relative to `root`. */
  preconditions: Record<string, string>;
  /** What a file that is not Unicode is read as. */
  codePage?: string;
  /** Gives a file's bytes in the place of the disk, to try an edit. */
  read?: (path: string) => Buffer;
  /** Whether the rules can run a line. */
  isInstruction: (text: string) => boolean;
  /** Masks the test's passwords in its title, which is shown everywhere and gives the test its id. */
  withoutLiterals: (title: string, test: Test) => string;
  /** The line that could pass although its letters were read in the wrong code page. */
  lineThatCouldPassGarbled: (test: Test) => Line | undefined;
};

/** A line in its file. One that is `depth`er than the line above it is nested in that. `number` is its list's. */
export type Written = Line & { depth?: number; number?: number };

type SpecFile = {
  rows: string[];
  phrases: Phrase[];
  rest: string;
  sheets?: Worksheet[];
  isGuessed?: boolean;
  tests?: Draft[];
};

function wordingKey(text: string): string {
  return normalise(text)
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, " ")
    .trim()
    .replace(/ ?\.$/, "");
}

/** A bullet below a plain or a numbered row is nested in it, even with no indent. */
function depthOf(row = ""): number {
  const [, margin = "", bullet] = /^(\s*)([-*+•]\s)?/.exec(row) ?? [];
  return margin.replaceAll("\t", "    ").length * 2 + (bullet ? 1 : 0);
}

function withLayout(draft: Draft, { rows }: SpecFile): Draft {
  draft.lines = draft.lines.map((line): Written => {
    const row = rows[line.line - 1] ?? "";
    const number = /^\s*(?:step\s*)?(\d+)[.):]\s/i.exec(row)?.[1];
    return { ...line, depth: depthOf(row), number: number ? Number(number) : undefined };
  });
  return draft;
}

export class Library {
  readonly #mapped: Map<string, string>;
  readonly #files = new Map<string, SpecFile>();
  readonly #knownPhrases = new Map<string, KnownPhrases>();
  readonly #bodies = new Map<Phrase, Draft>();
  #ofSuite?: Phrase[];

  constructor(private readonly options: SpecOptions) {
    this.#mapped = new Map(Object.entries(options.preconditions).map(([wording, path]) => [wordingKey(wording), path]));
  }

  /** From now on, this is what the file holds. It may be `INLINE`, and need not exist. */
  setText(file: string, text: string): void {
    this.#files.set(file, this.#split(text, file));
    this.#knownPhrases.clear();
  }

  /** A workbook must be opened before anything else is asked of it. */
  async openWorkbook(file: string): Promise<void> {
    const { root, read } = this.options;
    const bytes = readBytes(this.#onDisk(resolve(root, file)), file, LIMITS.workbookBytes, read);
    const sheets = await (await import("./xlsx")).worksheetsOf(bytes, file);
    this.#files.set(file, { rows: [], phrases: [], rest: "", sheets });
  }

  /** Whether the file was read in a code page that nobody named. */
  isGuessed(file: string): boolean {
    return this.#files.get(file)?.isGuessed ?? false;
  }

  /** `file` is a path as tests show it, here and below. */
  phrasesIn(file: string): Phrase[] {
    return this.#file(file).phrases;
  }

  /** A file that holds only phrases has none. */
  testsIn(file: string): Draft[] {
    const held = this.#file(file);
    const remark = isMarkdown(file) ? /^(?:#|<!--.*-->$|$)/ : /^(?:#|\/\/|$)/;
    const stray = held.rest.split("\n").findIndex((row) => !remark.test(row.trim()));
    if (isPhraseFile(file) && stray >= 0 && held.phrases.length > 0 && !isMarkdown(file))
      throw new ZibbyError(
        `${file}:${stray + 1}: this line belongs to no phrase.`,
        'Put "Phrase:" and a wording above it, or make it a comment with #.',
      );
    if (held.phrases.length > 0 ? stray < 0 || isPhraseFile(file) : stray < 0 && isPhraseFile(file)) return [];
    held.tests ??= readSpec(held.sheets ?? held.rest, this.#source(file)).map((test) => withLayout(test, held));
    return held.tests;
  }

  /** `path` is a real path, as `pathOf` and `mappedFrom` give it. */
  onlyTestIn(path: string, from: Line): Draft {
    const [test, ...others] = this.testsIn(this.shown(path));
    if (test && others.length === 0) return test;
    throw new ZibbyError(
      `${from.file}:${from.line}: ${this.shown(path)} holds ${test ? `${others.length + 1} tests` : "only phrases"}, so it cannot be included.`,
      test ? "Move the shared steps to a spec of their own." : "The phrases in the folder of specs need no include.",
    );
  }

  linesOf(phrase: Phrase): Draft {
    const draft =
      this.#bodies.get(phrase) ?? withLayout(readPhrase(phrase, this.#source(phrase.file)), this.#file(phrase.file));
    this.#bodies.set(phrase, draft);
    return draft;
  }

  /** The phrases of these files and of each phrases.txt above them come before the others in the folder of specs. */
  phrasesFor(files: string[]): KnownPhrases {
    const key = files.join("\n");
    const known = this.#knownPhrases.get(key);
    if (known) return known;
    const shared = files.flatMap((file) => this.#phraseFilesAbove(file));
    const near = [...new Set([...files, ...shared])].flatMap((file) => this.phrasesIn(file));
    const phrases = new KnownPhrases(near, this.#phrasesOfSuite());
    this.#knownPhrases.set(key, phrases);
    return phrases;
  }

  shown(realPath: string): string {
    return shownPath(realPath, realpathSync(this.options.root));
  }

  pathOf(written: string, line: Line): string {
    const path = [this.#folderOf(line.file), this.options.root]
      .map((base) => resolve(base, written.replaceAll("\\", "/")))
      .find(existsSync);
    if (path) return realpathSync(path);
    throw new ZibbyError(
      `${line.file}:${line.line}: the included spec "${written}" does not exist.`,
      "Write its path from the folder of this spec, or from the project's root.",
    );
  }

  /** The spec that the config says a line stands for. */
  mappedFrom(line: Line): string | undefined {
    const written = this.#mapped.get(wordingKey(line.text));
    if (!written) return undefined;
    const path = resolve(this.options.root, written);
    if (existsSync(path)) return realpathSync(path);
    throw new ZibbyError(
      `${line.file}:${line.line}: "${line.text}" stands for the spec "${written}", which does not exist.`,
      "Correct the path under preconditions in .zibby.config.mjs. It starts at the project's root.",
    );
  }

  #folderOf(file: string): string {
    return file === INLINE ? this.options.cwd : dirname(resolve(this.options.root, file));
  }

  #phraseFilesAbove(file: string): string[] {
    const { root, specs } = this.options;
    const folders = [this.#folderOf(file)];
    for (let last = folders[0] as string; /^(?!\.\.)./.test(relative(root, last)) && dirname(last) !== last; ) {
      last = dirname(last);
      folders.push(last);
    }
    return [...folders, ...(specs ? [resolve(root, specs)] : [])]
      .flatMap((folder) => [join(folder, "phrases.txt"), join(folder, "phrases.md")])
      .filter(existsSync)
      .map((path) => shownPath(path, root));
  }

  #phrasesOfSuite(): Phrase[] {
    const { root, specs } = this.options;
    const folder = specs && resolve(root, specs);
    this.#ofSuite ??= (
      folder && statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? specsIn(folder) : []
    ).flatMap((path) => {
      try {
        // Most have none, and need not be decoded. UTF-16 has a zero after each letter.
        const mayDefine = !isWorkbook(path) && /p\0?h\0?r\0?a\0?s\0?e/i.test(readFileSync(path, "latin1"));
        return mayDefine ? this.phrasesIn(shownPath(path, root)) : [];
      } catch {
        // A spec that cannot be read is the concern of its own tests.
        return [];
      }
    });
    return this.#ofSuite;
  }

  #split(written: string, file: string): SpecFile {
    const text = normalise(written);
    return { rows: text.split("\n"), ...splitPhrases(text, file) };
  }

  #file(file: string): SpecFile {
    const { root, codePage, read } = this.options;
    const known = this.#files.get(file);
    if (known) return known;
    const { text, isGuessed } = readText(this.#onDisk(resolve(root, file)), file, codePage, read);
    const held = { ...this.#split(text, file), isGuessed };
    this.#files.set(file, held);
    return held;
  }

  /** A shown path has its accents composed, and the file's own name may not. */
  #onDisk(path: string): string {
    return [path, path.normalize("NFD")].find(existsSync) ?? path;
  }

  #source(file: string): Source {
    const phrases = this.phrasesFor([file]);
    const isReference = (text: string): boolean =>
      includeIn(text) !== undefined ||
      this.#mapped.has(wordingKey(text)) ||
      countedIn(text)?.isBare === false ||
      forEachIn(text) !== undefined ||
      (untilIn(text) !== undefined && text.endsWith(":")) ||
      phrases.callsIn(text).length > 0;
    return { file, isReference, isInstruction: (text) => isReference(text) || this.options.isInstruction(text) };
  }
}
