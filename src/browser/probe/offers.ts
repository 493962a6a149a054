// What a page offers to do, in closed menus too. Which offer serves a goal is for the runner to say.

import { FIELD, INPUT, KINDS, TOGGLE, TYPABLE } from "../../model/element-kinds";
import { wordsOf } from "../../model/name-key";
import type { Offer } from "../../model/offer";
import { allOfKind } from "./by-kind";
import { CONTROL, isPresent, labelsOf } from "./controls";
import {
  childrenOf,
  closest,
  everythingIn,
  focusedElement,
  holds,
  inOneLook,
  lineage,
  parentOf,
  select,
  textOf,
  view,
} from "./dom";
import { elementOf, keepElement } from "./entries";
import { laysOutForm } from "./listings";
import { foldsAround } from "./misses/openers";
import { tidy, wholePage } from "./misses/places";
import { allNamesOf, markupNamesOf } from "./names";
import { isPressable } from "./pressable";

const MOST = 1_000;
const LONGEST_NAME = 80;
const MENU = "[role=menu], [role=listbox], [class*=menu i], [class*=dropdown i], [class*=popover i]";
const OPENER =
  "[aria-haspopup], [aria-expanded], [popovertarget], summary, [role=combobox], [class*=dropdown-toggle], .dropdown";
const MARGIN = `${KINDS.navigation.css}, ${KINDS.header.css}, ${KINDS.sidebar.css}, :is([class*=navbar i], [class*=sidebar i], [class*=topbar i], .header, #header):not(html, body, :has(main, h1, table))`;
const RECORD = "tbody tr:not(:has(table)), [role=row]:has([role$=cell]), article";

function sortOf(element: Element): Offer["sort"] {
  if (element.matches("select")) return "list";
  if (element.matches(TOGGLE)) return "toggle";
  if (element.matches(`${TYPABLE}, [type=file]`)) return "field";
  if (closest(element, KINDS.columnHeader.css)) return "header";
  return element.matches("a[href]:not([href='#'], [href=''], [href^='javascript:'])") ? "link" : "button";
}

function namesOf(element: Element, isShown: boolean): string[] {
  const hints = everythingIn([element])
    .slice(0, 4)
    .flatMap((part) =>
      ["aria-label", "title", "alt", "data-tooltip-content"].map((name) => part.getAttribute(name) ?? ""),
    );
  const text = isShown ? textOf(element) : element.textContent;
  const own = element.matches(INPUT) && isShown ? allNamesOf(element) : [text, element.getAttribute("value") ?? ""];
  const labels = labelsOf(element).map(({ textContent }) => textContent);
  return [...new Set([...own, ...labels, ...hints].map(tidy))].filter((name) => name && name.length < LONGEST_NAME);
}

/** A group's title comes first in it, and is not one of its like. */
function wordsAround(outer: Element): string[] {
  const [first, second] = childrenOf(outer);
  const isTitle = first && second && (first.localName !== second.localName || first.className !== second.className);
  const before = outer.previousElementSibling;
  const titles = [
    isTitle && first,
    before?.matches(`${KINDS.heading.css}, label, button, p, span`) && before,
    ...labelsOf(outer),
  ];
  const texts = titles.map((title) => (title ? tidy(title.textContent) : "")).filter(({ length }) => length < 30);
  return [...texts, ...markupNamesOf(outer), outer.getAttribute("aria-label") ?? ""].flatMap(wordsOf);
}

function groupOf(element: Element): Element | undefined {
  const isBlock = (outer: Element): boolean =>
    select([outer], FIELD).length > 0 && select([outer], KINDS.button.css).length > 0;
  return closest(element, `form, ${KINDS.dialog.css}`) ?? lineage(element).slice(1, 5).find(isBlock);
}

/** A table may only line up a form's fields. */
function isInRecord(element: Element): boolean {
  const record = closest(element, RECORD);
  const table = record?.matches("tr") && closest(record, "table");
  return record !== undefined && !(table && laysOutForm(table));
}

