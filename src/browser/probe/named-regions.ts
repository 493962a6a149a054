// Regions that go by a name: the row for "Ann", the "Billing" section, the Status column.

import { isOneOf, KINDS, type Kind } from "../../model/element-kinds";
import { nameKey } from "../../model/name-key";
import type { Query } from "../../model/query";
import { allOfKind, plainRegions } from "./by-kind";
import { CONTROL, labelsOf } from "./controls";
import { describedRegions } from "./described-regions";
import { childrenOf, closest, everythingIn, holds, lineage, outermost, select, textOf, view } from "./dom";
import { popupUnder } from "./layers";
import { isInMargin } from "./margins";
import { COUNT, markupNamesOf } from "./names";
import { alone, type Region, recordAround, regionUnder, SECTION } from "./regions";
import { anchorsOf } from "./shown-names";
import { cellsUnder, cellsUnderTitle } from "./tables";

type Naming = Query & { kind: Kind };
type Way = (query: Naming, roots: Element[]) => Region[];

const TITLE = `${KINDS.heading.css}, legend, caption, summary`;
const ANY_SECTION = `${SECTION}, ${KINDS.list.css}, ${KINDS.table.css}, [aria-label], [aria-labelledby]`;

function isNamed({ name, phrase }: Query, names: string[]): boolean {
  return [name, phrase].some((wanted) => wanted && names.some((one) => nameKey(one) === nameKey(wanted)));
}

function poolOf(kind: Kind, roots: Element[]): Element[] {
  if (!isOneOf(kind, "section", "column")) return allOfKind(kind, roots);
  // A bar of icons that is pinned in place leaves its wrapper with no size and no text.
  const isThere = (element: Element): boolean =>
    view(element).seen || (element.checkVisibility() && select([element], CONTROL).some((one) => view(one).seen));
  return select(roots, ANY_SECTION).filter((element) => !element.matches(CONTROL) && isThere(element));
}

function titlesIn(query: Query, roots: Element[]): Element[] {
  const all = [query.name, query.phrase].flatMap((name) => (name ? anchorsOf({ ...query, name }, roots) : []));
  const titles = all.filter(
    (title) => !closest(title, CONTROL) || closest(title, `[aria-expanded], summary, ${KINDS.heading.css}`),
  );
  const isTitle = (title: Element): boolean => closest(title, TITLE) !== undefined;
  if (titles.some(isTitle)) return titles.filter(isTitle);
  const counted = select(roots, TITLE).filter((title) => isNamed(query, [textOf(title).replace(COUNT, "")]));
  return counted.length ? counted : titles;
}

const records: Way = (query, roots) =>
  anchorsOf(query, roots).flatMap((anchor) => {
    const record = recordAround(anchor, query.kind);
    return record && roots.some((root) => holds(root, record)) ? [{ elements: [record], anchor }] : [];
  });

const byHeader: Way = (query, roots) => {
  const tables =
    query.kind === "column" ? [...new Set(roots.map((root) => closest(root, KINDS.table.css) ?? root))] : [];
  const headers = select(tables, KINDS.columnHeader.css).filter((header) =>
    isNamed(query, [header, ...select([header], CONTROL)].map(textOf)),
  );
  return headers.map((header) => {
    const cells = cellsUnder(header).filter((cell) => roots.some((root) => holds(root, cell)));
    return cells.length ? { elements: cells, anchor: header } : alone(closest(header, KINDS.table.css) ?? header);
  });
};

const byLabel: Way = (query, roots) => {
  const labelsFor = (element: Element): string[] => {
    const labels = [
      ...labelsOf(element),
      ...childrenOf(element).filter((child) => child.matches("legend, caption, summary")),
    ];
    return [...labels.map((label) => textOf(label) || label.textContent), element.getAttribute("aria-label") ?? ""];
  };
  return outermost(poolOf(query.kind, roots).filter((element) => isNamed(query, labelsFor(element)))).map(alone);
};

/** The form that a heading is the last one before. Its own sections may have headings of any rank. */
function formAfter(title: Element): Element | undefined {
  const heading = closest(title, KINDS.heading.css);
  const panel =
    heading &&
    lineage(heading)
      .slice(0, 4)
      .find((outer) => select([outer], KINDS.form.css).length > 0);
  const parts = panel
    ? select([panel], `${KINDS.heading.css}, ${KINDS.form.css}`).filter((part) => view(part).seen)
    : [];
  const next = heading && parts[parts.indexOf(heading) + 1];
  return next?.matches(KINDS.form.css) ? next : undefined;
}

