import { withValue } from "./attachments";
import type { Placed, Source } from "./draft";
import { type Label, leadingLabel, pairOf } from "./labels";
import { type Marked, splitRunOnList, stripMarkers } from "./markers";
import { cellsOf, fromHtml, fromMarkdown, isHtml, unwrap } from "./markup";
import { maskQuotes } from "./text";

export type Row = {
  line: number;
  cells: string[];
  /** The line breaks in the cells are those of the file. */
  spansLines?: boolean;
  /** The line of each cell, in a table that was turned on its side. */
  lines?: number[];
  /** By column, the text of each cell above that reaches down into this row. */
  merged?: Record<number, string>;
  /** On a header: its names are the fields of one test. */
  isCard?: boolean;
};

/** A piece of a text or Markdown spec: its layout is known, its meaning not yet. */
export type Block = Placed & {
  kind: Marked["kind"] | "heading" | "comment" | "table";
  indent: number;
  /** A blank line or a rule lies above it. */
  isApart?: boolean;
  isBold?: boolean;
  /** A heading that only names some steps. */
  isCaption?: boolean;
  number?: number;
  level?: number;
  rows?: Row[];
};

export type Syntax = "text" | "markdown" | "cell";

const RULE = /^(?:[-–—=_*]\s*){3,}$|^(?:\\-){3,}$|^\\-+$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:+-]+$/;
const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;
const UNFINISHED = /(?:,|\b(?:the|a|an|and|or|of|into|with|that|is|not|should|then))$/;

export function isItem(block: Block): boolean {
  return block.kind === "bullet" || block.kind === "numbered";
}

/** The known label of a block. Only a heading, a bold line or the name of a section needs no colon. */
export function labelOfBlock(block: Block): Label | undefined {
  if (block.kind === "comment" || block.kind === "table" || block.isCaption) return undefined;
  if (block.kind === "heading") return leadingLabel(block.text.replace(/^[\d.]+\s+/, ""), true);
  const bare = leadingLabel(block.text, true);
  return bare && (block.isBold || (block.kind === "text" && bare.reach === "anywhere"))
    ? bare
    : leadingLabel(block.text);
}

function indentOf(raw: string): number {
  return (/^\s*/.exec(raw)?.[0] ?? "").replaceAll("\t", "    ").length;
}

/** The rows of the pipe table at `start`, and the index after them. Blank lines may lie between the rows of a ruled one. */
function tableAt(texts: string[], start: number): { rows: { index: number; text: string }[]; end: number } {
  const at = (index: number): string => texts[index]?.trim() ?? "";
  const filledFrom = (from: number): number => {
    let index = from;
    while (index < texts.length && !at(index)) index++;
    return index;
  };
  const header = at(start);
  const isRow = (text: string): boolean => (header.startsWith("|") ? text.startsWith("|") : text.includes("|"));
  const isHeader = (index: number): boolean => TABLE_RULE.test(at(filledFrom(index + 1)));
  const isRuled = isHeader(start);
  const rows: { index: number; text: string }[] = [];
  let end = start;
  for (let index = start; isRow(at(index)); index = isRuled ? filledFrom(end) : end) {
    const fits = at(index).startsWith("|") && cellsOf(at(index)).length <= cellsOf(header).length;
    if (index > end && !TABLE_RULE.test(at(index)) && (isHeader(index) || !fits)) break;
    // A cell may hold real line breaks, so that its row ends some lines further down.
    let last = index;
    const isOpen =
      /^\|.*\|$/.test(header) && cellsOf(at(index)).length < cellsOf(header).length + Number(!at(index).endsWith("|"));
    while (isOpen && !at(last).endsWith("|") && at(last + 1) && !at(last + 1).startsWith("|")) last++;
    end = (at(last).endsWith("|") ? last : index) + 1;
    if (!TABLE_RULE.test(at(index))) rows.push({ index, text: texts.slice(index, end).join("<br>") });
  }
  return { rows, end };
}

