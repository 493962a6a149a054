// What a document of tests says about itself, and about the last run: its format, its totals, its tools, its verdicts.

import { rowText } from "./attachments";
import { type Block, labelOfBlock } from "./blocks";
import { tableKind } from "./columns";
import type { Source } from "./draft";
import { isAccountData, isVerdict, leadingLabel, pairOf } from "./labels";
import { keyOf } from "./text";
import { literalsOf, startsAsOrder, statesExpectation } from "./wording";

const ABOUT = "test|tests|testing|cases?|suite|project|document|execution|automation|defects?|bugs?|revision|key";
const TOPICS =
  "summary|overview|format|template|legend|information|info|scope|coverage|statistics|metrics|readiness|history|" +
  "environment|dependencies|assumptions|tools|evidence|conclusion|traceability|approach|strategy|techniques|matrix";
const PAPERWORK = new RegExp(
  `^(?:(?:(?:${ABOUT}) )+(?:${TOPICS})|(?:${TOPICS}) (?:of |and )?(?:(?:${ABOUT}|${TOPICS}|used) ?)+|` +
    "legend|conclusion|glossary|dependencies|known issues|appendix(?: .*)?)$",
);

/** "Test case summary" heads a title, unless a table follows it. */
function isPaperwork(block: Block, next?: Block): boolean {
  const label = labelOfBlock(block);
  const isFree = !label || (label.role === "title" && next?.rows !== undefined);
  return block.kind === "heading" && isFree && PAPERWORK.test(keyOf(block.text.replace(/^[\d.]+\s+/, "")));
}

/** What tests need is kept, under whatever heading it stands. */
function isNeeded(block: Block, { isInstruction, isReference }: Source): boolean {
  if (block.rows) return tableKind(block.rows) !== "other";
  const { role = "note", value = "" } = labelOfBlock(block) ?? {};
  const isOrder = startsAsOrder(block.text) || (literalsOf(block.text).length > 0 && isInstruction(block.text));
  return (role !== "note" && value !== "") || isOrder || isAccountData(block.text) || isReference(block.text);
}

function asNotes(block: Block): Block[] {
  const texts = block.rows?.map((row) => ({ line: row.line, text: rowText(row) })) ?? [block];
  return texts.map(({ line, text }) => ({ kind: "comment", line, text, indent: 0 }));
}

/** "Status:" with its verdict on the next row. */
function isSplitVerdict(label?: Block, verdict?: Block): boolean {
  const { name = "", value } = (label?.kind === "text" && leadingLabel(label.text)) || {};
  return /^status$/i.test(name) && !value && verdict?.kind === "text" && isVerdict(verdict.text);
}

/** A bold label that zibby does not know, in an unbroken run of those that describe the test. */
function isOneMoreLabel(block: Block, above: Block | undefined, source: Source): boolean {
  const { role, reach } = (above?.isBold && labelOfBlock(above)) || {};
  const isPair = block.isBold && !block.isApart && !labelOfBlock(block) && Boolean(pairOf(block.text)?.[1]);
  const isOfTest = role === "note" && (reach === "above" || reach === "apart") && above?.kind === block.kind;
  return Boolean(isPair) && isOfTest && !statesExpectation(block.text) && !isNeeded(block, source);
}

/** The same blocks, with the paperwork made notes. */
export function withPaperworkAside(blocks: Block[], source: Source): Block[] {
  const aside = new Set<Block>();
  let label: Block | undefined;
  let isAmongLines = false;
  for (const [index, block] of blocks.entries()) {
    const next = blocks[index + 1];
    if (isPaperwork(block, next)) {
      const end = blocks.findIndex(({ kind }, at) => at > index && kind === "heading");
      const content = blocks.slice(index + 1, end < 0 ? undefined : end);
      const isGroup = (blocks[end]?.level ?? 0) > (block.level ?? 0);
      const hasSteps = content.some(({ kind, text }) => kind === "numbered" && source.isInstruction(text));
      const needed = hasSteps ? content : content.filter((one) => isNeeded(one, source));
      for (const one of content) if (!needed.includes(one) && !hasSteps) aside.add(one);
      if (!isGroup && !hasSteps && !needed.some(({ rows }) => rows)) aside.add(block);
    }
    if (next && isSplitVerdict(block, next)) aside.add(block).add(next);
    if (block.kind === "heading") isAmongLines = false;
    isAmongLines ||= block.kind === "numbered" || /^(step|expected|data)$/.test(labelOfBlock(block)?.role ?? "");
    if (!isAmongLines && isOneMoreLabel(block, label, source)) aside.add(block);
    else label = block;
  }
  return blocks.flatMap((block) => (aside.has(block) ? asNotes(block) : block));
}
