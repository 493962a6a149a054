import { type Block, blocksOf, labelOfBlock } from "./blocks";
import { readBody } from "./body";
import { tableKind } from "./columns";
import { Draft, type Source, withShared } from "./draft";
import { withCardsRead } from "./fields";
import { readFrontMatter } from "./front-matter";
import { stripKeywords } from "./markers";
import { type Chapter, flatten, flattenShared, outlineOf, testsUnder } from "./outline";
import { withPaperworkAside } from "./paperwork";
import { readTable } from "./table";
import { splitAtTitles, unlabelledTitle, withTitlesLabelled } from "./titles";

/** One test of several, which must not pass on the lines that all of them share. */
function asOneOfMany(test: Draft): Draft {
  const hasOwn = [test.lines, test.openings, test.rows, [...test.data]].some(({ length }) => length > 0);
  return Object.assign(test, !hasOwn && { lacksSteps: true });
}

/** The tests in blocks that no heading divides. */
export function readBlocks(blocks: Block[], source: Source, isTitled: boolean): Draft[] {
  const holdsTests = (block: Block, index: number): boolean => {
    const previous = blocks[index - 1];
    return (
      block.rows !== undefined &&
      tableKind(block.rows) === "tests" &&
      (!previous || labelOfBlock(previous)?.role !== "data")
    );
  };
  const tables = blocks.filter(holdsTests);
  if (tables.length > 0) {
    const [first, last] = [blocks.findIndex(holdsTests), blocks.findLastIndex(holdsTests)];
    const before = blocks.slice(0, last).filter((block) => !tables.includes(block));
    const tests = withShared(
      readBody(before, source, { isTitled, isShared: first === last }),
      tables.flatMap(({ rows = [] }) => readTable(rows, source)),
    );
    const after = readBody(blocks.slice(last + 1), source, { isTitled: false, isBelow: true });
    return tests.map((test) => test.followedBy(after));
  }
  const split = splitAtTitles(blocks);
  if (!split) return [readBody(blocks, source, { isTitled })];
  const tests = split.tests.map((test) => asOneOfMany(readBody(test, source, { isTitled: true })));
  return withShared(readBody(split.shared, source, { isTitled: true, isShared: true }), tests);
}

/** The tests under a heading. What lies outside them, before or after, applies to each. */
function readChapter(chapter: Chapter, source: Source, isTitled: boolean): Draft[] {
  const top = new Draft(source.file);
  if (chapter.heading) top.setTitle(chapter.heading);
  const hasTitle = isTitled || chapter.heading !== undefined;
  const tests = testsUnder(chapter, source);
  if (tests.length === 0)
    return withShared(top, readBlocks(flatten({ ...chapter, heading: undefined }, source), source, hasTitle));

  const isTest = new Set(tests);
  const parts = chapter.children.flatMap((part, index) => (isTest.has(part) ? [] : [{ part, index }]));
  const drafts = chapter.children.flatMap((child, at) => {
    if (!isTest.has(child)) return [];
    const above = parts.flatMap(({ part, index }) => (index < at ? flattenShared(part, source) : []));
    const below = parts.flatMap(({ part, index }) => (index > at ? flatten(part, source) : []));
    const shared = readBody([...chapter.blocks, ...above], source, { isTitled: hasTitle, isShared: true });
    const after = readBody(below, source, { isTitled: false, isBelow: true });
    if (tests.length > 1) shared.caseId = undefined;
    const own = readChapter(child, source, hasTitle);
    return withShared(shared, tests.length > 1 ? own.map(asOneOfMany) : own).map((draft) => draft.followedBy(after));
  });
  return withShared(top, drafts);
}

/** Reads a plain-text or Markdown spec. */
export function readDocument(text: string, syntax: "text" | "markdown", source: Source): Draft[] {
  const { draft: top, rest } =
    syntax === "markdown" ? readFrontMatter(text, source) : { draft: new Draft(source.file), rest: text };
  const written = withPaperworkAside(blocksOf(rest, syntax, source), source);
  const blocks = withTitlesLabelled(withCardsRead(written, source));
  const title = top.title === undefined ? unlabelledTitle(blocks, source) : undefined;
  if (title) top.setTitle(title, title.text.replace(/:$/, ""));
  const outline = outlineOf(blocks.filter((block) => block !== title));
  const tests = withShared(top, readChapter(outline, source, top.title !== undefined));
  for (const test of tests) test.lines = stripKeywords(test.lines);
  return tests;
}
