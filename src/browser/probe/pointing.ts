// From an element that an agent points at to words that find it again, as a line might have named it.

import { FIELD, INPUT, KINDS, type Kind, RECORD, TOGGLE } from "../../model/element-kinds";
import { hasLetter, isPassing, wordsOf } from "../../model/name-key";
import type { Query, Words } from "../../model/query";
import { textBeside } from "./captions";
import { CONTROL } from "./controls";
import { closest, everythingIn, holds, lineage, ownText, parentOf, select, textOf, view } from "./dom";
import { allNamesOf, markupNamesOf, namesOf } from "./names";
import { isRepeated, recordAround } from "./regions";
import { headerTextOf } from "./tables";
import { looksWritten, pathsTo } from "./ways";

const CONTROLS: Kind[] = ["checkbox", "radio", "switch", "dropdown", "field", "tab", "option", "link", "button"];
const CONTENT: Kind[] = ["columnHeader", "heading", "image", "cell", "row", "item", "card", "table", "list"];
const PLACES: Kind[] = ["dialog", "form", "menu", "navigation", "header", "footer", "sidebar", "toolbar", "main"];
/** Names that say how an element looks, or nothing at all. */
const STYLING = /^\w{1,2}(-|$)|^(flex|grid|block|inline|row|col|container|wrapper|text|bg|font|border|rounded)\b/;
const LONGEST_NAME = 80;

type Options = {
  /** Its text is what will be checked, so it cannot go by that text. */
  isRead: boolean;
  /** The line's words. A name that they hold is the one that the tester would use. */
  said: string;
};

function kindOf(element: Element): Kind | undefined {
  const kinds: Kind[] = [...CONTROLS, ...CONTENT, ...PLACES, "tooltip", "toast", "section"];
  return kinds.find((kind) => element.matches(kind === "tab" ? "[role=tab]" : KINDS[kind].css));
}

const isContainer = (element: Element): boolean =>
  !element.matches(CONTROL) &&
  (KINDS[kindOf(element) ?? "text"].holds ?? !ownText(element)) &&
  !element.matches(KINDS.heading.css);

function bestOf(names: string[], { said }: Options): string[] {
  const flaws = (name: string): number =>
    (said.toLowerCase().includes(name.toLowerCase()) ? 0 : 4) + (hasLetter(name) ? 0 : 2) + (/\d/.test(name) ? 1 : 0);
  const usable = names.filter((name) => name && name.length <= LONGEST_NAME && !isPassing(name, said));
  return [...new Set(usable)].sort((a, b) => flaws(a) - flaws(b)).slice(0, 3);
}

function textsIn(region: Element, except?: Element): string[] {
  const isOwn = (element: Element): boolean =>
    ownText(element) !== "" && !closest(element, KINDS.button.css) && !(except && holds(except, element));
  return everythingIn([region]).filter(isOwn).slice(0, 12).map(textOf).filter(Boolean);
}

function titlesOf(region: Element): string[] {
  const title = select([region], `${KINDS.heading.css}, legend, caption`).find((one) => view(one).seen);
  return [region.getAttribute("aria-label") ?? "", title ? textOf(title) : ""].filter(Boolean);
}

function asRegion(region: Element, options: Options, except?: Element): Query[] {
  const kind = kindOf(region);
  const named = (kind: Kind, names: string[]): Query[] => names.map((name) => ({ kind, name, quoted: true }));
  const isRecord = region.matches(RECORD) || (!kind && isRepeated(region));
  return [
    ...(isRecord ? named(kind ?? "card", bestOf(textsIn(region, except), options)) : []),
    ...(kind && PLACES.includes(kind) && kind !== "form" ? [{ kind }] : []),
    ...named(kind ?? "section", isRecord && kind ? [] : bestOf(titlesOf(region), options)),
    ...(kind && kind !== "section" ? [{ kind }] : []),
  ];
}

