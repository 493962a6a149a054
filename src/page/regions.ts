// Rows, cards, sections and the like: the parts of a page that scope a line.
import { textPattern } from "../portable/text-pattern";
import { CONTROL, labelsOf } from "./controls";
import {
  boxOf,
  childrenOf,
  closest,
  everythingIn,
  holds,
  innermost,
  isFloating,
  lineage,
  outermost,
  ownText,
  parentOf,
  select,
  shapeOf,
  textOf,
  view,
} from "./dom";
import { KINDS, type Kind } from "./kinds";
import { nameKey } from "./name-key";
import { isMarked, markupNamesOf, showing } from "./names";
import type { Query } from "./query";
import { cellsUnder, dataRows } from "./tables";

/** A region is usually one element; a column or the run of content under a heading is several. */
export type Region = { elements: Element[]; anchor?: Element };

export const RECORD_KINDS: (Kind | undefined)[] = ["row", "item", "card"];
export const RECORD = "tr, [role=row], li, [role=listitem], article, [role=article]";
const SECTION = `${KINDS.section.css}, ${KINDS.dialog.css}, ${KINDS.form.css}, article, aside, main, nav, li, td`;

const alone = (element: Element): Region => ({ elements: [element] });

function isRepeated(element: Element): boolean {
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
    element.matches(RECORD) || isMarked(element, ["card", "tile"]) || (isRepeated(element) && holdsMore(element));
  return around.find(isRecord) ?? around.find((element) => isMarked(element, ["row", "item"]) && holdsMore(element));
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

/** Every visible element of a kind, by its markup or else by its classes. */
export function allOfKind(kind: Kind, roots: Element[]): Element[] {
  if (kind === "row") {
    const rows = dataRows(roots);
    return rows.length || select(roots, KINDS.table.css).length ? rows : allOfKind("item", roots);
  }
  const { css, marks } = KINDS[kind];
  // An empty list has no height, yet it is there to be counted or dropped on.
  const isThere = (element: Element): boolean =>
    view(element).seen ||
    (kind === "list" && element.checkVisibility({ visibilityProperty: true }) && !element.textContent.trim());
  const speaks = (element: Element): boolean =>
    !/^(toast|tooltip|dialog)$/.test(kind) ||
    textOf(element) !== "" ||
    select([element], `${CONTROL}, iframe, img`).some((inner) => view(inner).seen);
  const all = everythingIn(roots).filter(
    (element) =>
      kind === "list" || kind === "table" || kind === "form" || !roots.includes(element) || !KINDS[kind].holds,
  );
  const certain = all.filter((element) => element.matches(css) && isThere(element) && speaks(element));
  if (kind === "item" && certain.length === 0 && roots[0] !== document.documentElement)
    return select(roots, KINDS.table.css).length ? dataRows(roots) : repeatedIn(roots);
  if (certain.length || !marks) return RECORD_KINDS.includes(kind) || kind === "menu" ? outermost(certain) : certain;
  const floats = (element: Element): boolean => !/^(dialog|tooltip)$/.test(kind) || isFloating(element);
  const marked = outermost(
    all.filter(
      (element) =>
        !element.matches(`html, body, ${CONTROL}`) &&
        isMarked(element, marks) &&
        isThere(element) &&
        speaks(element) &&
        floats(element),
    ),
  );
  return marked.length || kind !== "card" || roots[0] === document.documentElement ? marked : allOfKind("item", roots);
}

function repeatedIn(roots: Element[]): Element[] {
  const repeated = outermost(
    everythingIn(roots).filter((element) => !roots.includes(element) && isRepeated(element) && textOf(element)),
  );
  return repeated.filter((element) => shapeOf(element) === shapeOf(repeated[0] as Element));
}

/** The elements whose text is the name or, for "containing", holds it. */
export function anchorsOf({ name = "", partial }: Query, roots: Element[]): Element[] {
  const whole = showing(name, roots);
  const inFields = select(roots, "input:not([type=hidden], [type=checkbox], [type=radio])").filter(
    (input) => closest(input, RECORD) && (input as HTMLInputElement).value === name,
  );
  if (!partial) return whole.length ? whole : inFields;
  const pattern = textPattern(name, "part", "i");
  const first = name.trim().split(/\s+/)[0]?.toLowerCase() ?? "";
  const holders = everythingIn(roots).filter((element) => ownText(element).toLowerCase().includes(first));
  return innermost([
    ...whole,
    ...holders.flatMap(
      (holder) =>
        lineage(holder)
          .slice(0, 3)
          .find((element) => pattern.test(textOf(element))) ?? [],
    ),
  ]);
}

function columnUnder(header: Element, roots: Element[]): Region {
  const cells = cellsUnder(header).filter((cell) => roots.some((root) => holds(root, cell)));
  return cells.length ? { elements: cells, anchor: header } : alone(closest(header, KINDS.table.css) ?? header);
}

function labelledNamesOf(element: Element): string[] {
  const title = childrenOf(element).find((child) => child.matches("legend, caption, summary"));
  return [
    ...[...labelsOf(element), ...(title ? [title] : [])].map((label) => textOf(label) || label.textContent),
    element.getAttribute("aria-label") ?? "",
  ];
}

/** The regions that go by a name. The first way of naming that finds any decides. */
export function namedRegions(query: Query, roots: Element[]): Region[] {
  const { kind = "section", name = "", phrase = "", quoted } = query;
  const keys = [name, phrase].filter(Boolean).map(nameKey);
  const isNamed = (names: string[]): boolean => names.some((candidate) => keys.includes(nameKey(candidate)));
  const titles = (): Element[] => {
    const all = [name, phrase].filter(Boolean).flatMap((text) => showing(text, roots));
    const headings = all.filter((title) => closest(title, `${KINDS.heading.css}, legend, caption, summary`));
    return headings.length
      ? headings
      : all.filter((title) => !closest(title, CONTROL) || closest(title, "[aria-expanded]"));
  };
  const isLoose = /^(section|column|list|table|form|card)$/.test(kind);
  const pool = (): Element[] =>
    /^(section|column)$/.test(kind)
      ? select(roots, `${SECTION}, ${KINDS.list.css}, ${KINDS.table.css}, [aria-label], [aria-labelledby]`).filter(
          (element) => !element.matches(CONTROL) && view(element).seen,
        )
      : allOfKind(kind, roots);
  const inside = (region: Region): Region => {
    const inner = /^(list|table|form)$/.test(kind) ? outermost(allOfKind(kind, region.elements)) : [];
    return inner.length === 1 ? { elements: inner, anchor: region.anchor } : region;
  };

  const ways: (() => Region[])[] = RECORD_KINDS.includes(kind)
    ? [
        () =>
          anchorsOf(query, roots).flatMap((anchor) => {
            const record = recordAround(anchor, kind);
            return record && roots.some((root) => holds(root, record)) ? [{ elements: [record], anchor }] : [];
          }),
      ]
    : [
        () =>
          kind === "column"
            ? select([...new Set(roots.map((root) => closest(root, KINDS.table.css) ?? root))], KINDS.columnHeader.css)
                .filter((header) => isNamed([textOf(header), ...select([header], CONTROL).map(textOf)]))
                .map((header) => columnUnder(header, roots))
            : [],
        () => outermost(pool().filter((element) => isNamed(labelledNamesOf(element)))).map(alone),
        () =>
          (query.partial ? anchorsOf(query, roots) : titles()).flatMap((anchor) => {
            const own = pool().findLast((element) => holds(element, anchor));
            if (own && !/^(section|column)$/.test(kind)) return [{ elements: [own], anchor }];
            return isLoose && !query.partial ? [inside(regionUnder(anchor))] : [];
          }),
        () =>
          quoted
            ? []
            : outermost(
                (isLoose && kind === "section"
                  ? everythingIn(roots).filter((element) => !element.matches(CONTROL))
                  : pool()
                ).filter((element) => isNamed(markupNamesOf(element)) && element.checkVisibility()),
              ).map(alone),
      ];
  for (const way of ways) {
    const regions = way();
    if (regions.length)
      return regions.filter(
        (region, index) =>
          !region.elements[0] || regions.findIndex(({ elements }) => elements[0] === region.elements[0]) === index,
      );
  }
  return [];
}

function prefer(elements: Element[], test: (element: Element) => boolean): Element[] {
  return elements.some(test) ? elements.filter(test) : elements;
}

/** "The list" and "the dialog": the one that a person would mean, where there is one. */
export function plainRegions(kind: Kind, roots: Element[]): Region[] {
  const isContent = (element: Element): boolean =>
    !/^(table|row|list|item|card)$/.test(kind) || !closest(element, `${KINDS.navigation.css}, ${KINDS.sidebar.css}`);
  const all = prefer(allOfKind(kind, roots), isContent);
  const isNavigation = (list: Element): boolean => {
    const items = childrenOf(list);
    return (
      !!closest(list, "nav, [role=navigation], [role=tablist], footer") ||
      (items.length > 0 && items.every((item) => select([item], "a").map(textOf).join("\n") === textOf(item)))
    );
  };
  if (kind === "list") return prefer(outermost(all), (list) => !isNavigation(list)).map(alone);
  if (kind === "item") return prefer(all, (item) => !isNavigation(parentOf(item) ?? item)).map(alone);
  if (kind === "dialog") return prefer(outermost(all), isOnTop).map(alone);
  if (kind === "footer" || kind === "header")
    return prefer(outermost(all), (element) => !closest(element, `${RECORD}, ${KINDS.dialog.css}`)).map(alone);
  return (kind === "row" ? all : outermost(all)).map(alone);
}

function isOnTop(element: Element): boolean {
  const { left, top, width, height } = boxOf(element);
  const hit = document.elementFromPoint(left + width / 2, top + height / 2);
  return !!hit && (holds(element, hit) || holds(hit, element));
}
