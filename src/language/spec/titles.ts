import { type Block, isItem, labelOfBlock } from "./blocks";
import type { Source } from "./draft";
import { acts } from "./known-phrases";
import { partsOfTitle, type Role } from "./labels";
import { keyOf } from "./text";
import { addressesIn, literalsOf, mayBeStep, opensAddress, statesExpectation } from "./wording";

const LONGEST_TITLE = 16;
const GESTURE = /^(?:click|tap|press|hover|scroll|type|tick|wait|reload|refresh)\b/i;

const isCaption = (text: string): boolean => !/[.:]$/.test(text) && text.split(/\s+/).length <= LONGEST_TITLE;
/** With nothing else to go by, a row that starts as a gesture does is a step. */
const mayBeTitle = (text: string): boolean => isCaption(text) && !GESTURE.test(text);

/** Steps that are numbered from 1 leave no place for one above them, so a short row set off from them names the test. */
function headsNumberedSteps({ text }: Block, rest: Block[], { isInstruction }: Source): boolean {
  const start = rest.findIndex((block) => block.number === 1 || labelOfBlock(block)?.role === "step");
  const isGesture = (row: string): boolean => GESTURE.test(row) && isInstruction(row);
  const isSetOff = rest[0]?.isApart || !acts(text);
  if (start < 0 || !isSetOff || !isCaption(text) || isGesture(text)) return false;
  return rest.slice(0, start).every((block) => {
    const role = labelOfBlock(block)?.role;
    return role !== "title" && role !== "expected" && !isGesture(block.text);
  });
}

