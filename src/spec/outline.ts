import { type Block, isItem, labelIn } from "./blocks";
import { tableKind } from "./columns";
import type { Source } from "./draft";
import { titleOf } from "./labels";
import { stripMarkers } from "./markers";
import { literalsOf, opensAddress, startsWithAction, statesExpectation } from "./wording";

/** A heading with what lies under it. The root has no heading. */
export type Topic = { heading?: Block; blocks: Block[]; children: Topic[] };

const SAYS_WHAT_IS_SEEN =
  /\b(?:check|confirm|see|shows?|shown|displays?|displayed|visible|appears?|contains?|is|are|has)\b/i;

export function outlineOf(blocks: Block[]): Topic {
  const root: Topic = { blocks: [], children: [] };
  const path = [root];
  for (const block of blocks) {
    if (block.kind !== "heading") {
      path.at(-1)?.blocks.push(block);
      continue;
    }
    while (closes(block, path.at(-1))) path.pop();
    const topic = { heading: block, blocks: [], children: [] };
    path.at(-1)?.children.push(topic);
    path.push(topic);
  }
  return root;
}

/** "## Steps" belongs to "## Log in" before it, although the two are of one level. */
function closes(heading: Block, open: Topic | undefined): boolean {
  if (!open?.heading) return false;
  const [level = 0, openLevel = 0] = [heading.level, open.heading.level];
  if (level !== openLevel || !isPartHeading(heading) || isPartHeading(open.heading)) return level <= openLevel;
  const role = labelIn(heading)?.role;
  const hasOwnSteps =
    open.blocks.some((block) => block.kind === "numbered") ||
    open.children.some((child) => (child.heading?.level ?? 0) > level);
  return hasOwnSteps && role !== "expected";
}

/** A heading such as "Steps", "Step 2" or "Notes", which names a part of a test and never a test. */
function isPartHeading(heading: Block): boolean {
  const label = labelIn(heading);
  if (/^step\s*\d/i.test(heading.text)) return true;
  if (label?.role === "title" || label?.role === "id") return !label.value && !/\d/.test(label.name);
  return (
    label !== undefined &&
    !(label.role === "note" && label.value && /^(?:feature|module|section|(?:test )?suite)$/i.test(label.name))
  );
}

function contentOf(topic: Topic): Block[] {
  return [
    ...topic.blocks,
    ...topic.children.flatMap((child) => [...(child.heading ? [child.heading] : []), ...contentOf(child)]),
  ];
}

/** It calls itself a test, or has a Steps section or a table of steps. */
function isPlainlyTest(topic: Topic): boolean {
  const declares = (block: Block): boolean => {
    if (block.rows) return tableKind(block.rows) !== "other";
    const label = labelIn(block);
    if (label?.role === "step") return label.reach === "anywhere";
    return block.kind === "heading" && (label?.role === "title" || titleOf(block.text).caseId !== undefined);
  };
  return (
    (topic.heading !== undefined && !isPartHeading(topic.heading) && declares(topic.heading)) ||
    contentOf(topic).some(declares)
  );
}

function hasList(topic: Topic): boolean {
  return contentOf(topic).some((block) => isItem(block) || labelIn(block)?.role === "expected");
}

function startsAtAddress(topic: Topic): boolean {
  const first = contentOf(topic).find((block) => block.kind !== "comment" && labelIn(block)?.role !== "note");
  return first !== undefined && (labelIn(first)?.role === "url" || opensAddress(first.text));
}

function isDescriptive(topic: Topic, source: Source): boolean {
  const couldRun = ({ text }: Block): boolean =>
    statesExpectation(text) || startsWithAction(text) || source.isInstruction(text);
  return topic.blocks.length > 0 && !hasList(topic) && !isPlainlyTest(topic) && !contentOf(topic).some(couldRun);
}

/** The children of a topic that are tests or groups of tests. None, if its headings are the steps of one test. */
export function testsUnder(topic: Topic, source: Source): Topic[] {
  const named = topic.children.filter((child) => {
    if (!child.heading || !isPartHeading(child.heading)) return true;
    // "Summary" or "Status" may as well be the name of a test.
    const label = labelIn(child.heading);
    const isEnd = (block: Block): boolean => isItem(block) && opensAddress(block.text);
    return label?.role === "note" && (isPlainlyTest(child) || child.blocks.some(isEnd));
  });
  const first = named.findIndex((child) => !isDescriptive(child, source));
  const tests = named.slice(Math.max(0, first));
  if (tests.some(isPlainlyTest)) return tests;
  const hasOwnSteps =
    isPlainlyTest({ ...topic, heading: undefined }) || topic.blocks.some((block) => block.kind === "numbered");
  if (named.length === 1)
    return hasOwnSteps || (topic.heading && !named.every(hasList) && named[0]?.children.length === 0) ? [] : named;
  if (tests.length < 2) return [];
  if (tests.every(startsAtAddress)) return tests;
  const continuesNumbering = tests
    .slice(1)
    .some((child) => (child.blocks.find((block) => block.kind === "numbered")?.number ?? 1) > 1);
  const written = tests.filter((child) => contentOf(child).length > 0);
  return written.length > 0 && written.every(hasList) && !continuesNumbering ? tests : [];
}

/** The blocks of a part of a test. Its heading is a caption, unless it says something that they do not. */
export function flatten(topic: Topic, source: Source): Block[] {
  const { heading } = topic;
  const content = [...topic.blocks, ...topic.children.flatMap((child) => flatten(child, source))];
  if (!heading) return content;
  const text = stripMarkers([heading.text])[0]?.text ?? heading.text;
  if (labelIn({ ...heading, text })) return [{ ...heading, text }, ...content];

  const asLine: Block = { ...heading, kind: "text", text };
  const caption: Block = { ...heading, isCaption: true };
  const first = content.find((block) => block.kind !== "comment");
  const said = content.map((block) => block.text).join("\n");
  const addsValue = source.isInstruction(text) && literalsOf(text).some((literal) => !said.includes(literal));
  const addsCheck = statesExpectation(text) && !statesExpectation(said) && !SAYS_WHAT_IS_SEEN.test(said);
  if (!first || labelIn(first)?.role === "expected") return [caption, asLine, ...content];
  if (addsCheck || (addsValue && statesExpectation(text))) return [caption, ...content, asLine];
  return addsValue ? [caption, asLine, ...content] : [caption, ...content];
}
