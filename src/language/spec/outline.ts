import { onlyTurns, People } from "../rules/people";
import { type Block, isItem, labelOfBlock } from "./blocks";
import { tableKind } from "./columns";
import type { Source } from "./draft";
import { pairOf, partsOfTitle, type Role } from "./labels";
import { stripMarkers } from "./markers";
import { literalsOf, mayBeStep, opensAddress, statesExpectation } from "./wording";

/** A heading with what lies under it. The root has no heading. */
export type Chapter = { heading?: Block; blocks: Block[]; children: Chapter[] };

const SAYS_WHAT_IS_SEEN =
  /\b(?:check|confirm|see|shows?|shown|displays?|displayed|visible|appears?|contains?|is|are|has)\b/i;

export function outlineOf(blocks: Block[]): Chapter {
  const root: Chapter = { blocks: [], children: [] };
  const path = [root];
  for (const block of blocks) {
    if (block.kind !== "heading") {
      path.at(-1)?.blocks.push(block);
      continue;
    }
    while (closes(block, path.at(-1))) path.pop();
    const chapter = { heading: block, blocks: [], children: [] };
    path.at(-1)?.children.push(chapter);
    path.push(chapter);
  }
  return root;
}

/** "## Steps" belongs to "## Log in" before it, although the two are of one level. */
function closes(heading: Block, open: Chapter | undefined): boolean {
  if (!open?.heading) return false;
  const [level = 0, openLevel = 0] = [heading.level, open.heading.level];
  if (level !== openLevel || !isPartHeading(heading) || isPartHeading(open.heading)) return level <= openLevel;
  if (/^step\s*(?!1\b)\d/i.test(heading.text)) return open.children.length === 0;
  const role = labelOfBlock(heading)?.role;
  const isStep = (block: Block): boolean =>
    block.kind === "numbered" || (role === "note" && isItem(block) && !labelOfBlock(block));
  const hasOwnSteps = open.blocks.some(isStep) || open.children.some((child) => (child.heading?.level ?? 0) > level);
  return hasOwnSteps && role !== "expected";
}

/** A heading such as "Steps", "Step 2" or "Notes", which names a part of a test and never a test. */
function isPartHeading(heading: Block): boolean {
  const label = labelOfBlock(heading);
  if (/^step\s*\d/i.test(heading.text)) return true;
  if (label?.role === "title" || label?.role === "id") return !label.value && !/\d/.test(label.name);
  return (
    label !== undefined &&
    !(label.role === "note" && label.value && /^(?:feature|module|section|(?:test )?suite)$/i.test(label.name))
  );
}

function contentOf(chapter: Chapter): Block[] {
  return [
    ...chapter.blocks,
    ...chapter.children.flatMap((child) => [...(child.heading ? [child.heading] : []), ...contentOf(child)]),
  ];
}

/** It calls itself a test, or has a Steps section or a table of steps. */
function isPlainlyTest(chapter: Chapter): boolean {
  const declares = (block: Block): boolean => {
    if (block.rows) return tableKind(block.rows) !== "other";
    const label = labelOfBlock(block);
    if (label?.role === "step") return label.reach === "anywhere";
    return block.kind === "heading" && (label?.role === "title" || partsOfTitle(block.text).caseId !== undefined);
  };
  return (
    (chapter.heading !== undefined && !isPartHeading(chapter.heading) && declares(chapter.heading)) ||
    contentOf(chapter).some(declares)
  );
}

function hasList(chapter: Chapter): boolean {
  return contentOf(chapter).some((block) => isItem(block) || labelOfBlock(block)?.role === "expected");
}

function startsAtAddress(chapter: Chapter): boolean {
  const first = contentOf(chapter).find((block) => block.kind !== "comment" && labelOfBlock(block)?.role !== "note");
  return first !== undefined && (labelOfBlock(first)?.role === "url" || opensAddress(first.text));
}

function isDescriptive(chapter: Chapter, source: Source): boolean {
  const couldRun = ({ text }: Block): boolean => mayBeStep(text, source.isInstruction);
  return (
    chapter.blocks.length > 0 && !hasList(chapter) && !isPlainlyTest(chapter) && !contentOf(chapter).some(couldRun)
  );
}

