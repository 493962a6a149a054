// A test that is written down a table, with a field and its value on each row.
import { isPairHeader, rowText } from "./attachments";
import { type Block, blocksOfCell, isItem, labelOfBlock, type Row } from "./blocks";
import { isRecordColumn, roleOfColumn, tableKind } from "./columns";
import type { Source } from "./draft";
import { comesLast, meaningOf } from "./labels";
import { unwrap } from "./markup";
import { isSectionRole } from "./sections";
import { literalsOf, statesExpectation } from "./wording";

/** One with no name is text that stands between the fields. */
export type Field = { line: number; name: string; value: string };

export const nameIn = (cell: string): string => unwrap(cell.trim()).replace(/\s*:$/, "");

/** An empty "Steps" as the last field is the caption of a table below. */
const holdsSteps = ({ name, value }: Field, index: number, card: Field[]): boolean =>
  roleOfColumn(name) === "step" && !comesLast(name) && (value.trim() !== "" || index < card.length - 1);

/** Each card starts where the first id or title comes again. */
function cardsOf(fields: Field[]): Field[][] {
  const first = fields.find(({ name }) => ["id", "title"].includes(roleOfColumn(name) ?? ""));
  const cards: Field[][] = [[]];
  for (const field of fields) {
    if (field !== first && field.name === first?.name) cards.push([]);
    cards.at(-1)?.push(field);
  }
  return cards;
}

/** Turned on its side, a card is a table of one test, and its fields mean what such columns do. */
function asTable(fields: Field[]): Block {
  const line = fields[0]?.line ?? 1;
  const rows = [
    { line, cells: fields.map(({ name }) => name), isCard: true },
    { line, cells: fields.map(({ value }) => value), lines: fields.map((field) => field.line) },
  ];
  return { kind: "table", line, indent: 0, isApart: true, text: rowText(rows[0] as Row), rows };
}

/** The labelled lines that a field stands for, where the steps are written below the card. */
function asLabel({ line, name, value }: Field, source: Source, isUsed: (name: string) => boolean): Block[] {
  const text = [name && `${name}:`, value.replace(/\s+/g, " ").trim()].filter(Boolean).join(" ");
  const block: Block = { kind: "text", line, indent: 0, isApart: true, text };
  const role = meaningOf(name)?.role;
  if (role && isSectionRole(role)) {
    const items = blocksOfCell({ line, text: value }, source).map((item) => ({ ...item, indent: 2, isApart: false }));
    return [{ ...block, text: `${name}:` }, ...items];
  }
  if (role && role !== "note" && value) return [block];
  if (name && isUsed(name)) return [{ ...block, text: `Test data: ${text}` }];
  const isInstruction = literalsOf(value).length > 0 && (statesExpectation(value) || source.isInstruction(value));
  const mayRun = roleOfColumn(name) !== "note" && (isInstruction || (name !== "" && statesExpectation(value)));
  return [mayRun ? block : { ...block, kind: "comment" }];
}

/** `around` is the text in which a field may be used as a variable. */
export function blocksOfFields(fields: Field[], source: Source, around: string): Block[] {
  const isUsed = (name: string): boolean => around.includes(`<${name}>`) || around.includes(`{{${name}}}`);
  return cardsOf(fields).flatMap((card) =>
    card.some(holdsSteps) ? [asTable(card)] : card.flatMap((field) => asLabel(field, source, isUsed)),
  );
}

/** Whether the block lies between a test's title and its steps. */
function isAboveSteps(index: number, blocks: Block[], source: Source): boolean {
  const heading = blocks.slice(0, index).findLastIndex(({ kind }) => kind === "heading");
  const isStep = (block: Block): boolean =>
    isItem(block) || block.text.endsWith(":") || source.isInstruction(block.text);
  const announcesSteps = (block: Block): boolean =>
    block.rows ? tableKind(block.rows) !== "other" : labelOfBlock(block)?.role === "step" || block.kind === "numbered";
  return !blocks.slice(heading + 1, index).some(isStep) && blocks.slice(index + 1).some(announcesSteps);
}

/** Whether a table of two columns describes a test. Another holds data, or what a form or the page should have. */
function isCard(rows: Row[], index: number, blocks: Block[], source: Source): boolean {
  const previous = blocks[index - 1];
  const owner = previous && labelOfBlock(previous);
  const names = rows.map(({ cells }) => nameIn(cells[0] ?? ""));
  const isRecord = names.some((name) => isRecordColumn(name) && meaningOf(name)?.reach !== "above");
  const isUnderItem = previous && isItem(previous) && !(isRecord && blocks[index]?.isApart);
  if (owner ? owner.role !== "note" && !owner.value : isUnderItem) return false;
  const meanings = names.map(meaningOf);
  const hasSection = meanings.slice(1).some((meaning) => meaning?.reach === "anywhere");
  if (tableKind(rows) !== "other" && !hasSection) return false;
  if (!isPairHeader(rows[0] as Row) && meanings.filter(Boolean).length < 2) return false;
  if (hasSection || meanings.some((meaning) => meaning?.role === "id")) return true;
  const isMetadata =
    meanings.every((meaning) => meaning?.role === "note") ||
    meanings.some((meaning) => meaning?.role === "note" && meaning.reach === "apart");
  return isMetadata && (isAboveSteps(index, blocks, source) || (isRecord && !previous?.text.endsWith(":")));
}

/** The blocks of a document, with each table of fields and values replaced by what it stands for. */
export function withCardsRead(blocks: Block[], source: Source): Block[] {
  return blocks.flatMap((block, index): Block[] => {
    const { rows = [] } = block;
    const [header] = rows;
    if (!header || rows.some(({ cells }) => cells.length > 2) || header.cells.length !== 2) return [block];
    if (!isCard(rows, index, blocks, source)) return [block];
    const hasCaption = !meaningOf(nameIn(header.cells[0] ?? ""));
    const fields: Field[] = [];
    for (const { line, cells } of rows.slice(hasCaption ? 1 : 0)) {
      const [name = "", value = ""] = cells;
      const above = fields.at(-1);
      if (!name && above) above.value += `\n${value}`;
      else fields.push({ line, name: nameIn(name), value });
    }
    const caption: Block[] = hasCaption
      ? [{ kind: "comment", line: header.line, indent: 0, text: rowText(header) }]
      : [];
    const around = blocks.map(({ text, rows = [] }) => [text, ...rows.map(rowText)].join("\n")).join("\n");
    return [...caption, ...blocksOfFields(fields, source, around)];
  });
}