/** All that stands with a label's field and with no other, where the label is in a cell beside it. */
function rowOfLabel(title: Element): Element | undefined {
  const field = (closest(title, "label") as HTMLLabelElement | undefined)?.control;
  const row = closest(title, KINDS.row.css);
  return field && row && holds(row, field) && select([row], "label").length === 1 ? row : undefined;
}

const byTitleAbove: Way = (query, roots) => {
  if (query.partial || !isOneOf(query.kind, "section", "column", "list", "table", "form")) return [];
  return titlesIn(query, roots).flatMap((title) => {
    const cells = query.kind === "column" ? cellsUnderTitle(title) : [];
    if (cells.length) return { elements: cells };
    const form = query.kind === "form" && closest(title, KINDS.form.css);
    const own = form || (query.kind === "section" && rowOfLabel(title));
    const region = own ? { elements: [own], anchor: title } : regionUnder(title);
    const headed =
      query.kind === "form" && !form && plainRegions("form", region.elements).length === 0 && formAfter(title);
    if (headed) return { elements: [headed], anchor: title };
    // Words that head nothing are no region: everything would be absent from them.
    if (region.elements[0] === region.anchor) return [];
    const inner = isOneOf(query.kind, "section", "column") ? [] : plainRegions(query.kind, region.elements);
    // A menu's group of links is no table, whatever it is called.
    if (query.kind === "table" && inner.length === 0 && isInMargin(title, roots)) return [];
    return inner.length === 1 ? { elements: inner, anchor: region.anchor } : region;
  });
};

const byTitleInside: Way = (query, roots) => {
  const pool =
    isOneOf(query.kind, "section", "column") || (query.kind === "list" && !query.partial)
      ? []
      : poolOf(query.kind, roots);
  return titlesIn(query, outermost(pool)).flatMap((anchor) =>
    pool
      .filter((element) => holds(element, anchor))
      .slice(-1)
      .map((element) => ({ elements: [element], anchor })),
  );
};

const byMarkup: Way = (query, roots) => {
  if (query.quoted) return [];
  const pool =
    query.kind === "section"
      ? everythingIn(roots).filter((element) => !element.matches(CONTROL))
      : poolOf(query.kind, roots);
  return outermost(pool.filter((element) => isNamed(query, markupNamesOf(element)) && element.checkVisibility())).map(
    alone,
  );
};

/** A list with no list markup goes by the label of the section that it fills. */
const bySectionLabel: Way = (query, roots) =>
  query.kind === "list" ? byLabel({ ...query, kind: "section" }, roots) : [];

const byTitleOfPopup: Way = (query, roots) =>
  (query.kind === "dialog" && !query.partial ? titlesIn(query, roots) : []).flatMap((anchor) => {
    const popup = popupUnder(anchor);
    return popup ? { elements: [popup], anchor } : [];
  });

/** The first way of naming that finds any decides. */
function calledSo(query: Query, roots: Element[]): Region[] {
  const naming = { ...query, kind: query.kind ?? "section" };
  for (const way of isOneOf(naming.kind, "row", "item", "card")
    ? [records]
    : [byHeader, byLabel, byTitleAbove, byTitleInside, byMarkup, bySectionLabel, byTitleOfPopup]) {
    const regions = Map.groupBy(way(naming, roots), ({ elements }) => elements[0]);
    const all = [...regions.values()].flatMap((same) => same.slice(0, 1));
    // A message in a list of messages is no rival to a table's row.
    const rows = naming.kind === "row" ? all.filter(({ elements }) => elements[0]?.matches(KINDS.row.css)) : [];
    if (all.length > 0) return rows.length > 0 ? rows : all;
  }
  return [];
}

/** The entries of a list that begin with a link of this name, and say more under it. */
export function entriesTitled(query: Query, roots: Element[]): Region[] {
  return records({ ...query, kind: "item" }, roots).filter(({ elements: [entry], anchor }) => {
    if (!entry || !anchor || entry.matches(KINDS.row.css) || isInMargin(entry, roots)) return false;
    return textOf(entry).startsWith(textOf(anchor)) && textOf(entry) !== textOf(anchor);
  });
}

/** A margin's "Orders" links are the list of orders only where the content has none. */
export function namedRegions(query: Query, roots: Element[]): Region[] {
  const called = calledSo(query, roots);
  // A title may head only a blank block, with its table in the next one.
  const isBlank = (part: Element): boolean => !textOf(part) && select([part], "ul, ol, table").length === 0;
  const isDoubtful = ({ elements }: Region): boolean =>
    isOneOf(query.kind, "list", "table") && (isInMargin(elements[0] as Element, roots) || elements.every(isBlank));
  const described = called.every(isDoubtful) ? describedRegions(query, roots) : [];
  return described.length > 0 ? described : called;
}
