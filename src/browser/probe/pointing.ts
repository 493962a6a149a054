// From an element that an agent points at to words that find it again, as a line might have named it.

import { FIELD, INPUT, KINDS, type Kind, RECORD, TOGGLE } from "../../model/element-kinds";
import { hasLetter, nameKey, wordsOf } from "../../model/name-key";
import type { Naming, Purpose, Query, Words } from "../../model/query";
import { textBeside } from "./captions";
import { CONTROL } from "./controls";
import { withoutCounts } from "./counters";
import { childrenOf, closest, holds, lineage, ownText, parentOf, select, shapeOf, textOf, view } from "./dom";
import { bestOf, hasFigure, isChecked, isNumbered, isSaid, tellsTime } from "./lasting-names";
import { listensToPresses } from "./listeners";
import { elementOf } from "./match";
import { allNamesOf, markupNamesOf, namesOf } from "./names";
import {
  asRegion,
  byPosition,
  headingIn,
  isOneOfMany,
  isRecord,
  kindOf,
  numbered,
  type Place,
  placesAround,
  textsIn,
  titleOf,
  titlesOf,
  wordsIn,
} from "./places";
import { isRepeated, recordAround } from "./regions";
import { search } from "./search";
import { pathTo, pathWithin, selectorsOf } from "./selectors";
import { headerTextOf } from "./tables";

const isContainer = (element: Element): boolean =>
  !element.matches(`${CONTROL}, ${KINDS.heading.css}`) &&
  (KINDS[kindOf(element) ?? "text"].holds ?? (!ownText(element) && childrenOf(element).length > 0));

const isRead = ({ purpose }: Naming): boolean => purpose === "read" || purpose === "scope";

