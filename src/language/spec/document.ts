import { isPairHeader } from "./attachments";
import { type Block, blocksOf, blocksOfCell, labelIn } from "./blocks";
import { readBody } from "./body";
import { tableKind } from "./columns";
import { Draft, type Source, within } from "./draft";
import { readFrontMatter } from "./front-matter";
import { meaningOf } from "./labels";
import { stripKeywords } from "./markers";
import { unwrap } from "./markup";
import { flatten, flattenShared, outlineOf, type Topic, testsUnder } from "./outline";
import { isSectionRole } from "./sections";
import { readTable } from "./table";
import { splitAtTitles, unlabelledTitle } from "./titles";

/** Turns a test written down a table (`Title | …`, `Steps | …`) into the labelled lines that it stands for. */
function unfoldCard(block: Block, previous: Block | undefined, source: Source): Block[] {
  const rows = block.rows ?? [];
  const [header] = rows;
  const meanings = rows.map(({ cells }) => meaningOf(cells[0] ?? ""));
  const isCard = meanings.some(
    (meaning, index) => meaning?.role === "id" || (index > 0 && meaning?.reach === "anywhere"),
  );
  const isOwned =
    previous &&
    (labelIn(previous)
      ? labelIn(previous)?.role !== "note" && !labelIn(previous)?.value
      : previous.kind !== "heading" && previous.kind !== "text");
  if (!header || !isCard || isOwned || rows.some(({ cells }) => cells.length !== 2) || tableKind(rows) !== "other")
    return [block];
  if (!isPairHeader(header) && meanings.filter(Boolean).length < 2) return [block];
  return rows.flatMap(({ line, cells: [name = "", value = ""] }, index): Block[] => {
    const role = meanings[index]?.role;
    const label: Block = { kind: "text", line, indent: 0, isApart: true, text: `${unwrap(name).replace(/:$/, "")}:` };
    if (index === 0 && !role) return [{ ...label, kind: "comment", text: `${name} | ${value}` }];
    if (!role || !isSectionRole(role)) return [{ ...label, text: `${label.text} ${value}` }];
    return [
      label,
      ...blocksOfCell({ line, text: value }, source).map((item) => ({ ...item, indent: 2, isApart: false })),
    ];
  });
}

/** The tests in blocks that no heading divides. */
function readBlocks(blocks: Block[], source: Source, isTitled: boolean): Draft[] {
  const holdsTests = (block: Block, index: number): boolean => {
    const previous = blocks[index - 1];
    return (
      block.rows !== undefined && tableKind(block.rows) === "tests" && (!previous || labelIn(previous)?.role !== "data")
    );
  };
  const tables = blocks.filter(holdsTests);
  if (tables.length > 0) {
    const [first, last] = [blocks.findIndex(holdsTests), blocks.findLastIndex(holdsTests)];
    const before = blocks.slice(0, last).filter((block) => !tables.includes(block));
    const tests = within(
      readBody(before, source, { isTitled, isShared: first === last }),
      tables.flatMap(({ rows = [] }) => readTable(rows, source)),
    );
    const after = readBody(blocks.slice(last + 1), source, { isTitled: false });
    return tests.map((test) => test.followedBy(after));
  }
  const split = splitAtTitles(blocks);
  if (!split) return [readBody(blocks, source, { isTitled })];
  const tests = split.tests.map((test) => readBody(test, source, { isTitled: true }));
  return within(readBody(split.shared, source, { isTitled: true, isShared: true }), tests);
}

/** The tests under a heading. What lies outside them, before or after, applies to each. */
function readTopic(topic: Topic, source: Source, isTitled: boolean): Draft[] {
  const top = new Draft(source.file);
  if (topic.heading) top.setTitle(topic.heading);
  const hasTitle = isTitled || topic.heading !== undefined;
  const tests = testsUnder(topic, source);
  if (tests.length === 0)
    return within(top, readBlocks(flatten({ ...topic, heading: undefined }, source), source, hasTitle));

  const isTest = new Set(tests);
  const parts = topic.children.flatMap((part, index) => (isTest.has(part) ? [] : [{ part, index }]));
  const drafts = topic.children.flatMap((child, at) => {
    if (!isTest.has(child)) return [];
    const above = parts.flatMap(({ part, index }) => (index < at ? flattenShared(part, source) : []));
    const below = parts.flatMap(({ part, index }) => (index > at ? flatten(part, source) : []));
    const shared = readBody([...topic.blocks, ...above], source, { isTitled: hasTitle, isShared: true });
    const after = readBody(below, source, { isTitled: false });
    if (tests.length > 1) shared.caseId = undefined;
    return within(shared, readTopic(child, source, hasTitle)).map((draft) => draft.followedBy(after));
  });
  return within(top, drafts);
}

/** Reads a plain-text or Markdown spec. */
export function readDocument(text: string, syntax: "text" | "markdown", source: Source): Draft[] {
  const { draft: top, rest } =
    syntax === "markdown" ? readFrontMatter(text, source) : { draft: new Draft(source.file), rest: text };
  const blocks = blocksOf(rest, syntax, source).flatMap((block, index, all) =>
    unfoldCard(block, all[index - 1], source),
  );
  const title = top.title === undefined ? unlabelledTitle(blocks, source) : undefined;
  if (title) top.setTitle(title, title.text.replace(/:$/, ""));
  const outline = outlineOf(blocks.filter((block) => block !== title));
  const tests = within(top, readTopic(outline, source, top.title !== undefined));
  for (const test of tests) test.lines = stripKeywords(test.lines);
  return tests;
}
