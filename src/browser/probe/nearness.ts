// "The Edit button for Lamp", "the icon to the right of Billing".

import { FIELD, KINDS, RECORD } from "../../model/element-kinds";
import type { Query } from "../../model/query";
import { CONTROL } from "./controls";
import { boxOf, childrenOf, closest, everythingIn, holds, lineage, onSameLine, ownText, shapeOf, textOf } from "./dom";

export type Neighbour = { element: Element; anchor: Element; shared: Element };

/** Whether a candidate sits in a sibling card, which has a title of its own where the anchor's card has the anchor. */
function belongsElsewhere(candidate: Element, anchor: Element, shared: Element): boolean {
  const below = (element: Element): Element[] => lineage(element).slice(0, lineage(element).indexOf(shared)).reverse();
  const [toAnchor, [branch]] = [below(anchor), below(candidate)];
  if (
    lineage(candidate).some(
      (element) =>
        element.matches(RECORD) && !holds(element, anchor) && !lineage(shared).some((outer) => outer.matches(RECORD)),
    )
  )
    return true;
  if (!branch || toAnchor.length === 0) return false;
  if (toAnchor.length === 1) {
    // A flat run of titles and buttons: a button goes with the nearest title before it.
    const siblings = childrenOf(shared);
    const isTitle = (element: Element): boolean =>
      shapeOf(element) === shapeOf(anchor) && !holds(element, candidate) && ownText(element) !== "";
    return (
      !onSameLine(candidate, anchor) &&
      (siblings.slice(0, siblings.indexOf(branch)).findLast(isTitle) ?? anchor) !== anchor &&
      anchor.matches("h1, h2, h3, h4, h5, h6, [class]")
    );
  }
  const twins = toAnchor
    .slice(1)
    .reduce(
      (level, step) => level.flatMap(childrenOf).filter((child) => shapeOf(child) === shapeOf(step)),
      shapeOf(branch) === shapeOf(toAnchor[0] as Element) ? [branch] : [],
    );
  return twins.some((twin) => !holds(twin, candidate) && everythingIn([twin]).some(ownText));
}

function gap(a: Element, b: Element): number {
  const [one, other] = [boxOf(a), boxOf(b)];
  return Math.hypot(
    Math.max(0, one.left - other.right, other.left - one.right),
    Math.max(0, one.top - other.bottom, other.top - one.bottom),
  );
}

const LIES: Record<NonNullable<Query["near"]>["side"], (element: Element, anchor: Element) => boolean> = {
  for: () => true,
  left: (element, anchor) => onSameLine(element, anchor) && boxOf(element).left < boxOf(anchor).left,
  right: (element, anchor) => onSameLine(element, anchor) && boxOf(element).left > boxOf(anchor).left,
  above: (element, anchor) => boxOf(element).bottom <= boxOf(anchor).top + 1,
  below: (element, anchor) => boxOf(element).top >= boxOf(anchor).bottom - 1,
};

/** A form that is laid out in rows gives the button for a field a row of its own. */
function inNextRow(candidates: Element[], anchor: Element): Neighbour[] {
  const row = closest(anchor, RECORD);
  const [next, shared] = [row?.nextElementSibling, row?.parentElement];
  if (!row || !next || !shared || !row.querySelector(FIELD) || next.querySelector(FIELD)) return [];
  if (everythingIn([next]).some((one) => ownText(one) && !closest(one, CONTROL))) return [];
  const buttons = candidates.filter((one) => holds(next, one) && one.matches(KINDS.submitButton.css));
  return buttons.map((element) => ({ element, anchor, shared }));
}

/** The candidates that go with an anchor. The search widens from it, but never out of its row or card. */
export function neighbours(candidates: Element[], anchor: Element, side: keyof typeof LIES): Neighbour[] {
  // A link to the orders does not make a list that of the orders.
  const leadsAway = closest(anchor, "nav a[href]:not([aria-current], .active, .active > *)");
  if (leadsAway && candidates.every((one) => one.matches(`${KINDS.list.css}, ${KINDS.table.css}`))) return [];
  const around = new Map(
    candidates.filter((element) => LIES[side](element, anchor)).map((element) => [element, new Set(lineage(element))]),
  );
  // The cells of a row may be alike, and are still no cards.
  const isByPosition = (shared: Element): boolean =>
    /above|below/.test(side) || (side !== "for" && shared.matches("tr"));
  for (const shared of lineage(anchor)) {
    let found = [...around]
      .filter(
        ([element, outers]) =>
          outers.has(shared) && (isByPosition(shared) || !belongsElsewhere(element, anchor, shared)),
      )
      .map(([element]) => element);
    if (side !== "for") found = found.sort((a, b) => gap(a, anchor) - gap(b, anchor)).slice(0, 1);
    const inLine = found.filter((element) => onSameLine(element, anchor));
    if (found.length) return (inLine.length ? inLine : found).map((element) => ({ element, anchor, shared }));
    // A tab or a menu's entry is an item too, and what lies to its side is outside it.
    const isEntry = /left|right/.test(side) && shared.matches("li") && textOf(shared) === textOf(anchor);
    if (!isEntry && shared.matches(`${RECORD}, main, form, dialog, [role=dialog]`)) break;
  }
  return side === "for" || side === "below" ? inNextRow(candidates, anchor) : [];
}
