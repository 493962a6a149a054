import type { Explorer } from "./explore-map";
import { isPluralName } from "./is-plural-name";
import type { Block, Span } from "./map-page";
import { rootsOfWords } from "./roots-of-words";

/**
 * Whether a part of a page that has no list shows where one would be: by its frame, its last item, a note, the means
 * to fill or search it, or just its title. Other words may be those of a page that has broken. `said` are the line's.
 */
export function showsEmptyList(page: Explorer, scope: Span[], said: string): boolean {
  const NOTE =
    /\b(no|none|nothing|nobody|empty|yet|0|all (done|clear|caught up))\b|(n['’]t|not) (have|find|found|match)/i;
  const WAY_OUT = /\b(retry|again|reload|refresh|back|home)\b/i;
  const content = page.lines.filter(
    (line) => page.isWithin(line, scope) && !page.isIn(line, "navigation", "header", "footer", "sidebar"),
  );
  const isFrame = (block: Block) =>
    page.isWithin(block, scope) && block.kinds.some((kind) => kind === "emptied" || kind === "entry");
  const isSign = (line: Span) =>
    NOTE.test(page.textOf(line)) ||
    page.around(line).some(({ item }) => item) ||
    (page.isIn(line, "control") && !WAY_OUT.test(page.textOf(line)));
  // An error page has a title too. A list's names a sort of things, or is known from the line, the address or a menu.
  const headings = page.lines.filter((line) => page.isIn(line, "heading"));
  const last = headings.findLast((line) => content.includes(line)) ?? headings.at(-1);
  const title = last ? page.textOf(last) : "";
  const menu = page.lines.filter((line) => page.isIn(line, "navigation")).map(page.textOf);
  const known = rootsOfWords(`my your list ${said} ${menu} ${page.topics.replaceAll(title, "")}`);
  const isKnown = title !== "" && rootsOfWords(title).every((word) => known.includes(word));
  const isOnlyTitled =
    (isKnown || isPluralName(title) || /\blist$/i.test(title)) &&
    content.every((line) => page.isIn(line, "heading", "notice"));
  return page.blocks.some(isFrame) || content.some(isSign) || isOnlyTitled;
}