/** Finds headings, comments, tables and code. All else is left as `text`, with its markers on. */
function scan(lines: Placed[], syntax: Syntax): Block[] {
  const isMarkdown = syntax === "markdown";
  const inline = (text: string): string => (isMarkdown ? fromMarkdown(text) : text);
  const blocks: Block[] = [];
  const texts = lines.map(({ text }) => (isMarkdown ? text.replace(/^\s*(?:>\s?)+/, "") : text));
  const indexFrom = (start: number, test: (text: string) => boolean): number => {
    let index = start;
    while (index < texts.length && !test(texts[index]?.trim() ?? "")) index++;
    return index;
  };
  let isApart = true;
  let codeEnd = -1;
  for (let index = 0; index < lines.length; index++) {
    const text = texts[index]?.trim() ?? "";
    const next = texts[index + 1]?.trim() ?? "";
    const previous = blocks.at(-1);
    const add = (block: Pick<Block, "kind" | "text"> & Partial<Block>): void => {
      blocks.push({ line: lines[index]?.line ?? 1, indent: indentOf(texts[index] ?? ""), isApart, ...block });
      isApart = false;
    };
    const isCode = index < codeEnd;
    const heading = isMarkdown && !isCode ? /^(#{1,6})\s+(.*?)(?:\s+#+)?$/.exec(text) : null;
    const commentEnd =
      syntax !== "cell" && text.startsWith("<!--") ? indexFrom(index, (each) => each.includes("-->")) : Infinity;

    if (!text || RULE.test(text) || index === codeEnd || /^(?:[-*+]|\d+[.)])$/.test(text)) isApart = true;
    else if (FENCE.test(text)) {
      codeEnd = indexFrom(index + 1, (each) => FENCE.test(each));
      if (!previous?.text.endsWith(":") || previous.kind !== "text" || leadingLabel(unwrap(previous.text))) continue;
      const margin = new RegExp(`^\\s{0,${indentOf(texts[index] ?? "")}}`);
      const code = lines.slice(index + 1, codeEnd).map((each) => each.text.replace(margin, ""));
      previous.text = withValue(previous.text, code.join("\n"));
      index = codeEnd;
    } else if (commentEnd < texts.length) {
      const [comment = "", ...rest] = texts
        .slice(index, commentEnd + 1)
        .join("\n")
        .split("-->");
      add({ kind: "comment", text: comment.replace("<!--", "").trim() });
      texts[commentEnd] = rest.join("-->");
      index = rest.join("").trim() ? commentEnd - 1 : commentEnd;
    } else if ((syntax === "text" || isCode) && /^(?:#+(?:\s|$)|\/\/)/.test(text)) add({ kind: "comment", text });
    else if (heading) add({ kind: "heading", level: heading[1]?.length, text: unwrap(inline(heading[2] ?? "")) });
    else if (text.includes("|") && (TABLE_RULE.test(next) || /^\|.*\|$/.test(text))) {
      const { rows: found, end } = tableAt(texts, index);
      const rows = found.map((row) => ({ line: lines[row.index]?.line ?? 1, cells: cellsOf(row.text).map(inline) }));
      if (rows.length > 0) add({ kind: "table", text, rows });
      index = end - 1;
    } else if (isMarkdown && isApart && isUnderlined(text, next, !previous)) {
      add({ kind: "heading", level: next.startsWith("=") ? 1 : 2, text: unwrap(inline(text)) });
    } else {
      const [, shown = text, comment] = (isMarkdown && /^(.*\S)\s*<!--(.*?)-->$/.exec(text)) || [];
      add({ kind: "text", text: isCode ? text : inline(shown) });
      if (comment) add({ kind: "comment", text: comment.trim() });
    }
  }
  return blocks.filter((block) => block.text !== "");
}

/** Three dashes under a sentence are more often a rule between tests than the underline of a heading. */
function isUnderlined(text: string, next: string, isFirst: boolean): boolean {
  if (stripMarkers([text])[0]?.kind === "bullet") return false;
  return (
    /^={3,}$/.test(next) ||
    (/^-{4,}$/.test(next) && Math.abs(next.length - text.length) <= 3) ||
    (isFirst && /^-{3,}$/.test(next))
  );
}

function isContinuation(item: Block, block: Block, source: Source): boolean {
  if (!isItem(item) || block.kind !== "text" || block.isApart) return false;
  if (labelOfBlock(block)?.reach === "anywhere") return false;
  if (/["“]/.test(maskQuotes(item.text)) && /["”]/.test(block.text)) return true;
  if (item.text.endsWith(":") || pairOf(block.text)) return false;
  if (UNFINISHED.test(item.text)) return true;
  const hangs = block.indent > item.indent || (/^\p{Ll}/u.test(block.text) && !/[.!?]$/.test(item.text));
  return hangs && !source.isInstruction(block.text);
}

/** People break a cell's line to fit its column. */
function isWrapped(above: Block, block: Block): boolean {
  const isLastWord =
    /^\p{Lu}.* (?:to|on|in) [^.:]*\p{Ll}$/u.test(above.text) && /^(?:page|button|field|link)\.?$/.test(block.text);
  const isUnfinished = UNFINISHED.test(above.text) || /\b(?:to|be)$/.test(above.text) || isLastWord;
  return (
    isUnfinished &&
    above.kind === "text" &&
    block.kind === "text" &&
    !block.isApart &&
    /^\p{Ll}/u.test(block.text) &&
    !labelOfBlock(block)
  );
}

function toBlocks(lines: Placed[], syntax: Syntax, source: Source): Block[] {
  const scanned = scan(lines, syntax);
  const marked = stripMarkers(scanned.map(({ kind, text }) => (kind === "text" ? unwrap(text) : "")));
  const blocks: Block[] = [];
  for (const [index, raw] of scanned.entries()) {
    const mark = raw.kind === "text" ? marked[index] : undefined;
    const isBold = /^(?:[-*+]\s+)?(?:\*\*|__)/.test(raw.text);
    const block = mark ? { ...raw, ...mark, text: unwrap(mark.text), isBold } : raw;
    const previous = blocks.at(-1);
    const goesOn =
      previous && (isContinuation(previous, block, source) || (syntax === "cell" && isWrapped(previous, block)));
    if (previous && goesOn) previous.text += ` ${block.text}`;
    else blocks.push(block);
  }
  return blocks;
}

function withRunOnSplit(lines: Placed[]): Placed[] {
  const [only, ...others] = lines.filter(({ text }) => text.trim());
  if (!only || others.length > 0) return lines;
  return splitRunOnList(only.text.trim()).map((text) => ({ line: only.line, text }));
}

export function blocksOf(text: string, syntax: Syntax, source: Source): Block[] {
  const lines = text.split("\n").map((each, index) => ({ line: index + 1, text: each }));
  return toBlocks(withRunOnSplit(lines), syntax, source);
}

/** The items of one cell of a table, or of a label's value, each with the line of the file that it is on. */
export function blocksOfCell({ line, text }: Placed, source: Source, spansLines = false): Block[] {
  const lines = text.split("\n").flatMap((part, offset) => {
    const shown = isHtml(text) ? fromHtml(part).filter(Boolean) : [part];
    return shown.map((each) => ({ line: spansLines ? line + offset : line, text: each }));
  });
  return toBlocks(withRunOnSplit(lines), "cell", source);
}
