// Rows, cards and sections: the parts of a page that an element or a title belongs to.

import { KINDS, type Kind, RECORD } from "../../model/element-kinds";
import { CONTROL } from "./controls";
import {
  boxOf,
  childrenOf,
  closest,
  everythingIn,
  holds,
  lineage,
  parentOf,
  select,
  shapeOf,
  textOf,
  view,
} from "./dom";
import { markupCalls } from "./names";

/** A region is usually one element; a column or the run of content under a heading is several. */
export type Region = { elements: Element[]; anchor?: Element };

export const SECTION = `${KINDS.section.css}, ${KINDS.dialog.css}, ${KINDS.form.css}, article, aside, main, nav, li, td`;

export const alone = (element: Element): Region => ({ elements: [element] });

export function isRepeated(element: Element): boolean {
  const outline = (node: Element): string => shapeOf(node) + childrenOf(node).slice(0, 2).map(shapeOf).join();
  const parent = parentOf(element);
  return !!parent && childrenOf(parent).some((peer) => peer !== element && outline(peer) === outline(element));
}

/** The row, item or card that an element belongs to. */
export function recordAround(anchor: Element, kind?: Kind): Element | undefined {
  const row = closest(anchor, KINDS.row.css);
  if (row && kind !== "card") return row;
  const holdsMore = (element: Element): boolean =>
    textOf(element) !== textOf(anchor) || select([element], CONTROL).some((control) => !holds(control, anchor));
  const around = lineage(anchor).filter((element) => !element.matches("body, html, main"));
  const isRecord = (element: Element): boolean =>
    element.matches(RECORD) || markupCalls(element, ["card", "tile"]) || (isRepeated(element) && holdsMore(element));
  return around.find(isRecord) ?? around.find((element) => markupCalls(element, ["row", "item"]) && holdsMore(element));
}

/** What a heading or a label heads: up to the next one of its rank. */
export function regionUnder(title: Element): Region {
  const heading = closest(title, KINDS.heading.css) ?? title;
  const levelOf = (element: Element): number =>
    Number(element.getAttribute("aria-level") ?? /^h(\d)$/.exec(element.localName)?.[1] ?? 2);
  const isPeer = (other: Element): boolean =>
    other !== heading &&
    (heading.matches(KINDS.heading.css)
      ? other.matches(KINDS.heading.css) && levelOf(other) <= levelOf(heading)
      : other.matches(KINDS.heading.css) ||
        (shapeOf(other) === shapeOf(heading) && !shapeOf(other).match(/^(div|span|p)\.$/)));
  const hasPeer = (element: Element): boolean =>
    everythingIn([element]).some((other) => isPeer(other) && view(other).seen);
  let node = heading;
  for (let parent = parentOf(node); parent && !node.matches(`${SECTION}, body`); parent = parentOf(node)) {
    const siblings = childrenOf(parent).filter(
      (sibling) => sibling.checkVisibility() || getComputedStyle(sibling).display === "contents",
    );
    const after = siblings.slice(siblings.indexOf(node) + 1);
    // A neighbour starts with its own heading; a card further down may hold one without ending the region.
    const end = after.findIndex((sibling) => isPeer(sibling) || (hasPeer(sibling) && !sibling.matches(KINDS.list.css)));
    const range = end < 0 ? after : after.slice(0, end);
    if (range.some((sibling) => boxOf(sibling).top >= boxOf(heading).bottom - 2)) {
      const isWhole = end < 0 && !siblings.slice(0, siblings.indexOf(node)).some(textOf);
      return { elements: isWhole ? [parent] : range, anchor: heading };
    }
    if (
      siblings.some((sibling) => sibling !== node && hasPeer(sibling)) ||
      boxOf(node).height > boxOf(heading).height * 4
    )
      break;
    node = parent;
  }
  return { elements: [node], anchor: heading };
}