/** Sentences end in a stop, so a short row without one that is set off from them is their title. */
function headsProse({ text }: Block, rest: Block[], { isInstruction }: Source): boolean {
  const isProse = rest.every((block) => block.kind !== "text" || /[.:]["”)]?$/.test(block.text));
  const isSetOff = rest[0]?.isApart === true && rest[0].kind === "text";
  return mayBeTitle(text) && !text.endsWith("!") && isSetOff && isProse && !isInstruction(text);
}

/** The first letters of each word that carries meaning, so that "author" is found in "Authors". */
const stemsIn = (text: string): string[] => text.toLowerCase().match(/\b(?!the\b|and\b|with\b)\p{L}{3,5}/gu) ?? [];

/** Who quotes the names in step after step, and sets off a row that quotes none, has written a title. */
function headsQuotedSteps({ text }: Block, rest: Block[], { isInstruction }: Source): boolean {
  const isOneRun = rest.length >= 3 && rest.every((block, index) => Boolean(block.isApart) === (index === 0));
  const quoting = rest.filter((block) => literalsOf(block.text).length > 0);
  if (!mayBeTitle(text) || !isOneRun || quoting.length < rest.length * (2 / 3)) return false;
  if (!mayBeStep(text, isInstruction)) return true;
  // "Add a user" may be a first step, unless the steps below spell it out.
  const spelt = new Set(rest.flatMap((block) => (statesExpectation(block.text) ? [] : stemsIn(block.text))));
  return new Set(stemsIn(text)).intersection(spelt).size >= 2;
}

/** The first block, if it is a title although nothing says so. */
export function unlabelledTitle(blocks: Block[], source: Source): Block | undefined {
  const [first, ...rest] = blocks.filter((block) => block.kind !== "comment");
  if (first?.kind !== "text" || labelOfBlock(first) || rest.length === 0) return undefined;
  if (source.isReference(first.text) || /^(?:given|when) |^@/i.test(first.text)) return undefined;
  if (literalsOf(first.text).length > 0) {
    const mayRun = addressesIn(first.text).length > 0 || mayBeStep(first.text, source.isInstruction);
    return !mayRun && headsNumberedSteps(first, rest, source) ? first : undefined;
  }
  const next = rest.find((block) => {
    const label = labelOfBlock(block);
    return !label || label.role === "url" || !["note", "tags", "id"].includes(label.role);
  });
  if (!next) return undefined;
  const role = labelOfBlock(next)?.role;
  if (role === "url") return first;
  const standsAlone = rest[0]?.isApart || isItem(next) || next !== rest[0];
  if (standsAlone && opensAddress(next.text)) return first;
  if ([headsNumberedSteps, headsProse, headsQuotedSteps].some((heads) => heads(first, rest, source))) return first;
  if (role === "expected" || role === "title" || !(role || isItem(next) || next.rows)) return undefined;
  const firstStep = role === "step" ? rest[rest.indexOf(next) + 1] : undefined;
  if (firstStep && opensAddress(firstStep.text)) return first;
  return first.text.endsWith(":") || source.isInstruction(first.text) ? undefined : first;
}

/**
 * Labels the rows that are titles by their place alone: each of several that a test's own sections follow, or that
 * starts with a case's id.
 */
export function withTitlesLabelled(blocks: Block[]): Block[] {
  const roleOf = (block?: Block): Role | undefined => block && labelOfBlock(block)?.role;
  const isTitle = (block: Block, index: number): boolean => {
    const [next, isRow] = [blocks[index + 1], block.kind === "text" || isItem(block)];
    if (!isRow || roleOf(block) || !(block.isApart || index === 0) || namingOf(block)) return false;
    const isAbove = block.kind === "text" || (next?.indent ?? 0) > block.indent;
    const opensTest = isAbove && (roleOf(next) === "precondition" || /^(?:test )?steps\b/i.test(next?.text ?? ""));
    return mayBeTitle(block.text) && (opensTest || /^TC[-_]?\d+ \p{Lu}/u.test(block.text));
  };
  const starts = blocks.flatMap((block, index) => (isTitle(block, index) ? index : []));
  // Without results of their own they may be the stages of one test.
  const isWhole = (start: number, at: number): boolean => {
    const own = blocks.slice(start + 1, starts[at + 1]);
    return (
      own.some((block) => roleOf(block) === "expected") && !own.some((one) => one.kind === "heading" || namingOf(one))
    );
  };
  if (starts.length < 2 || !starts.every(isWhole)) return blocks;
  return blocks.map((block, index) =>
    starts.includes(index) ? { ...block, kind: "text", text: `Test: ${block.text}`, number: undefined } : block,
  );
}

/** How a block names a test: "Test 2: …" and "Test 3: …" do so in the same way. */
function namingOf(block: Block): string | undefined {
  if (block.kind !== "text") return undefined;
  const label = labelOfBlock(block);
  if (label)
    return label.role === "title" || label.role === "id" ? keyOf(label.name).replace(/[\d ]+$/, "") : undefined;
  return /^TC[-_ ]?[\w-]*\d\s*[:\-–—]/.test(block.text) && partsOfTitle(block.text).caseId ? "tc" : undefined;
}

/** Splits blocks that hold several tests with no headings, each starting with a label such as "Test:". */
export function splitAtTitles(blocks: Block[]): { shared: Block[]; tests: Block[][] } | undefined {
  // One test may have a label more than the others.
  const namings = blocks.map(namingOf);
  const first = namings.findIndex((one, index) => one && namings.includes(one, index + 1));
  const naming = blocks[first] && namingOf(blocks[first]);
  const mayBeField = naming === "title" || naming === "id" || naming === "key";
  if (!naming || (mayBeField && blocks.slice(0, first).some((block) => isItem(block) || opensAddress(block.text))))
    return undefined;
  // Tags and other labels directly above a title belong to its test.
  const topOf = (index: number): number => {
    const [block, above] = [blocks[index], blocks[index - 1]];
    const isHeader =
      above?.kind === "text" &&
      (above.text.startsWith("@") || ["url", "tags", "id", "title"].includes(labelOfBlock(above)?.role ?? ""));
    return isHeader && !block?.isApart ? topOf(index - 1) : index;
  };
  const titles = blocks.flatMap((block, index) => {
    const isStart = namingOf(block) === naming && (index === first || !mayBeField || blocks[topOf(index)]?.isApart);
    return isStart ? [index] : [];
  });
  if (titles.length < 2) return undefined;
  const hasHeaders = titles.slice(1).some((index) => topOf(index) < index) || blocks[first - 1]?.text.startsWith("@");
  const starts = hasHeaders ? titles.map(topOf) : titles;
  const asTitle = (block: Block): Block =>
    namingOf(block) === "tc" ? { ...block, text: `Test: ${block.text}` } : block;
  return {
    shared: blocks.slice(0, starts[0]),
    tests: starts.map((start, index) => blocks.slice(start, starts[index + 1]).map(asTitle)),
  };
}
