import type { Explorer } from "./explore-map";
import { groupedBy } from "./grouped-by";
import type { Block, Span } from "./map-page";

export type Listing = {
  /** The items of each list that may be "the list", in the order that they are seen in. */
  lists: Block[][];
  /** An item and all of its make. */
  peersOf(item?: Block): Block[];
  isListed(span: Span): boolean;
  /** It is in no message, and at no edge of the page. */
  isContent(span: Span): boolean;
  /** It is not plainly something else, such as a message or what was searched for. */
  mayBeListed(span: Span): boolean;
};

/** What a part of a page lists. Its menus, filters and messages are no list, unless that part is no more than they. */
export function listingOf(page: Explorer, scope: Span[]): Listing {
  const isInInner = (span: Span, kinds: RegExp) =>
    page
      .around(span)
      .some(
        (block) =>
          block.kinds.some((kind) => kinds.test(kind)) && !scope.some((outer) => page.isWithin(outer, [block])),
      );
  const isMessage = (span: Span) =>
    isInInner(span, /^(notice|breadcrumb|option)$/) ||
    (isInInner(span, /^error$/) && page.around(span).some(({ tag, kinds }) => tag === "ul" && kinds.includes("error")));
  const isAtEdge = (span: Span) => isInInner(span, /^(navigation|header|footer|sidebar|aside|menu)$/);
  const inOrder = (items: Block[]) =>
    items.toSorted(({ box: a }, { box: b }) =>
      a.bottom <= b.top + 2 ? -1 : b.bottom <= a.top + 2 ? 1 : a.left - b.left,
    );
  const items = page.blocks.filter((block) => block.item && block.to > block.from && page.isWithin(block, scope));
  const groups = groupedBy(items, ({ item }) => item?.group);
  const isContent = (span: Span) => !isMessage(span) && !isAtEdge(span);
  const content = items.filter((block) => block.item?.isSure && isContent(block));
  const outer = content.filter((block) => !block.item?.isNested);
  const rich = outer.filter(({ item }) => item?.isRich);
  const main = [rich, outer, content].find(({ length }) => length > 0) ?? [];

  const isInItem = (span: Span) => page.around(span).some(({ item }) => item);
  // One result has no neighbours of its make, so it is told by a line of its own.
  const isAlone = (span: Span) =>
    !/\p{L}/u.test(page.text.slice(page.lineOf(span).from, span.from)) &&
    !page.around(span).some(({ tag }) => tag === "h1");
  const isTyped = (span: Span) => page.isIn(span, "entry") && !page.isWithin(span, rich);
  const mayBeListed = (span: Span) =>
    !isMessage(span) &&
    (isTyped(span)
      ? page.around(span).some(({ tag }) => tag === "li")
      : page.isWithin(span, content) || (isAtEdge(span) ? rich.length === 0 : isInItem(span) || isAlone(span)));
  return {
    lists: [...groupedBy(main, ({ item }) => item?.group).values()].map(inOrder),
    peersOf: (item) => (item?.item ? inOrder(groups.get(item.item.group) ?? []) : []),
    isContent,
    mayBeListed,
    isListed(span) {
      if (!mayBeListed(span)) return false;
      if (page.isWithin(span, content)) return true;
      const item = page.around(span).find((block) => block.item?.isRich);
      if (isAtEdge(span))
        return (
          content.length === 0 && page.around(span).some((block) => block.item?.isSure) && !page.isIn(span, "header")
        );
      const [own] = page.around(span);
      const isBlock =
        own !== undefined && !/\p{L}/u.test(page.text.slice(own.from, span.from) + page.text.slice(span.to, own.to));
      if (!isInItem(span) && page.isIn(span, "button", "label")) return false;
      // Beside a list, only an item of its make is listed too.
      if (content.some((block) => item && block.item?.group === item.item?.group)) return true;
      const isBeside =
        outer.some((block) => !item || !page.isWithin(block, [item])) ||
        (!item &&
          page.blocks.some(
            (block) => block.kinds.includes("emptied") && page.isWithin(block, scope) && !isAtEdge(block),
          ));
      return !isBeside && (isInItem(span) || isBlock);
    },
  };
}