/** The words that a value stands beside or under. */
function labelsFor(element: Element): string[] {
  const inline = /^([^\d:\n]*\p{L})\s*(?::|[#\p{Sc}]?\d)/u.exec(textOf(element))?.[1];
  const beside = (side: "previousElementSibling" | "nextElementSibling"): string | undefined => {
    const own = lineage(element)
      .slice(0, 3)
      .find((node) => node[side] && textOf(node[side]));
    const label = own?.[side];
    if (!own || !label || select([label], CONTROL).length > 0) return;
    // The square before it on a board is no label.
    const alike = childrenOf(parentOf(own) ?? own).filter((one) => shapeOf(one) === shapeOf(own));
    const isPair = hasFigure(textOf(element)) || textOf(label).endsWith(":");
    return alike.length > 2 && alike.includes(label) && !isPair ? undefined : textOf(label);
  };
  // "Jul" is no label for "Jul 15".
  return [
    headerTextOf(element),
    inline && !tellsTime(`${inline} 1`) ? inline : undefined,
    beside("previousElementSibling"),
    beside("nextElementSibling"),
  ].filter((name): name is string => !!name && hasLetter(name));
}

/** What a list shows is its value, which a test changes. */
function valuesOf(element: Element): string[] {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label);
  return element.matches("[role=combobox]") ? [textOf(element)] : [];
}

/** A field with no name of its own goes by its column, sooner than by the cell before it. */
function columnOf(element: Element): string[] {
  const isNamed = (): boolean => [...namesOf(element).own, ...namesOf(element).hinted].some(Boolean);
  return element.matches(FIELD) && !isNamed() ? [headerTextOf(element) ?? ""] : [];
}

/** `figured` names hold a figure that may be a count, and so are a last resort. */
type Wordings = { plain: Query[]; figured: Query[] };

function byWords(element: Element, naming: Naming): Wordings {
  const [kind, text] = [kindOf(element), textOf(element)];
  const named = (names: string[], kind?: Kind): Query[] =>
    bestOf(names, naming).map((name) => ({ name, quoted: true, kind }));
  const counted = (names: string[]): Query[] => {
    const counters = names.filter((name) => hasFigure(name) && name.split("\n").length < 3 && !tellsTime(name));
    return named(counters.map(withoutCounts).filter(hasLetter), kind ?? "text").map((query) => ({
      ...query,
      counted: true,
    }));
  };
  const isSteady = (name: string): boolean =>
    !hasFigure(name) || (hasLetter(name) ? isSaid(name, naming) : isNumbered(element));
  // A card that is one link is known by its title, not by the tag that comes before it.
  const heading = element.matches(CONTROL) ? headingIn(element) : undefined;
  const titles = heading && !isChecked(textOf(heading), naming) ? named([textOf(heading)], kind) : [];

  if (isContainer(element)) {
    const texts = isRead(naming) ? [] : textsIn(element).map(wordsIn);
    const title = isRead(naming) ? [] : named(titlesOf(element));
    return { plain: [...title, ...named(texts.filter(isSteady))], figured: named(texts.filter(hasLetter)) };
  }
  if (isRead(naming) && !element.matches(INPUT)) {
    const labels = element.matches(CONTROL) || kind === "heading" ? [] : labelsFor(element);
    const inline = named(labels.filter((label) => text.startsWith(label)));
    const hints = named(element.matches(CONTROL) ? [element.ariaLabel ?? ""].filter(isSteady) : [], kind);
    const plain = [...titles, ...inline, ...counted([text]), ...hints, ...named(labels.filter(isSteady))];
    return { plain, figured: named([headerTextOf(element) ?? ""]) };
  }
  const values = valuesOf(element);
  const names = [...columnOf(element), ...allNamesOf(element), ...text.split("\n")].filter(
    (name) => !values.includes(name),
  );
  // That it is shown under this very name is what a check of presence is about.
  if (naming.purpose === "presence") return { plain: [...titles, ...named(names, kind)], figured: [] };
  const header = kind === "cell" && !text ? named([headerTextOf(element) ?? ""], kind) : [];
  return {
    plain: [...titles, ...named(names.filter(isSteady), kind), ...counted(names), ...header],
    figured: named(names.filter(hasLetter), kind),
  };
}

function nounFor(element: Element): string {
  const kind = kindOf(element);
  return kind ? (KINDS[kind].nouns[0] as string) : ownText(element) ? "text" : "element";
}

function byMarkup(element: Element, naming: Naming): Query[] {
  const checked = nameKey(naming.checked ?? "");
  const isIcon = element.matches(CONTROL) || !textOf(element);
  return selectorsOf(element, isIcon && !isRead(naming))
    .filter(({ words }) => !(checked && words.join("").includes(checked)))
    .map(({ css, words }) => ({ css, called: `the ${[...new Set([...words, nounFor(element)])].join(" ")}` }));
}

/** Whether the other records have a part that goes by the same, as they have an "Add" button but not this title. */
function isInEach(query: Query, record: Element, { purpose }: Naming): boolean {
  const others = childrenOf(parentOf(record) ?? record).filter((other) => other !== record);
  return search(query, purpose, others).matches.length > 0;
}

/** One of a run of plain lines, links or tags, where the line does not name it. */
function* amongPeers(element: Element, around: Place[], naming: Naming): Generator<Query> {
  const text = textOf(element);
  const peer = lineage(element).find((one) => textOf(one) === text && isOneOfMany(one));
  if (!peer || (isSaid(text, naming) && !isChecked(text, naming))) return;
  for (const query of byPosition(peer, around, naming))
    yield peer === element
      ? query
      : { css: pathWithin(peer, element), called: `the ${nounFor(element)}`, within: query };
}

/** Among records that are alike, a name that is unique today may not be tomorrow, unless it is the record's own. */
function needsRecord(element: Element, record: Element, name = ""): boolean {
  const title = titleOf(record);
  const isTitle = element.matches("a") || (title && (holds(element, title) || name.startsWith(textOf(title))));
  return record !== element && isOneOfMany(record) && !isTitle;
}

function* candidates(element: Element, naming: Naming): Generator<Query> {
  const [kind, { plain, figured }] = [kindOf(element), byWords(element, naming)];
  const record = lineage(element).find(isRecord);
  const isInRecord = record !== undefined && (!!naming.position || needsRecord(element, record, plain[0]?.name));
  // The usual case, which is spared working out the places.
  if (!naming.position && !isInRecord && (!isContainer(element) || naming.purpose === "click"))
    yield* plain.slice(0, 1);

  const around = placesAround(element, naming);
  const own = around.find(({ isRecord }) => isRecord);
  const inside = around.slice(0, own ? around.indexOf(own) + 1 : 0).map(({ where }) => where);
  const outside = around.slice(inside.length).map(({ where }) => where);
  const isByPosition = isInRecord && !!naming.position;
  const wheres = isByPosition ? inside : isInRecord ? [...inside, {}, ...outside] : [{}, ...inside, ...outside];
  const fits = (query: Query): boolean =>
    !isByPosition || (!!query.name && isSaid(query.name, naming)) || isInEach(query, record, naming);
  const placed = (queries: Query[]): Query[] =>
    queries.filter(fits).flatMap((query) => wheres.map((where) => ({ ...query, ...where })));

  if (naming.position && !record) yield* amongPeers(element, around, naming);
  if (isContainer(element) || (isByPosition && record === element)) yield* asRegion(element, element, around, naming);
  yield* placed(plain);
  if (kind === "heading" && !record && isRead(naming)) yield* placed([{ kind }]);
  if (kind && own && textOf(element)) yield { kind, ...own.where };
  yield* placed(byMarkup(element, naming));
  if (kind && own) yield { kind, ...own.where };
  yield* placed(figured);
  if (record === element) yield* asRegion(element, element, around, naming);
  if (kind && !isContainer(element))
    for (const where of own ? inside : [...outside, {}]) {
      if (!naming.position) yield { kind, ...where };
      // Among all the links or headings of a page, a position would shift with the data.
      if (own || element.matches(`${INPUT}, ${KINDS.cell.css}`)) yield* numbered({ kind, ...where }, element, naming);
    }
  for (const { region, where } of around.slice(0, inside.length || 1))
    yield { css: pathWithin(region, element), called: `the ${nounFor(element)}`, ...where };
}

/** Whether to use one element is to use another: it is that one, has all its text, or gets the same press. */
export function standsFor(found: Element, element: Element, purpose?: Purpose): boolean {
  if (found === element) return true;
  const hasSameText = textOf(found) !== "" && textOf(found) === textOf(element);
  const isPress = purpose === "click" || purpose === "point";
  const receiverOf = (one: Element): Element | undefined =>
    lineage(one).find((outer) => outer.matches(`${CONTROL}, label`) || listensToPresses(outer));
  if (holds(element, found)) return hasSameText || (isPress && receiverOf(found) === receiverOf(element));
  if (isPress) return found.matches(CONTROL) && receiverOf(element) === found;
  return purpose === "read" && holds(found, element) && hasSameText;
}

const hasSelector = ({ css, within }: Query): boolean => !!css || (!!within && hasSelector(within));

/** The best query that finds just this element in its frame, then those that tell it from its like in other frames. */
export function queriesFor(element: Element, naming: Naming): Query[] {
  const finds = (query: Query): boolean => {
    const { matches, depth } = search(query, naming.purpose);
    const [match] = matches;
    return (
      depth === 0 &&
      matches.length === 1 &&
      match?.elements.length === 1 &&
      standsFor(elementOf(match), element, naming.purpose)
    );
  };
  const heading = lineage(element)
    .flatMap((outer) => bestOf(titlesOf(outer), naming))
    .find((title) => !hasFigure(title) && title !== textOf(element));
  const called = `the ${nounFor(element)}${heading && !naming.position ? ` near "${heading}"` : ""}`;
  const path = pathTo(element);
  const fallbacks = [
    // A reader can tell what "the last .comment-menu" is, and cannot tell that of a path.
    ...(naming.inWords ? byMarkup(element, naming).flatMap((query) => numbered(query, element, naming)) : []),
    { css: path, called },
    // A frame may hold the same path.
    { css: `:root:has(iframe, frame) ${path}`, called },
    // A path does not pass through a shadow root.
    ...numbered({ css: CSS.escape(element.localName), called }, element, naming),
  ];
  const inWords = (): Query | undefined =>
    candidates(element, naming)
      .filter((query) => !hasSelector(query))
      .map((query) => ({ ...query, counted: undefined }))
      .find(finds);
  const best = (naming.inWords && inWords()) || candidates(element, naming).find(finds);
  return [...(best ? [best] : []), ...fallbacks.filter(finds)];
}

/** The rows or items of an element that holds some, else the element's own peers. */
export function countable(element: Element): { query: Query; holder?: Element } {
  const kind = kindOf(element);
  if (kind === "table" || kind === "row") return { query: { kind: "row" }, holder: closest(element, KINDS.table.css) };
  const record =
    kind === "list"
      ? undefined
      : lineage(element)
          .slice(0, 2)
          .find((one) => one.matches(RECORD) || isRepeated(one));
  const holder = record && parentOf(record);
  if (!record || !holder) return { query: { kind: "item" }, holder: element };
  if (record.matches("li")) return { query: { kind: "item" }, holder };
  const peers = childrenOf(holder).filter((one) => shapeOf(one) === shapeOf(record));
  const make = selectorsOf(record, false).find(
    ({ css }) => css.includes(".") && select([holder], css).length === peers.length,
  );
  return make
    ? { query: { css: make.css, called: `the ${make.words.join(" ")} element` }, holder }
    : { query: { css: `${pathTo(holder)} > ${CSS.escape(record.localName)}`, called: "the item" } };
}

export function wordsAround(element: Element): Words {
  const record = recordAround(element);
  const { own, hinted, nearby } = namesOf(element);
  const outer = lineage(element).filter((one) => !one.matches("html, body"));
  const kinds = outer.flatMap((one) => KINDS[kindOf(one) ?? "text"].nouns);
  // The page's title does not reach to its margins.
  const isMargin = closest(element, `${KINDS.header.css}, ${KINDS.footer.css}, ${KINDS.navigation.css}`);
  const headings = select(isMargin ? [] : [document.documentElement], KINDS.heading.css).filter(
    (heading) => element.compareDocumentPosition(heading) & Node.DOCUMENT_POSITION_PRECEDING && view(heading).seen,
  );
  const titles = [headings.findLast((heading) => heading.matches("h1")), headings.at(-1)].map(
    (one) => one && textOf(one),
  );
  const regions = outer.filter((one) => KINDS[kindOf(one) ?? "text"].holds && !one.matches(KINDS.header.css));
  return {
    own: isContainer(element) ? titlesOf(element) : [...own, ...hinted].filter(Boolean),
    beside: [
      ...nearby,
      ...(element.matches(INPUT) ? textBeside(element) : []),
      ...(record ? textsIn(record).map(textOf) : []),
    ].join("\n"),
    places: [...titles, ...regions.flatMap(titlesOf), ...kinds, ...outer.flatMap(markupNamesOf).flatMap(wordsOf)].join(
      "\n",
    ),
    isContainer: isContainer(element),
    isField: element.matches(FIELD),
    isToggle: element.matches(TOGGLE),
    isPassword: element.matches(KINDS.password.css),
    isPressable: closest(element, CONTROL) !== undefined || getComputedStyle(element).cursor === "pointer",
    opensMore: element.matches(
      "[aria-expanded=false], [aria-haspopup]:not([aria-expanded=true]), details:not([open]) > summary",
    ),
    origin: window.origin,
  };
}
