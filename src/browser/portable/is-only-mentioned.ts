import type { Explorer } from "./explore-map";
import type { SaidTerm } from "./find-term";
import { isUnsaved } from "./is-unsaved";
import type { Block, Span } from "./map-page";
import { rootsOfWords } from "./roots-of-words";
import { standsAlone } from "./stands-alone";

/** Whether a name that is in a list may yet be that of none of its items. `details` are what the line says of it. */
export function isOnlyMentioned(page: Explorer, name: Span, scope: Span[], details: SaidTerm[], said: string): boolean {
  const around = page.around(name);
  const inner = around.filter((block) => !scope.some((outer) => page.isWithin(outer, [block])));
  const item = around.find((block) => block.item?.isSure);
  if (inner.some(({ kinds }) => kinds.includes("dialog"))) return true;
  if (page.isIn(name, "entry") && (!item?.item?.isRich || isUnsaved(page, name))) return true;

  // A task that is ticked off is still in its list.
  const isDone = details.some(({ as }) => as === "done") || (item && /(^|\t)ticked(\t|$)/.test(page.textOf(item)));
  if (page.isIn(name, "struck") && !isDone) return true;

  // "Copy of Rent", "Ann's assistant", "Rent was deleted".
  if (details.length === 0 && !standsAlone(page, name, { said, isName: true })) return true;

  const cell = inner.find((block) => block.name && page.blocks[block.parent]?.item && !block.kinds.includes("control"));
  if (!cell?.name) return false;
  const NAMING = /^(\w+ )?(name|title)$|^(subject|summary|description|item|product|user(name)?|e-?mail)$/i;
  const topics = rootsOfWords(page.topics);
  const isNaming = ({ name: header = "" }: Block) =>
    NAMING.test(header.trim()) || topics.includes(rootsOfWords(header).join());
  const earlier = page.childrenOf(page.blocks[cell.parent]).filter(({ to }) => to <= cell.from);
  const hasName = (other: Block) =>
    isNaming(other) || (/^\D*\p{L}\D*$/u.test(page.textOf(other)) && !page.isIn(other, "entry", "hint", "button"));
  if (isNaming(cell) || !earlier.some(hasName)) return false;
  // "Ann is listed with 5.00" may pick a row by any cell that is no tie to another record.
  return details.length === 0 || /\b(by|to|of|parent|owner|manager|assignee|reporter)$/i.test(cell.name.trim());
}
