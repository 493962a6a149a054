// From what a line said to the elements that fit it. All guessing about widgets and names is in this folder.

import { FIELD, isOneOf, KINDS, RECORD, TOGGLE } from "../../model/element-kinds";
import { nameKey } from "../../model/name-key";
import type { Purpose, Query } from "../../model/query";
import { allOfKind, byKind } from "./by-kind";
import { byExactName, byName, FLAWS_OF_KIND, isKind, optionsNamed } from "./by-name";
import { byTopic } from "./by-topic";
import { CONTROL, isPresent } from "./controls";
import { counters } from "./counters";
import { closest, everythingIn, holds, innermost, lineage, outermost, select, textOf } from "./dom";
import { labelledValues } from "./labelled-values";
import { suggestions } from "./layers";
import { likeliest } from "./likeliest";
import { handleOf, itemsOf, listingsOf } from "./listings";
import { ACTS_ON, best, elementOf, type Match, ranked } from "./match";
import { entriesTitled, namedRegions } from "./named-regions";
import { neighbours } from "./nearness";
import { pageParts } from "./page-parts";
import { recordAround, regionUnder } from "./regions";
import { anchorsOf, showing } from "./shown-names";
import { splitFieldsNamed } from "./split-fields";
import { filtersUnder } from "./tables";

/** `scopes` are the regions that led to the matches, outermost first. */
export type Result = { matches: Match[]; scopes: Scope[]; depth: number };
export type Scope = { match: Match; query: Query };

const isAction = (purpose: Purpose): boolean => purpose === "click" || purpose === "point" || purpose in ACTS_ON;

/** Whose value or text a name stands for: a field's, else the text beside that label, else a section's. */
function readable(query: Query, roots: Element[]): Match[] {
  const isPlain = !query.kind || isOneOf(query.kind, "text", "field", "cell");
  const named = byName(query, "state", roots).filter((match) =>
    isPlain ? elementOf(match).matches(`${FIELD}, output`) : isKind(elementOf(match), query),
  );
  if (named.length || !isPlain) return named;
  const [values] = [query.phrase, query.name]
    .map((name) => (name ? labelledValues(name, roots) : []))
    .filter(({ length }) => length > 0);
  if (values) return values.map(({ element, ...rest }) => ({ ...ranked(element, 2), ...rest }));
  // "The cart badge" may be a `.cart-badge`.
  const section = !query.kind ? query : query.kind === "text" && query.phrase ? { name: query.phrase } : undefined;
  return section ? namedRegions(section, roots).map((region) => ranked(region, 3)) : [];
}

/** A title over a row of boxes names them all, not the first. A field of one piece with that name is still preferred. */
function withSplitFields(matches: Match[], query: Query, roots: Element[]): Match[] {
  const wholes = !query.kind || query.kind === "field" ? splitFieldsNamed(query, roots) : [];
  const isApart = (field: Element): boolean => field.matches(FIELD) && !wholes.some((whole) => holds(whole, field));
  return wholes.length === 0 || matches.map(elementOf).some(isApart) ? matches : wholes.map((whole) => ranked(whole));
}

/** "The Lamp checkbox" is the one in Lamp's row. */
function togglesInRowOf(name: string, roots: Element[]): Match[] {
  return showing(name, roots).flatMap((anchor) => {
    const shared = { elements: [recordAround(anchor) ?? anchor], anchor };
    return select(shared.elements, TOGGLE)
      .filter(isPresent)
      .map((toggle) => ({ ...ranked(toggle, 2), shared }));
  });
}

function regions(query: Query, purpose: Purpose, roots: Element[]): Match[] {
  const { kind } = query;
  // What lies under the title "Orders" can be searched as the Orders table, but does not prove that there is one.
  const mustBe = purpose === "presence" && kind && isOneOf(kind, "table", "list", "form") ? kind : undefined;
  const isListOfCards = (): boolean =>
    mustBe === "list" && listingsOf(query.name ?? "", roots).some(({ items }) => items.length > 1);
  const named = namedRegions(query, roots);
  // Nor does an entry's title prove that there is such a section.
  const mayBeEntry = named.length === 0 && kind === "section" && purpose === "scope" && query.quoted;
  return (mayBeEntry ? entriesTitled(query, roots) : named)
    .filter(({ elements }) => !mustBe || allOfKind(mustBe, elements).length > 0 || isListOfCards())
    .map((region) => ranked(region));
}

