// Controls as a person meets them: which are there, and what must be pressed to reach one.

import { INPUT, TOGGLE } from "../../model/element-kinds";
import { readCode } from "../portable/read-code";
import { type Offset, spotInDiagram } from "./diagrams";
import { boxOf, closest, holds, lineage, parentOf, select, textOf, view } from "./dom";

export const PRESSABLE =
  "a[href], button, summary, input, [onclick], [role=button], [role=link], [role=tab], [role=option], [role^=menuitem], [role=treeitem], [role=columnheader]";
export const CONTROL = `${PRESSABLE}, ${INPUT}`;

/** The web component that is this input and no other. */
export function hostOf(element: Element): Element | undefined {
  const root = element.getRootNode();
  if (!(root instanceof ShadowRoot) || !element.matches(INPUT)) return;
  return select([root.host], INPUT).length === 1 ? root.host : undefined;
}

/** A form-associated host has labels, though it need not tell of them. */
function labelsOfHost(host: Element): Element[] {
  const all = (host.getRootNode() as Document | ShadowRoot).querySelectorAll("label");
  return [...new Set([...[...all].filter(({ control }) => control === host), ...labelsOf(host)])];
}

/** Two forms may use one id. The browser then gives all its labels to the first field, but a person does not. */
function ownLabelsOf(element: Element): Element[] {
  const { labels, form, id } = element as HTMLInputElement;
  if (!labels || labels.length > 0 || !id || !form) return [...(labels ?? [])];
  const all = [...Element.prototype.querySelectorAll.call(form, "label")] as HTMLLabelElement[];
  return all.filter(({ htmlFor, control }) => htmlFor === id && (control as HTMLInputElement)?.form !== form);
}

export function labelsOf(element: Element): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const named = (element.getAttribute("aria-labelledby") ?? "")
    .split(/\s+/)
    .flatMap((id) => root.getElementById(id) ?? []);
  const host = hostOf(element);
  return [...ownLabelsOf(element), ...named, ...(host ? labelsOfHost(host) : [])];
}

export function isCaretOfEditor(element: Element): boolean {
  return element.matches("textarea, [role=textbox]") && readCode([element])[0] !== undefined;
}

/** A code may be typed into one clear input, and drawn in a row of boxes under it. */
function liesOverSlots(input: Element, parent: Element): boolean {
  const { left, right, top, bottom, width } = boxOf(input);
  const isSlot = (other: Element): boolean => {
    const box = boxOf(other);
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    return box.width < width / 3 && x > left && x < right && y > top && y < bottom && view(other).seen;
  };
  return width > 0 && select([parentOf(parent) ?? parent], "div, span, li").filter(isSlot).length >= 4;
}

/** A component may keep its empty field clear until it has the focus, and draw its label in that place. */
function restsUnderLabel(field: Element): boolean {
  const host = hostOf(field);
  if (!host || (field as HTMLInputElement).value || !textOf(host)) return false;
  const [own, whole] = [boxOf(field), boxOf(host)];
  const isWithin = own.left >= whole.left - 1 && own.right <= whole.right + 1 && own.top >= whole.top - 1;
  const isDrawn = host.checkVisibility({ opacityProperty: true });
  return isDrawn && isWithin && own.width * own.height > (whole.width * whole.height) / 8;
}

/** Pages hide real inputs behind styled labels and shapes; such an input is there as long as its stand-in is. */
export function isPresent(element: Element): boolean {
  if (view(element).seen) return true;
  const parent = parentOf(element);
  if (isCaretOfEditor(element)) return true;
  if (!parent || !element.matches("input, select, textarea")) return false;
  const hasBox = element.checkVisibility({ visibilityProperty: true });
  if (element.matches(`${TOGGLE}, [type=file]`)) {
    return (
      labelsOf(element).some((label) => view(label).seen) ||
      ((hasBox || element.matches("[type=file]")) && view(parent).seen)
    );
  }
  if (hasBox && restsUnderLabel(element)) return true;
  // The input of a custom list is a caret inside the widget, and that of a slider is inside its thumb.
  const isCaret = element.matches("[role=combobox], [type=range]") || liesOverSlots(element, parent);
  return (
    hasBox &&
    (isCaret
      ? lineage(parent)
          .slice(0, 2)
          .some((widget) => view(widget).seen)
      : element.matches("select") && boxOf(element).width > 8 && view(parent).seen)
  );
}

export function elementAt(x: number, y: number): Element | undefined {
  let hit = document.elementFromPoint(x, y);
  for (
    let inner = hit?.shadowRoot?.elementFromPoint(x, y);
    inner && inner !== hit;
    inner = hit.shadowRoot?.elementFromPoint(x, y)
  )
    hit = inner;
  return hit ?? undefined;
}

