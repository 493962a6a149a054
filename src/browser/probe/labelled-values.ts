// Values that stand beside a label in plain text: "Total: $12", a definition list, a cell under its header.

import { KINDS } from "../../model/element-kinds";
import { nameKey } from "../../model/name-key";
import { perceive } from "../portable/perceive";
import { textPattern } from "../portable/text-pattern";
import { CONTROL } from "./controls";
import {
  childrenOf,
  closest,
  everythingIn,
  lineage,
  onSameLine,
  ownText,
  parentOf,
  select,
  shapeOf,
  textOf,
} from "./dom";
import { markupCalls } from "./names";
import { showing } from "./shown-names";
import { headerTextOf } from "./tables";

/** `label` is set where the element's text starts with it; `anchor` is the label's own element. */
export type LabelledValue = { element: Element; label?: string; anchor?: Element };

const CELL = "td, dd";
/** How a value starts that needs no colon before it: as a figure, or as a date. */
const VALUE_START = String.raw`[#\p{Sc}]?\d|(?:on )?(?:(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*[.,]? ){1,2}\d`;
/** A rate or a count that follows a label, as in "VAT (20%)" or "Subtotal (3 items)". */
const REMARK = String.raw`\s*(?:\((?:[^\(\)]*%|\d+ \p{L}+)\)|(?:@ ?|at )?[\d.,]+ ?%)`;

function siblingsAfter(element: Element): Element[] {
  const siblings = childrenOf(parentOf(element) ?? element);
  return siblings.slice(siblings.indexOf(element) + 1);
}

/** An empty place for a value: by its markup, or because a pair of the same make has its value there. */
function isSlot(element: Element): boolean {
  if (textOf(element) || !element.checkVisibility()) return false;
  if (element.matches(CELL) || markupCalls(element, ["value"])) return true;
  const pair = parentOf(element) as Element;
  const make = (one: Element): string => childrenOf(one).map(shapeOf).join();
  const isFilledTwin = (other: Element): boolean =>
    other !== pair && make(other) === make(pair) && childrenOf(other).every(textOf);
  return childrenOf(parentOf(pair) ?? pair).some(isFilledTwin);
}

/** "Due: 14 May" under "Start:" is the next pair, not the value of Start. */
function isNextPair(next: Element, node: Element): boolean {
  const isAlike = shapeOf(next) === shapeOf(node) && !next.matches(CELL);
  return isAlike && textOf(node).endsWith(":") && /^\p{L}[^\n:]{0,40}:(\s|$)/u.test(textOf(next));
}

/** The first or, where that is struck out, what stands in its place. */
function valueAmong([first, second]: Element[]): Element | undefined {
  const isStruck = first && textOf(first) && !perceive([first], { struck: false })[0]?.text;
  const isSuccessor =
    isStruck && second && (/\d/.test(textOf(first)) ? /\d/.test(textOf(second)) : onSameLine(first, second));
  return isSuccessor && !second.matches("dt, th, label") && !textOf(second).includes(":") ? second : first;
}

/** Three or more bare words of one make, over a row with as many cells. */
function isRowOfHeaders(row?: Element): boolean {
  const [titles, cells] = [row, row?.nextElementSibling].map((one) => (one ? childrenOf(one) : [])) as [
    Element[],
    Element[],
  ];
  const isTitle = (one: Element): boolean => shapeOf(one) === shapeOf(titles[0] ?? one) && !/[\d:]/.test(textOf(one));
  return titles.length > 2 && titles.length === cells.length && titles.every(isTitle) && !row?.matches("tr, dl");
}

/** "Qty" and "Item" over some cards are their headers, and neither is the other's value. */
function isNextHeader(next: Element, node: Element): boolean {
  const isHeader = (one: Element): boolean => /[-_](label|head(er)?)\b/i.test(one.getAttribute("class") ?? "");
  const hasCards = siblingsAfter(next).some((one) => one.childElementCount > 1 && !isHeader(one));
  return isHeader(node) && isHeader(next) && hasCards && !/\d/.test(textOf(next));
}