/** Only what is in an anchor's row can go with it, so the other rows of a long list need not be read. */
function namedBeside(anchors: Element[], query: Query, purpose: Purpose, roots: Element[]): Match[] {
  const rows = anchors.flatMap((anchor) => closest(anchor, RECORD) ?? []);
  const isInRows = rows.length === anchors.length && rows.every((row) => roots.some((root) => holds(root, row)));
  const named = isInRows && rows.length > 0 ? byName(query, purpose, outermost(rows)) : [];
  return named.length > 0 && !named.some(({ shownAs }) => shownAs) ? named : byName(query, purpose, roots);
}

/** A heading over just one list is its label. */
function asListUnder(match: Match): Match {
  const heading = elementOf(match);
  const under = heading.matches(KINDS.heading.css) ? regionUnder(heading).elements : [];
  const [only, other] = select(under, `${KINDS.dropdown.css}, ${TOGGLE}`).filter(isPresent);
  return only?.matches("select") && !other ? { ...match, elements: [only] } : match;
}

function candidates(query: Query, purpose: Purpose, roots: Element[], anchors: Element[]): Match[] {
  const { css, name, kind } = query;
  if (css) {
    const isPath = css.startsWith(":scope >");
    const all = isPath ? roots.flatMap((root) => [...root.querySelectorAll(css)]) : select(roots, css);
    return all.filter(isPresent).map((element) => ranked(element));
  }
  if (name === undefined) return byKind(query, purpose, roots);
  if (query.counted) return counters(query, roots);
  if (purpose === "pick") return optionsNamed(query, roots);
  const isRegion = kind ? KINDS[kind].holds : purpose === "scope";
  if (isRegion && !isAction(purpose)) return regions(query, purpose, roots);
  if (purpose === "read") return withSplitFields(readable(query, roots), query, roots);
  // 'The "Qty" cell' is the one under that header, if there is such a header.
  const cells =
    kind === "cell" && purpose === "click"
      ? labelledValues(name, roots).filter(({ element }) => element.matches(KINDS.cell.css))
      : [];
  if (cells.length) return cells.map(({ element }) => ranked(element));
  if (purpose === "presence" || purpose === "count") return byExactName(query, roots);

  // In "the first search result", "search" says which list is meant. It is not the link of that name.
  const isDescription = !query.quoted && /^\p{Ll}/u.test(name);
  if (isDescription && query.ordinal && isOneOf(kind, "row", "item", "card")) return [];
  const fitting = namedBeside(anchors, query, purpose, roots);
  const named = purpose === "fill" ? withSplitFields(fitting, query, roots) : fitting;
  if (purpose === "scope" && kind === "heading") return named.map((match) => ranked(regionUnder(elementOf(match))));
  if (named.length > 0) return purpose === "choose" ? named.map(asListUnder) : named;
  if (kind === "searchBox" && nameKey(name) === "search") return byKind(query, purpose, roots);
  if (purpose === "tick") return togglesInRowOf(name, roots);
  return isRegion ? regions(query, purpose, roots) : byTopic(query, roots);
}

function anchorsFor(of: Query, roots: Element[]): Element[] {
  const texts = of.name !== undefined && (!of.kind || isOneOf(of.kind, "text", "item")) ? anchorsOf(of, roots) : [];
  return texts.length
    ? texts
    : search(of, KINDS[of.kind ?? "text"].holds ? "scope" : "state", roots).matches.map(elementOf);
}

function near(matches: Match[], side: NonNullable<Query["near"]>["side"], anchors: Element[]): Match[] {
  const elements = matches.map(elementOf);
  const found = anchors.flatMap((anchor) =>
    neighbours(
      elements.filter((element) => element !== anchor),
      anchor,
      side,
    ),
  );
  // The name may also stand in a toast or a heading; the anchor that has the candidate closest is the one meant.
  const closestOnes = found.filter(
    ({ shared }) => !found.some((other) => other.shared !== shared && holds(shared, other.shared)),
  );
  return matches.flatMap((match) => {
    const neighbour = closestOnes.find(({ element }) => element === elementOf(match));
    return neighbour ? [{ ...match, shared: { elements: [neighbour.shared], anchor: neighbour.anchor } }] : [];
  });
}

