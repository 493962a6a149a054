// Where an element stands, and what a line could call it.

import { KINDS, type Kind } from "../../../model/element-kinds";
import { hasLetter } from "../../../model/name-key";
import type { Purpose, Query } from "../../../model/query";
import { childrenOf, closest, everythingIn, holds, lineage, ownText, parentOf, select, textOf } from "../dom";
import { elementOf } from "../match";
import { allNamesOf, markupCalls } from "../names";
import { recordAround, regionUnder } from "../regions";
import { search } from "../search";
import { anchorsOf } from "../shown-names";

export const LONGEST_NAME = 60;
const LANDMARKS: Kind[] = ["dialog", "menu", "navigation", "header", "footer", "sidebar", "toolbar"];

export const wholePage = (): Element[] => [document.documentElement];
export const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();

const isName = (text: string): boolean => text !== "" && text.length <= LONGEST_NAME;

/** "Close" says more than "×". */
export function plainestFirst(names: string[]): string[] {
  return [...new Set(names.map(tidy))].filter(isName).sort((a, b) => Number(hasLetter(b)) - Number(hasLetter(a)));
}

/** An element's text up to the first control or block in it. */
export const firstLineOf = (element: Element): string => textOf(element).split("\n")[0] ?? "";

/** The first words that a part of the page shows, other than those of its buttons. */
export function firstWordsIn(part: Element): Element | undefined {
  return everythingIn([part]).find(
    (one) => hasLetter(ownText(one)) && !closest(one, KINDS.button.css) && isName(firstLineOf(one)),
  );
}

function asRecord(element: Element): Query[] {
  const parent = parentOf(element);
  const record = parent && !closest(parent, `${KINDS.navigation.css}, ${KINDS.menu.css}`) && recordAround(parent);
  const title = record && firstWordsIn(record);
  if (!record || !title || holds(element, title)) return [];
  const kind = (["row", "item", "card"] as const).find((kind) => record.matches(KINDS[kind].css));
  return kind || markupCalls(record, ["card", "tile"])
    ? [{ kind: kind ?? "card", name: firstLineOf(title), quoted: true }]
    : [];
}

function asPlace(outer: Element): Query[] {
  const kind = LANDMARKS.find((kind) => outer.matches(KINDS[kind].css));
  if (kind) return [{ kind }];
  if (!outer.matches(`${KINDS.section.css}, ${KINDS.form.css}`)) return [];
  const caption = childrenOf(outer).find((child) => child.matches("legend, summary"));
  const name = tidy((caption ? textOf(caption) : outer.getAttribute("aria-label")) ?? "");
  return isName(name) ? [{ kind: outer.matches(KINDS.form.css) ? "form" : "section", name, quoted: true }] : [];
}

function underHeading(element: Element): Query[] {
  const isAbove = (heading: Element): boolean =>
    (element.compareDocumentPosition(heading) & Node.DOCUMENT_POSITION_PRECEDING) > 0 && isName(textOf(heading));
  const heading = select(wholePage(), KINDS.heading.css)
    .filter(isAbove)
    .findLast((heading) => regionUnder(heading).elements.some((part) => holds(part, element)));
  return heading ? [{ kind: "section", name: tidy(textOf(heading)), quoted: true }] : [];
}

/** Most telling first. */
export function scopesAround(element: Element): Query[] {
  return [...asRecord(element), ...lineage(element).slice(1).flatMap(asPlace), ...underHeading(element)];
}

/** The fewest words that find just this element. */
export function queryFor(element: Element, purpose: Purpose): Query | undefined {
  const findsIt = (query: Query): boolean => {
    const { matches, depth } = search(query, purpose);
    const [only, other] = matches.map(elementOf);
    return depth === 0 && !!only && !other && (holds(only, element) || holds(element, only));
  };
  const names = plainestFirst([firstLineOf(element), ...allNamesOf(element)]);
  return [undefined, ...scopesAround(element)]
    .flatMap((within) => names.map((name): Query => ({ name, quoted: true, within })))
    .find(findsIt);
}

/** The part of the page that a query is confined to. Undefined where that part is not to be found. */
export function confinesOf({ within, near }: Query): Element[] | undefined {
  const found = within && search(within, "scope");
  if (found && (found.depth > 0 || found.matches.length !== 1)) return;
  const roots = found?.matches[0]?.elements ?? wholePage();
  if (!near) return roots;
  return anchorsOf(near.of, roots).flatMap((anchor) => recordAround(anchor) ?? []);
}