/** The words that a value stands beside or under. */
function labelsFor(element: Element): string[] {
  const inline = /^([^\d:\n]*\p{L})\s*(?::|[#\p{Sc}]?\d)/u.exec(textOf(element))?.[1];
  const before = lineage(element)
    .slice(0, 3)
    .map((node) => node.previousElementSibling)
    .find((sibling) => sibling && textOf(sibling));
  const isLabel = before && select([before], CONTROL).length === 0;
  return [headerTextOf(element), inline, isLabel && textOf(before)].filter((name) => typeof name === "string");
}

function byMarkup(element: Element, noun: string): Query[] {
  const tag = CSS.escape(element.localName);
  const attributes = ["data-testid", "id", "name"].map((name) => [name, element.getAttribute(name) ?? ""] as const);
  return [
    ...attributes.map(([name, value]) => [value, name === "id" ? `#${value}` : `${tag}[${name}="${value}"]`] as const),
    ...[...element.classList].slice(0, 3).map((name) => [name, `${tag}.${name}`] as const),
  ].flatMap(([name, css]) =>
    looksWritten(name) && !STYLING.test(name)
      ? { css, called: `the ${[...new Set([...wordsOf(name), noun])].join(" ")}` }
      : [],
  );
}

/** Most telling first. Each still has to be tried on the page. */
export function queriesFor(element: Element, options: Options): Query[] {
  const kind = kindOf(element);
  const noun = KINDS[kind ?? "text"].css === "*" ? "element" : (KINDS[kind as Kind].nouns[0] as string);
  const named = (names: string[], kind?: Kind): Query[] =>
    bestOf(names, options).map((name) => ({ name, quoted: true, kind }));
  const goesByLabel = options.isRead && !element.matches(INPUT);
  const own = isContainer(element)
    ? [...asRegion(element, options), ...(options.isRead ? [] : named(textsIn(element)))]
    : goesByLabel
      ? [...(kind === "heading" ? [{ kind }] : named(labelsFor(element)))]
      : named([...allNamesOf(element), ...textOf(element).split("\n")], kind);

  const outer = lineage(element).slice(1);
  const record = outer[0] && recordAround(outer[0]);
  const inRecord = record
    ? asRegion(record, options, element).filter(({ name }) => name && !allNamesOf(element).includes(name))
    : [];
  const regions = outer.filter((one) => one !== record && KINDS[kindOf(one) ?? "text"].holds).slice(0, 3);
  const elsewhere = regions.flatMap((region) => asRegion(region, options).slice(0, 2));
  // Among records that are alike, a name that is unique today may not be tomorrow.
  const isOneOfMany = record?.matches(RECORD) && isRepeated(record) && !element.matches("a, h2, h3, h4");
  const places = isOneOfMany ? [...inRecord, undefined, ...elsewhere] : [undefined, ...inRecord, ...elsewhere];
  const placed = (queries: Query[]): Query[] =>
    queries.flatMap((query) => places.map((within) => ({ ...query, within })));

  const position = (css: string): number =>
    select([document.documentElement], css)
      .filter((one) => view(one).seen)
      .indexOf(element) + 1;
  const text = textOf(element).split("\n")[0]?.slice(0, LONGEST_NAME);
  const called = `the ${noun}${text ? ` that showed "${text}"` : ""}`;
  const tag = CSS.escape(element.localName);
  return [
    ...placed(own),
    ...(kind ? inRecord.map((within) => ({ kind, within })) : []),
    ...placed(byMarkup(element, noun)),
    { css: pathsTo([element]), called },
    // A frame may hold the same path.
    { css: `:root:has(iframe, frame) ${pathsTo([element])}`, called },
    // A path does not pass through a shadow root.
    { css: tag, called, ordinal: position(tag) },
  ];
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
  const [tag, name = ""] = [CSS.escape(record.localName), record.classList[0]];
  return looksWritten(name)
    ? { query: { css: `${tag}.${name}`, called: `the ${wordsOf(name).join(" ")} element` }, holder }
    : { query: { css: `${pathsTo([holder])} > ${tag}`, called: "the item" } };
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
      ...(record ? textsIn(record) : []),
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
