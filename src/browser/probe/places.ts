// The rows, cards and sections around an element, each in words that find it again: by its title, or by its position.

import { KINDS, type Kind, RECORD } from "../../model/element-kinds";
import { hasLetter } from "../../model/name-key";
import { describeOrdinal } from "../../model/ordinal";
import type { Naming, Query } from "../../model/query";
import { CONTROL } from "./controls";
import {
  childrenOf,
  closest,
  everythingIn,
  holds,
  lineage,
  ownText,
  parentOf,
  select,
  shapeOf,
  textOf,
  view,
} from "./dom";
import { bestOf, hasFigure, isChecked, isSaid } from "./lasting-names";
import { elementOf } from "./match";
import { COUNT, markupCalls } from "./names";
import { isRepeated } from "./regions";
import { search } from "./search";
import { pathTo, selectorsOf } from "./selectors";

const CONTROLS: Kind[] = ["checkbox", "radio", "switch", "dropdown", "field", "tab", "option", "link", "button"];
const CONTENT: Kind[] = ["columnHeader", "heading", "image", "cell", "row", "item", "card", "table", "list"];
const LANDMARKS: Kind[] = ["dialog", "menu", "navigation", "header", "footer", "sidebar", "toolbar", "main"];

type Where = Pick<Query, "within">;
export type Place = { where: Where; region: Element; isRecord: boolean };

export function kindOf(element: Element): Kind | undefined {
  const kinds: Kind[] = [...CONTROLS, ...CONTENT, ...LANDMARKS, "form", "tooltip", "toast", "section"];
  return kinds.find((kind) => element.matches(kind === "tab" ? "[role=tab]" : KINDS[kind].css));
}

/** The elements with words of their own, buttons aside. */
export function textsIn(region: Element): Element[] {
  const speaks = (element: Element): boolean => ownText(element) !== "" && !closest(element, KINDS.button.css);
  return everythingIn([region]).filter(speaks).slice(0, 12).filter(textOf);
}

/** An element's text, less that of any controls beside its own words. */
export function wordsIn(element: Element): string {
  return ownText(element) && select(childrenOf(element), CONTROL).length > 0 ? ownText(element) : textOf(element);
}

/** It and the blocks beside it that were made from one template. A shared layout class is not enough. */
export function peersOf(element: Element): Element[] {
  const isAlike = (other: Element): boolean => {
    if (other.localName !== element.localName || element.matches(RECORD)) return other.localName === element.localName;
    const shared = [...other.classList].filter((name) => element.classList.contains(name)).length;
    const fewest = Math.min(other.classList.length, element.classList.length);
    const start = (one: Element): string => one.firstElementChild?.localName ?? "";
    return shapeOf(other) === shapeOf(element) && shared >= fewest * 0.7 && start(other) === start(element);
  };
  return childrenOf(parentOf(element) ?? element).filter((other) => isAlike(other) && other.checkVisibility());
}

export const isOneOfMany = (element: Element): boolean => isRepeated(element) && peersOf(element).length > 1;

/** A row, an item or a card. */
export function isRecord(element: Element): boolean {
  if (element.matches(RECORD)) return true;
  if (element.matches(`html, body, ${KINDS.cell.css}`) || KINDS[kindOf(element) ?? "text"].holds) return false;
  const isWhole = (): boolean => textsIn(element).length + select(childrenOf(element), CONTROL).length > 1;
  return (isOneOfMany(element) || markupCalls(element, ["card", "tile"])) && isWhole();
}

export function headingIn(region: Element): Element | undefined {
  return select([region], `${KINDS.heading.css}, legend, caption`).find((one) => view(one).seen);
}

/** The text that a record is known by. */
export function titleOf(record: Element): Element | undefined {
  return headingIn(record) ?? textsIn(record).find((one) => hasLetter(textOf(one)));
}

export function titlesOf(region: Element): string[] {
  const heading = headingIn(region);
  const between = heading ? lineage(heading).slice(0, lineage(heading).indexOf(region)) : [];
  // The title of the first card in it is not its own.
  const isOwn =
    heading &&
    !between.some((one) => isRecord(one) && (one.matches(RECORD) || peersOf(one).filter(headingIn).length > 1));
  return [region.getAttribute("aria-label") ?? "", isOwn ? textOf(heading).replace(COUNT, "") : ""].filter(Boolean);
}

/** The query with the element's position among those that it finds. */
export function numbered(query: Query, element: Element, naming: Naming): Query[] {
  const all = search(query, query.css ? "presence" : "count").matches.map(elementOf);
  const siblings = all.filter((one) => parentOf(one) === parentOf(element));
  const ordinals = [siblings.length > 1 ? siblings : all, all].map((peers) => {
    // What a test adds to a list comes last, however many earlier runs have added.
    const isFromEnd = naming.position ? naming.position === "end" : peers.length > 1 && isRecord(element);
    return isFromEnd && peers.at(-1) === element ? -1 : peers.indexOf(element) + 1;
  });
  return [...new Set(ordinals)].filter(Boolean).map((ordinal) => ({
    ...query,
    ordinal,
    called: query.called?.replace(/^the/, `the ${describeOrdinal(ordinal)}`),
  }));
}

