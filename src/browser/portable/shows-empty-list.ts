import type { Explorer } from "./explore-map";
import type { Block, Span } from "./map-page";

/**
 * Whether a part of a page that has no list shows where one would be: by its frame, its last item, a note, the means
 * to fill or search it, or just its title. Other words may be those of a page that has broken.
 */
export function showsEmptyList(page: Explorer, scope: Span[]): boolean {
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
  const isOnlyTitled =
    page.blocks.some(({ kinds }) => kinds.includes("heading")) &&
    content.every((line) => page.isIn(line, "heading", "notice"));
  return page.blocks.some(isFrame) || content.some(isSign) || isOnlyTitled;
}