function afterLabel(label: Element): LabelledValue | undefined {
  const text = textOf(label);
  const node =
    lineage(label).findLast((outer) => outer.textContent.length < text.length * 20 + 500 && textOf(outer) === text) ??
    label;
  const parent = parentOf(node);
  if (!parent) return;
  const siblings = childrenOf(parent);
  const next = valueAmong(siblingsAfter(node).filter((sibling) => textOf(sibling) || isSlot(sibling)));
  const isInText = /[\p{L}\p{N}]/u.test(ownText(parent)) && textOf(parent).startsWith(text);
  const bare = text.replace(/\s*:$/, "");
  // Around an empty value, the whole pair reads like the label alone.
  for (const anchor of lineage(label).slice(0, lineage(label).indexOf(node))) {
    const slot = siblingsAfter(anchor).find(isSlot);
    if (slot) return { element: slot, anchor };
  }
  if (isInText) return { element: parent, label: bare };
  if (next && isNextPair(next, node)) return { element: node, label: bare };
  if (next && (isNextHeader(next, node) || isRowOfHeaders(parent))) return;
  // In a flat run that starts with a figure and ends with a label, each figure comes first.
  const isFigure = (one?: Element): boolean => one !== undefined && /^[^\p{L}]*\d[^\p{L}]*$/u.test(textOf(one));
  const previous = siblings[siblings.indexOf(node) - 1];
  const isFigureFirst =
    siblings.length % 2 === 0 && [siblings[0], previous].every(isFigure) && !isFigure(siblings.at(-1));
  if (previous && isFigureFirst && (!next || isFigure(next))) return { element: previous, anchor: node };
  if (next) return { element: next, anchor: node };
  // A figure drawn over its caption.
  const [figure, ...rest] = siblings.filter((sibling) => sibling !== node && textOf(sibling));
  return figure && rest.length === 0 && /\d/.test(textOf(figure)) ? { element: figure, anchor: node } : undefined;
}

/** The element after a label that is one of several lines of text, as in an address: `<br>Phone: <a>…</a>`. */
function afterLines(key: string, roots: Element[]): LabelledValue[] {
  const isLabel = (node: Node): boolean =>
    node instanceof Text && /:\s*$/.test(node.data) && nameKey(node.data) === key;
  return everythingIn(roots)
    .filter((holder) => holder.childElementCount > 1)
    .flatMap((holder) => [...holder.childNodes].filter(isLabel))
    .flatMap((label) => {
      const element = label.nextSibling?.nodeName === "BR" ? label.nextSibling.nextSibling : label.nextSibling;
      return element instanceof Element && textOf(element) ? [{ element }] : [];
    });
}

/** The values whose labels are the name and a remark. */
function withRemark(name: string, roots: Element[]): LabelledValue[] {
  const start = new RegExp(`^${textPattern(name, "part", "i").source}${REMARK}`, "vi");
  const labels = everythingIn(roots).flatMap((element) =>
    nameKey(ownText(element)).startsWith(nameKey(name)) ? (start.exec(textOf(element))?.[0] ?? []) : [],
  );
  return [...new Set(labels)].flatMap((label) => valuesCalled(label, roots));
}

export function labelledValues(name: string, roots: Element[]): LabelledValue[] {
  const values = valuesCalled(name, roots);
  if (values.length > 0) return values;
  const remarked = withRemark(name, roots);
  return remarked.length > 0 ? remarked : afterLines(nameKey(name), roots);
}

function valuesCalled(name: string, roots: Element[]): LabelledValue[] {
  const key = nameKey(name);
  const cells = select(roots, KINDS.cell.css).filter(
    (cell) =>
      !cell.matches(KINDS.columnHeader.css) && nameKey(headerTextOf(cell) ?? "") === key && cell.checkVisibility(),
  );
  const labels = showing(name, roots).filter(
    (label) => !closest(label, `${CONTROL}, ${KINDS.columnHeader.css}, h1, h2`),
  );
  const start = new RegExp(
    String.raw`^(${textPattern(name, "part", "i").source})\s*(?::|(?=${VALUE_START}))\s*\S`,
    "vi",
  );
  const inline = everythingIn(roots).flatMap((element) => {
    const label = nameKey(ownText(element)).startsWith(key) && start.exec(textOf(element))?.[1];
    return label ? [{ element, label }] : [];
  });
  const beside = labels
    .filter((label) => !inline.some(({ element }) => element === label))
    .flatMap((label) => afterLabel(label) ?? []);
  const written = [...inline, ...beside].filter(
    (value, index, all) => all.findIndex(({ element }) => element === value.element) === index,
  );
  // A footer's "Total" is the total, not each cell of a column called Total.
  return written.length ? written : cells.map((element) => ({ element }));
}
