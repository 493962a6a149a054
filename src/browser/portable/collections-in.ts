import type { DrawnText } from "./index-drawn-text";
import { type Repeat, repeatsIn } from "./repeats-in";

export type Candidate = Repeat & {
  /** Its members have several parts each. */
  isRich: boolean;
  /** Its members are only frames for other collections, as a page's sections or a grid's rows are. */
  isLayout: boolean;
  /** It is a part of an item of another, as a card's tags are. */
  isNested: boolean;
  /** For a lone block: it has a title, a picture or a frame, as a card has. */
  isCardLike: boolean;
};

/** Runs in the page. Everything under some elements that may be a collection, outermost first. */
export function collectionsIn(roots: Element[], drawn: DrawnText): Candidate[] {
  const lengthOf = (elements: Element[]) => elements.reduce((sum, one) => sum + drawn.sizeOf(one), 0);
  const isLabelled = (block: Element) => drawn.sizeOf(block) === 2 && drawn.piecesIn(block)[0]?.text.endsWith(":");
  const isCardLike = (block: Element): boolean => {
    const isPage = block.matches("body, main, form, header, footer, nav") || block.querySelector("h1, main");
    if (isPage || drawn.sizeOf(block) < 2) return false;
    const { borderTopWidth, borderBottomWidth, boxShadow } = getComputedStyle(block);
    const isFramed = parseFloat(borderTopWidth) + parseFloat(borderBottomWidth) > 0 || boxShadow !== "none";
    const isTitled = block.querySelector("h2, h3, h4, h5, h6, img") && drawn.sizeOf(block) <= 20;
    return isFramed || Boolean(isTitled) || block.matches("article, li, [draggable=true]");
  };

  const CARD = "[draggable=true], [class*=draggable i], [class~=card i]";
  /** A board may be drawn as a table, whose cells hold only cards. */
  const isLane = (row: Element): boolean => {
    const cards = [...row.querySelectorAll(`td :is(${CARD}):not(td :is(${CARD}) *)`)];
    return cards.length > 0 && cards.every((card) => drawn.sizeOf(card) > 1) && lengthOf(cards) === drawn.sizeOf(row);
  };

  const visit = (holder: Element, children: Element[]): Candidate[] => {
    const inner = new Map(children.map((child) => [child, inside(child)]));
    const own = repeatsIn(holder, children, drawn).map((repeat): Candidate => {
      const { form, members } = repeat;
      const isFrame = (member: Element) => {
        const held = (inner.get(member) ?? []).filter((one) => !one.isNested && !one.isLayout);
        const real = held.filter((one) => (one.form === "lone" ? form === "lone" && one.isCardLike : one.isRich));
        const lists = held.filter((one) => one.form === "list" || one.form === "rows");
        const beside = (some: Candidate[]) => drawn.sizeOf(member) - lengthOf(some.flatMap((one) => one.members));
        if (form === "lone") {
          const isFilledBy = (one: Candidate) => one.form === "blocks" && beside([one]) <= 1;
          const isWhole = (item: Element) => drawn.sizeOf(item) > 2 || isCardLike(item);
          const isBulk = (one: Candidate) =>
            one.form !== "blocks" || one.members.length > 2 || one.members.every(isWhole) || isFilledBy(one);
          const isWrapper = !isCardLike(member) && held.some(isFilledBy);
          return real.some(isBulk) || isWrapper || (lists.length > 0 && beside(lists) <= 1);
        }
        // Whoever points at a holder means its children, unless they have nothing of their own.
        const limit = roots.includes(holder) ? 0 : 2;
        const isMany = real.some((one) => one.form !== "blocks" || one.members.length > 2 || beside([one]) <= 1);
        const isPage = members.length <= 3 && limit > 0 && isMany && beside(real) < drawn.sizeOf(member) * 0.4;
        const isGrid = real.length > 0 && real.every((one) => one.members.every((item) => drawn.sizeOf(item) > 2));
        return (
          isPage || ((isMany || isGrid) && beside(real) <= limit) || (lists.length > 0 && beside(lists) <= limit / 2)
        );
      };
      const frames = members.filter(form === "rows" ? isLane : isFrame);
      return {
        ...repeat,
        isRich: form === "rows" || (lengthOf(members) > members.length * 1.5 && !members.every(isLabelled)),
        isLayout: frames.length > 0 && frames.length >= members.length / 3,
        isNested: false,
        isCardLike: form === "lone" && isCardLike(members[0] as Element),
      };
    });
    const whole = own.filter((one) => !one.isLayout && (one.form !== "lone" || one.isCardLike));
    const taken = new Set(whole.flatMap(({ members }) => members));
    const isTable = whole.some(({ form, members }) => form === "rows" && !inner.has(members[0] as Element));
    for (const [child, found] of inner) if (taken.has(child) || isTable) for (const one of found) one.isNested = true;
    // Nobody means the tags of one card among many without saying which card.
    const isLong = (child: Element) => taken.has(child) && taken.size > 50;
    return [...own, ...[...inner].flatMap(([child, found]) => (isLong(child) ? [] : found))];
  };
  const inside = (element: Element): Candidate[] => {
    const isEmptyList = element.matches("ul, ol, table, [role=list]");
    const isWorthIt = drawn.sizeOf(element) > 0 || isEmptyList || element.querySelector("ul, ol, table, img");
    const isDataRow = element.matches("tr") && !element.querySelector(`table, ul, ol, ${CARD}`);
    const isLeaf = element.childElementCount === 0 && !element.shadowRoot && element.localName !== "slot";
    return isEmptyList || (isWorthIt && !isDataRow && !isLeaf) ? visit(element, drawn.childrenOf(element)) : [];
  };

  // What lies under a heading comes as several elements, which may be the items themselves.
  const parent = roots[0] && drawn.parentOf(roots[0]);
  return roots.length > 1 && parent ? visit(parent, roots) : roots.flatMap(inside);
}