/** Each table has a first row, and each list a first item. */
function nth(matches: Match[], { name, kind }: Query, ordinal: number, roots: Element[]): Match[] {
  const order = new Map(everythingIn(roots).map((element, index) => [element, index]));
  const peers = best(matches.map((match) => ({ ...match, rank: match.rank.slice(0, FLAWS_OF_KIND) })));
  peers.sort((a, b) => (order.get(elementOf(a)) ?? 0) - (order.get(elementOf(b)) ?? 0));
  const owner = !name && isOneOf(kind, "row", "item") ? `${KINDS.table.css}, ${KINDS.list.css}` : ":root";
  const groups = Map.groupBy(peers, (match) =>
    lineage(elementOf(match))
      .slice(1)
      .find((outer) => outer.matches(owner)),
  );
  return [...groups.values()].flatMap((group) => group.at(ordinal < 0 ? -1 : ordinal - 1) ?? []);
}

/** What the words may mean where nothing is called so. */
function unnamed(query: Query, purpose: Purpose, roots: Element[]): Element[] {
  const { name, kind, ordinal, quoted } = query;
  if (quoted || query.css) return [];
  if (kind === "option" && !name) return suggestions();
  const isCounted = ordinal && isOneOf(kind ?? "item", "row", "item", "card") && !/^\p{Lu}/u.test(name ?? "");
  return isCounted ? itemsOf(query, roots) : pageParts(query, purpose, roots);
}

/** A chip may be one control, with its × and its name in it. */
function symbolsIn(anchors: Element[], { name }: Query): Match[] {
  if (!name || /[\p{L}\d]/u.test(name)) return [];
  const parts = everythingIn(anchors.flatMap((anchor) => closest(anchor, CONTROL) ?? []));
  return innermost(parts.filter((part) => textOf(part) === name)).map((part) => ranked(part));
}

function searchIn(query: Query, purpose: Purpose, roots: Element[]): Match[] {
  const anchors = query.near ? anchorsFor(query.near.of, roots) : [];
  const named = candidates(query, purpose, roots, anchors);
  const all = named.length > 0 ? named : unnamed(query, purpose, roots).map((element) => ranked(element, 4));
  const chips = symbolsIn(anchors, query);
  const placed = chips.length > 0 ? chips : query.near ? near(all, query.near.side, anchors) : all;
  if (!query.ordinal) return likeliest(best(placed), purpose, roots);
  const counted = nth(placed, query, query.ordinal, roots);
  const isOpened =
    purpose === "click" && isOneOf(query.kind ?? "item", "item", "card") && (named.length === 0 || !query.name);
  return isOpened ? counted.map((match) => ({ ...match, elements: [handleOf(elementOf(match))] })) : counted;
}

/** A column's place in the head of its table may hold a field that filters it. */
function withFilters({ elements, anchor }: Match, within: Query, purpose: Purpose): Element[] {
  const isEntry = within.kind === "column" && (purpose === "fill" || purpose === "choose");
  return isEntry && anchor ? [...filtersUnder(anchor), ...elements] : elements;
}

export function search(query: Query, purpose: Purpose, outer: Element[] = [document.documentElement]): Result {
  const asOneName = query.whole && search(query.whole, purpose, outer);
  if (asOneName?.matches.length && asOneName.depth === 0) return asOneName;
  const { within } = query;
  if (!within) return { matches: searchIn(query, purpose, outer), scopes: [], depth: 0 };
  const around = search(within, "scope", outer);
  const inPlace = (match: Match): Result => ({
    matches: searchIn(query, purpose, withFilters(match, within, purpose)),
    scopes: [...around.scopes, { match, query: within }],
    depth: 0,
  });
  const [only, other] = around.matches;
  if (only && !other && around.depth === 0) return inPlace(only);
  // Of several places that fit loose words, only one may have the control.
  const isLoose = !within.quoted && !within.ordinal && !isOneOf(within.kind, "row", "item", "card");
  const mayChoose = isLoose && around.depth === 0 && isAction(purpose) && query.name !== undefined && !query.ordinal;
  const places = mayChoose ? around.matches : [];
  const [found, rival] = places.map(inPlace).filter(({ matches }) => matches.length > 0);
  return found && !rival ? found : { ...around, depth: around.depth + 1 };
}