/** The children whose headings are names. "Summary" or "Status" is one too, if steps lie under it. */
function namedChildren({ children }: Chapter, source: Source): Chapter[] {
  const isNamed = ({ heading }: Chapter): boolean => !heading || !isPartHeading(heading);
  const first = children.findIndex(isNamed);
  return children.filter((child, index) => {
    if (isNamed(child)) return true;
    if (child.heading && labelOfBlock(child.heading)?.role !== "note") return false;
    const isStep = (block: Block): boolean =>
      (block.kind === "numbered" || (isItem(block) && index > first)) &&
      !pairOf(block.text) &&
      source.isInstruction(block.text);
    return isPlainlyTest(child) || (first >= 0 && child.blocks.some(isStep));
  });
}

/** Whether headings with lists under them are the stages of one test. Run apart, a later one could pass on the wrong page. */
function areStages(parent: Chapter, chapters: Chapter[]): boolean {
  const [first, ...later] = chapters;
  const has = (chapter: Chapter, ...roles: Role[]): boolean =>
    contentOf(chapter).some((block) => roles.some((role) => labelOfBlock(block)?.role === role));
  if (later.some(({ blocks }) => (blocks.find((block) => block.kind === "numbered")?.number ?? 1) > 1)) return true;
  if (has(parent, "url", "precondition") || chapters.every((chapter) => has(chapter, "expected"))) return false;
  return first !== undefined && startsAtAddress(first) && !later.some(startsAtAddress);
}

/** The children of a chapter that are tests or groups of tests. None, if its headings are the steps of one test. */
export function testsUnder(chapter: Chapter, source: Source): Chapter[] {
  const named = namedChildren(chapter, source);
  const tests = named.slice(
    Math.max(
      0,
      named.findIndex((child) => !isDescriptive(child, source)),
    ),
  );
  if (tests.some(isPlainlyTest)) return tests;
  if (isPlainlyTest({ ...chapter, heading: undefined })) return [];
  const [only] = named;
  if (only && named.length === 1) {
    const isProse = chapter.heading !== undefined && !hasList(only) && only.children.length === 0;
    return isProse || chapter.blocks.some((block) => block.kind === "numbered") ? [] : named;
  }
  if (tests.length < 2) return [];
  if (tests.every(startsAtAddress)) return tests;
  const written = tests.filter((child) => contentOf(child).length > 0);
  return written.length > 0 && written.every(hasList) && !areStages(chapter, written) ? tests : [];
}

/** The blocks of a part that lies above several tests. A heading with no known meaning only introduces them. */
export function flattenShared(part: Chapter, source: Source): Block[] {
  const blocks = flatten(part, source);
  if (!part.heading || isPartHeading(part.heading)) return blocks;
  return blocks.map((block) => (block.isCaption ? { ...block, kind: "comment" } : block));
}

/** The blocks of a part of a test. Its heading is a caption, unless it says something that they do not. */
export function flatten(chapter: Chapter, source: Source): Block[] {
  const { heading } = chapter;
  const content = [...chapter.blocks, ...chapter.children.flatMap((child) => flatten(child, source))];
  if (!heading) return content;
  const text = stripMarkers([heading.text])[0]?.text ?? heading.text;
  if (labelOfBlock({ ...heading, text })) return [{ ...heading, text }, ...content];

  const asLine: Block = { ...heading, kind: "text", text };
  const caption: Block = { ...heading, isCaption: true };
  // Without this, the lines below it would run in somebody else's browser.
  const turn = onlyTurns(text) ? text : new People().part(text)?.[0];
  if (turn) content.unshift({ ...asLine, text: turn });
  const first = content.find((block) => block.kind !== "comment");
  const said = content.map((block) => block.text).join("\n");
  const addsValue = source.isInstruction(text) && literalsOf(text).some((literal) => !said.includes(literal));
  const addsCheck = statesExpectation(text) && !statesExpectation(said) && !SAYS_WHAT_IS_SEEN.test(said);
  if (!first || labelOfBlock(first)?.role === "expected") return [caption, asLine, ...content];
  if (addsCheck || (addsValue && statesExpectation(text))) return [caption, ...content, asLine];
  return addsValue ? [caption, asLine, ...content] : [caption, ...content];
}
