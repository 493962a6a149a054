import type { Explorer } from "./explore-map";
import { fitOfLabel } from "./fit-of-label";
import { isOfSubrecord } from "./is-of-subrecord";
import type { Block, Span } from "./map-page";

/** What is known of a thing: where it has its `name`, its row or card, and the `label` that the line gives a value. */
type Owner = { name?: Span; item?: Block; label?: string };

/** Whether a value near a thing may be that of another: of a subtask, or of the next person on the page. */
export function isOfAnother(page: Explorer, value: Span, { name, item, label }: Owner): boolean {
  const NESTED = /\b(sub-?(task|item|issue)s?|sub(?!-)|child(ren)?|nested|repl(y|ies))\b/i;
  const fitOf = fitOfLabel(label ?? "", page.topics);
  const isLabel = (words: string) => label !== undefined && (fitOf(words) ?? 2) < 2;
  const holdsName = (span: Span) => name !== undefined && page.isWithin(name, [span]);

  const isOtherRecord = (block: Block) => {
    if (block === item || holdsName(block)) return false;
    if ((!item || page.isWithin(block, [item])) && NESTED.test(block.marks)) return true;
    if (!block.item) return false;
    const isRow = page.childrenOf(block).some((cell) => cell.name && !cell.kinds.includes("entry"));
    const isLikeOwn = block.tag === item?.tag && block.marks !== "" && block.marks === item.marks;
    if (!isRow && !isLikeOwn && !/^(li|article)$/.test(block.tag)) return false;
    if (block.tag === "article" && !block.item.isSure) return false;
    const lead = page.text.slice(block.from, value.from).replace(/\b((un)?ticked|by|to|on|at|in|for|from)\b/g, "");
    const isPair = label ? isLabel(lead) : /^[^:\n]+:\s*$/.test(lead);
    return /\p{L}/u.test(lead) && !isPair;
  };
  if (page.around(value).some(isOtherRecord)) return true;
  const outers = page.around(value);
  const isLabelled = outers.some(
    (block) => !holdsName(block) && [block.marks, page.text.slice(block.from, value.from)].some(isLabel),
  );
  // A thing that the line takes for a place is named by its heading.
  const title = name ?? page.blocks.findLast(({ kinds, to }) => kinds.includes("heading") && to <= value.from);
  const card = item ?? outers.find((block) => block.item && title && page.isWithin(title, [block]));
  if (title && !isLabelled && isOfSubrecord(page, value, title, card)) return true;
  if (item) return false;

  // "Bob · role: Admin".
  const line = page.lineOf(value);
  const isTitled = name !== undefined && page.isIn(name, "heading");
  const [, first] = /^(\p{Lu}[^:\d]*?)(?:,| [·|•–—-]) /u.exec(page.text.slice(line.from, value.from)) ?? [];
  if (first && !isTitled && !holdsName(line) && !isLabel(first)) return true;
  if (!name || holdsName(line)) return false;

  // What follows a second name of the same make is that one's.
  const around = page.around(name);
  const own = around.find(({ kinds }) => kinds.includes("heading")) ?? around[0];
  const isPeer = (block: Block) =>
    block.tag === own?.tag &&
    block.to > block.from &&
    (isTitled || (block.marks === own.marks && /^\p{Lu}[^:\n]*$/u.test(page.textOf(block)))) &&
    !isLabel(page.textOf(block));
  const last = page.blocks.findLast((block) => block.to <= value.from && (block === own || isPeer(block)));
  return last !== undefined && last !== own;
}