/** What lies on top of the element's middle, if anything does. */
export function coverOf(element: Element): Element | undefined {
  const middle = (): [number, number] => {
    const box = element.getClientRects()[0] ?? boxOf(element);
    return [box.left + box.width / 2, box.top + box.height / 2];
  };
  const cover = (): Element | undefined => {
    const hit = elementAt(...middle()) ?? document.documentElement;
    return holds(element, hit) ? undefined : hit;
  };
  if (cover()) element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return cover();
}

/** A backdrop that shuts the element off, as opposed to a list that happens to hang over it. */
export function backdropOver(element: Element): Element | undefined {
  const cover = coverOf(element);
  const isOwnSheet = cover && isCaretOfEditor(element) && holds(parentOf(element) ?? element, cover);
  if (!cover || holds(cover, element) || isOwnSheet)
    return (
      closest(element, "[inert]") ??
      [...document.querySelectorAll("dialog:modal")].find((modal) => !holds(modal, element))
    );
  return lineage(cover).find((layer) => {
    const { width, height } = boxOf(layer);
    const isLayer = !holds(layer, element) && /absolute|fixed/.test(getComputedStyle(layer).position);
    return layer.matches("dialog:modal") || (isLayer && width * height > (innerWidth * innerHeight) / 2);
  });
}

/** The way from a label's middle to a place on it that belongs to no link or button, if the middle does. */
function clearSpotOn(label: Element): Offset | undefined {
  const STEP = 6;
  const taken = select([label], "a, button, [role=link], [role=button], [onclick], select, textarea")
    .filter((inner) => inner !== label)
    .flatMap((inner) => [...inner.getClientRects()]);
  const isClear = ({ x, y }: Offset): boolean =>
    taken.every(({ left, top, right, bottom }) => x < left - 2 || x > right + 2 || y < top - 2 || y > bottom + 2);
  const middleOf = ({ x, y, width, height }: DOMRect): Offset => ({ x: x + width / 2, y: y + height / 2 });
  const middle = middleOf(boxOf(label));
  const lines = [...label.getClientRects()];
  if (lines.map(middleOf).every(isClear)) return;
  for (const { left, top, right, bottom, height } of lines)
    for (let y = top + Math.min(height / 2, 2 * STEP); y < bottom; y += STEP)
      for (let x = left + STEP; x < right; x += STEP)
        if (isClear({ x, y })) return { x: x - middle.x, y: y - middle.y };
}

/** A widget may hide a native list and stand beside it, while the label still points at the hidden one. */
function widgetLabelledBy(text: Element): Element | undefined {
  const label = closest(text, "label") as HTMLLabelElement | undefined;
  const list = label?.control;
  if (!list?.matches("select, input[type=text]") || isPresent(list)) return;
  const isOtherField = (other: Element): boolean =>
    other.matches(INPUT) || select([other], "label").some((one) => view(one).seen);
  const isWidget = (other: Element): boolean =>
    view(other).seen && !isOtherField(other) && select([other], "input, [tabindex]").length > 0;
  const [only, rival] = [list.previousElementSibling, list.nextElementSibling].filter((one) => one && isWidget(one));
  return only && !rival ? only : undefined;
}

/** Where a click for this element goes: on itself, through its own shape, or on a stand-in such as its label. */
export function surfaceOf(element: Element): { element: Element; through: boolean; offset?: Offset } {
  const isInput = element.matches(INPUT);
  if (!isInput && element.matches(CONTROL) && !(element instanceof SVGElement)) return { element, through: false };
  const standIn = isInput ? undefined : widgetLabelledBy(element);
  if (standIn) return { element: standIn, through: false };
  const { width, height } = boxOf(element);
  const hasRoom = width > 2 && height > 2;
  const cover = hasRoom ? coverOf(element) : undefined;
  if (hasRoom && !cover) return { element, through: false };
  const spot = cover && spotInDiagram(element, cover);
  if (spot) return { element, ...spot };
  // Plain text in a card lies under the card's stretched link.
  if (!isInput)
    return {
      element,
      through:
        !!cover?.matches("a[href]") &&
        lineage(element)
          .slice(0, 3)
          .some((card) => holds(card, cover) && card !== document.body),
    };

  const label = labelsOf(element).find((label) => label.matches("label") && view(label).seen);
  const widget = lineage(element)
    .slice(1, 4)
    .findLast((wrapper) => select([wrapper], INPUT).filter(isPresent).length === 1 && boxOf(wrapper).height < 120);
  const link = cover && closest(cover, "a[href], button");
  const isOnLink = link && (link.matches("a") || (label && holds(label, link))) && !holds(link, element);
  if (cover && !isOnLink && [label, widget].some((own) => own && holds(own, cover))) return { element, through: true };
  if (label && element.matches(TOGGLE)) return { element: label, through: false, offset: clearSpotOn(label) };
  return {
    element: hasRoom
      ? element
      : (lineage(element).find((wrapper) => boxOf(wrapper).width > 8 && view(wrapper).seen) ?? element),
    through: false,
  };
}