function isOffer(element: Element): boolean {
  if (element.matches("option, [type=hidden]")) return false;
  if (element instanceof HTMLLabelElement && element.control && view(element.control).seen) return false;
  if (element.matches(`${CONTROL}, ${OPENER}, ${KINDS.columnHeader.css}`)) return true;
  const isItem = element.matches(`:is(${MENU}) > :is(li, [class*=item i]), a`) && !element.querySelector(CONTROL);
  return isItem || (element.checkVisibility() && isPressable(element));
}

export function offers(within?: number): Offer[] {
  return inOneLook(() => {
    const [dialogs, focused] = [allOfKind("dialog", wholePage()), focusedElement()];
    const groups: Element[] = [];
    const around = new Map<Element, string[]>();
    const placeOf = (element: Element): Offer["place"] => {
      if (dialogs.some((dialog) => holds(dialog, element))) return "dialog";
      if (isInRecord(element)) return "record";
      return closest(element, KINDS.footer.css) ? "footer" : closest(element, MARGIN) && "margin";
    };
    const offerOf = (element: Element): Offer => {
      const [isShown, group, sort] = [isPresent(element), groupOf(element), sortOf(element)];
      if (group && !groups.includes(group)) groups.push(group);
      const outers = lineage(element)
        .slice(1, 6)
        .filter((outer) => !outer.matches("html, body, main"));
      for (const outer of outers) if (!around.has(outer)) around.set(outer, wordsAround(outer));
      const href = sort === "link" ? (element as HTMLAnchorElement).href : undefined;
      const marks = everythingIn([element]).slice(0, 6).flatMap(markupNamesOf);
      return {
        id: keepElement(element),
        sort,
        names: namesOf(element, isShown),
        isLettered:
          /\p{L}{2}/u.test(isShown ? textOf(element) : element.textContent) &&
          !element.querySelector("[class*=material- i], mat-icon"),
        marks: [...marks, href?.match(/([\w-]+)(\.\w+)?\/?(\?.*)?$/)?.[1] ?? ""].flatMap(wordsOf),
        around: [...new Set(outers.flatMap((outer) => around.get(outer) ?? []))],
        isShown,
        href,
        options: element instanceof HTMLSelectElement ? [...element.options].map(({ label }) => label) : undefined,
        order: closest(element, "[aria-sort]")?.getAttribute("aria-sort") ?? undefined,
        opens: element.matches(OPENER)
          ? element.matches("[aria-expanded=true], [open] > summary")
            ? "open"
            : "closed"
          : undefined,
        place: placeOf(element),
        group: group && groups.indexOf(group),
        isInForm: closest(element, "form") !== undefined,
        isSubmit: element.matches(KINDS.submitButton.css),
        isSearch: element.matches(KINDS.searchBox.css),
        isPassword: element.matches(KINDS.password.css),
        hasFocus: element === focused,
        hasValue: sort === "field" && Boolean((element as HTMLInputElement).value),
        text: element.matches("input[type=text], input:not([type])") ? (element as HTMLInputElement).value : undefined,
      };
    };
    // A long table has its like many times over, and must not crowd out what follows it.
    const { inRecords = [], others = [] } = Object.groupBy(
      everythingIn(within === undefined ? wholePage() : [elementOf(within)]).filter(isOffer),
      (element) => (closest(element, RECORD) ? "inRecords" : "others"),
    );
    return [...others, ...inRecords].slice(0, MOST).map(offerOf);
  });
}

/** What opens the menu that hides an offer, where the markup ties the two or puts them side by side. */
export function openerOf(id: number): { id: number; by: "click" | "point" } | undefined {
  const [fold] = foldsAround(elementOf(id));
  const parent = fold && parentOf(fold.part);
  if (!fold || !parent || closest(elementOf(id), `${KINDS.dialog.css}, .modal`)) return;
  if (fold.opener && view(fold.opener).seen) return { id: keepElement(fold.opener), by: fold.by ?? "click" };
  if (!fold.part.matches(MENU) && !parent.matches(MENU)) return;
  const beside = everythingIn(childrenOf(parent)).filter((one) => isOffer(one) && view(one).seen);
  const opener = parent.matches(OPENER) && beside.length === 0 ? parent : beside.length === 1 ? beside[0] : undefined;
  return opener && view(opener).seen ? { id: keepElement(opener), by: "click" } : undefined;
}