export function* byPosition(record: Element, places: Place[], naming: Naming): Generator<Query> {
  const kind = kindOf(record) ?? "card";
  const holder = parentOf(record) ?? record;
  const peers = peersOf(record);
  // A panel that only looks like a card has no position.
  if (peers.length < 2 && !record.matches(RECORD) && !naming.position) return;
  const isShared = ({ css }: { css: string }): boolean => peers.every((peer) => peer.matches(css));
  const classes = selectorsOf(record, false).filter(({ css }) => /^\w+\./.test(css));
  const makes = [{ kind }, ...classes.filter(isShared).map(({ css }) => ({ css, called: "the item" }))];
  for (const where of [...places.map(({ where }) => where), {}])
    for (const make of makes)
      for (const query of numbered({ ...make, ...where }, record, naming)) {
        // Counted together with those of another list, it would not be the first when it is the first.
        if (peers.length === 1 || [-1, peers.indexOf(record) + 1].includes(query.ordinal ?? 0)) yield query;
      }
  yield* numbered({ css: `${pathTo(holder)} > ${CSS.escape(record.localName)}`, called: "the item" }, record, naming);
}

/** Those that a record may go by. There are none where only its position can say which one is meant. */
function namesOfRecord(record: Element, inner: Element, naming: Naming): string[] {
  const title = titleOf(record);
  const isRead = naming.purpose === "read" && inner !== record;
  if (
    title &&
    (isChecked(wordsIn(title), naming) ||
      (isRead && (holds(inner, title) || (title !== record && holds(title, inner)))))
  )
    return [];
  // A figure after the first text is a quantity or a price.
  const others = textsIn(record).filter(
    (one, index) => index === 0 || !(hasFigure(textOf(one)) || one.matches(CONTROL)),
  );
  const names = [...(title ? [title] : []), ...others].filter((one) => inner === record || !holds(inner, one));
  // A status or a tag may be another record's next time, so the title comes first even if it holds a figure.
  const ordered = [names.filter((one) => one === title), names.filter((one) => one !== title)]
    .flatMap((some) => bestOf(some.map(wordsIn), naming))
    .filter((name) => !isChecked(name, naming));
  // In "the first order of Ann", Ann's card is named and the order is not.
  const holdsOne = lineage(inner).some((one) => one !== record && holds(record, one) && one.matches(RECORD));
  return naming.position ? ordered.filter((name) => holdsOne && isSaid(name, naming)) : ordered;
}

/** Ways to say a region, best first. `places` are those around it, and `inner` is what is being looked for in it. */
export function* asRegion(region: Element, inner: Element, places: Place[], naming: Naming): Generator<Query> {
  const kind = kindOf(region);
  const placed = (queries: Query[]): Query[] =>
    queries.flatMap((query) => [query, ...places.map(({ where }) => ({ ...query, ...where }))]);
  const named = (kind: Kind, names: string[]): Query[] => names.map((name) => ({ kind, name, quoted: true }));
  if (isRecord(region)) {
    const names = namesOfRecord(region, inner, naming);
    yield* placed(named(kind && KINDS[kind].holds ? kind : "card", names));
    yield* placed(named("section", kind ? [] : titlesOf(region).filter((title) => names.includes(title))));
    yield* byPosition(region, places, naming);
    return;
  }
  // An open list is often drawn outside the dialog whose field shows the same words.
  if (region.matches("[role=listbox]")) yield { css: "[role=listbox]", called: "the open list" };
  if (kind && !KINDS[kind].holds) return;
  const titled = named(kind ?? "section", bestOf(titlesOf(region), naming));
  const bare = kind && kind !== "section" ? [{ kind }] : [];
  const all = kind && LANDMARKS.includes(kind) ? [...bare, ...titled] : [...titled, ...bare];
  // Inside a record, words that fit only one region today may fit each record's tomorrow.
  const record = places.find(({ isRecord }) => isRecord);
  yield* record && naming.position ? all.map((query) => ({ ...query, ...record.where })) : placed(all);
}

/** The part of a region that a query leads to, if what is looked for is in that part. */
function reachedBy(query: Query, region: Element, inner: Element): Element | undefined {
  const { matches, depth } = search(query, "scope");
  const parts = matches.length === 1 && depth === 0 ? matches[0]?.elements : [];
  return parts?.find((one) => holds(region, one) && holds(one, inner));
}

/** Innermost first. */
export function placesAround(element: Element, naming: Naming): Place[] {
  const places: Place[] = [];
  for (const outer of lineage(element).slice(1).reverse()) {
    if (outer.matches("html, body")) continue;
    for (const within of asRegion(outer, element, places.slice(0, 3), naming)) {
      const region = reachedBy(within, outer, element);
      if (!region) continue;
      const isNew = !places.some(({ where }) => where.within?.name && where.within.name === within.name);
      if (isNew || isRecord(outer)) places.unshift({ where: { within }, region, isRecord: isRecord(outer) });
      break;
    }
  }
  return places;
}
