// Elements that a line names only by their kind: "the dialog", "the second row", "the heading".

import { isOneOf, KINDS, type Kind, RECORD, TYPABLE } from "../../model/element-kinds";
import { nameKey } from "../../model/name-key";
import type { Purpose, Query } from "../../model/query";
import { isOfOneMake } from "../portable/is-of-one-make";
import { makeOf } from "../portable/make-of";
import { CONTROL, isPresent } from "./controls";
import {
  boxOf,
  childrenOf,
  closest,
  everythingIn,
  focusedElement,
  holds,
  isFloating,
  lineage,
  outermost,
  parentOf,
  prefer,
  select,
  shapeOf,
  textOf,
  view,
} from "./dom";
import { boxesOverBackdrop } from "./layers";
import { isProse, laysOutForm, plainListings } from "./listings";
import { isInMargin, topBars } from "./margins";
import { ACTS_ON, type Match, ranked } from "./match";
import { allNamesOf, markupCalls, markupNamesOf } from "./names";
import { contentOf, isBrand } from "./page-parts";
import { isRepeated } from "./regions";
import { dataRows, headerTextOf } from "./tables";

const MARKED_IN = ["class", "id", "name", "data-testid", "data-test", "data-cy", "data-icon"];

function isThere(element: Element, kind: Kind): boolean {
  // An empty list has no height, yet it is there to be counted or dropped on.
  if (kind === "list" && !element.textContent.trim()) return element.checkVisibility({ visibilityProperty: true });
  // The shell of a dialog or a toast often stays on the page with nothing in it.
  const hasContent = (): boolean =>
    textOf(element) !== "" || select([element], `${CONTROL}, iframe, img`).some((inner) => view(inner).seen);
  return view(element).seen && (!isOneOf(kind, "toast", "tooltip", "dialog") || hasContent());
}

/** The items of a place that has no list markup: its table's rows, or what repeats in it. */
function itemsIn(roots: Element[]): Element[] {
  if (select(roots, KINDS.table.css).length > 0) return dataRows(roots);
  // Items of one template may differ in a class, and none of them may be skipped for that.
  const isTwin = (one: Element, other?: Element | null): boolean =>
    one.childElementCount > 0 &&
    one.parentElement === other?.parentElement &&
    one.classList.length > 1 &&
    isOfOneMake(makeOf(one), makeOf(other));
  const hasPeer = (one: Element): boolean =>
    isRepeated(one) || isTwin(one, one.nextElementSibling) || isTwin(one, one.previousElementSibling);
  const [first, ...others] = outermost(
    everythingIn(roots).filter((element) => !roots.includes(element) && hasPeer(element) && textOf(element)),
  );
  return first ? [first, ...others.filter((one) => shapeOf(one) === shapeOf(first) || isTwin(one, first))] : [];
}

/** A tall, narrow column beside the page's wide one, in a layout that does not mark it. */
function isSideColumn(element: Element): boolean {
  const [parent, own] = [parentOf(element), boxOf(element)];
  if (!parent || own.height < 300 || own.width < 120 || own.width > innerWidth / 3) return false;
  const isMain = (other: Element): boolean => {
    const { top, width } = boxOf(other);
    return Math.abs(top - own.top) < 40 && width > Math.max(own.width * 1.5, innerWidth * 0.4);
  };
  return childrenOf(parent).some(isMain) && !closest(element, RECORD) && !isRepeated(parent) && textOf(element) !== "";
}

/** Every visible element of a kind, by its markup or else by its classes. */
export function allOfKind(kind: Kind, roots: Element[]): Element[] {
  if (kind === "row")
    return select(roots, `${KINDS.table.css}, ${KINDS.row.css}`).length ? dataRows(roots) : allOfKind("item", roots);
  const { css, marks = [], holds: isPlace } = KINDS[kind];
  const isScoped = roots[0] !== document.documentElement;
  // "The list in the Tasks list" is that list, but a card is not in itself.
  const mayBeRoot = !isPlace || isOneOf(kind, "list", "table", "form");
  const all = (css: string): Element[] => select(roots, css).filter((element) => mayBeRoot || !roots.includes(element));
  const certain = all(css).filter((element) => isThere(element, kind));
  // A table that is only a header belongs to the one that scrolls under it.
  if (kind === "table") return prefer(certain, (table) => !table.matches("table:not(:has(tbody))"));
  if (certain.length) return isOneOf(kind, "item", "card", "menu") ? outermost(certain) : certain;

  const isMeant = (element: Element): boolean =>
    !element.matches(`html, body, ${CONTROL}`) && (!isOneOf(kind, "dialog", "tooltip") || isFloating(element));
  // Only those with a mark somewhere in these attributes are worth a closer look.
  const hinted = marks.flatMap((mark) => MARKED_IN.map((attribute) => `[${attribute}*="${mark}" i]`));
  const likely = marks.length ? all([...hinted, "svg:has(> use)"].join()) : [];
  const marked = outermost(likely.filter((one) => markupCalls(one, marks) && isMeant(one) && isThere(one, kind)));
  if (kind === "dialog" && marked.length === 0) return boxesOverBackdrop().filter((box) => all("*").includes(box));
  if (kind === "main") return contentOf(roots);
  if (kind === "sidebar" && marked.length === 0) return outermost(all("*").filter(isSideColumn));
  if (marked.length || !isScoped) return marked;
  return kind === "card" ? allOfKind("item", roots) : kind === "item" ? itemsIn(roots) : [];
}

function isMenu(list: Element): boolean {
  const items = childrenOf(list);
  const isLink = (item: Element): boolean => select([item], "a").map(textOf).join("\n") === textOf(item);
  return (
    closest(list, "nav, [role=navigation], [role=tablist], footer") !== undefined ||
    (items.length > 0 && items.every(isLink))
  );
}

function isOnTop(element: Element): boolean {
  const { left, top, width, height } = boxOf(element);
  const hit = document.elementFromPoint(left + width / 2, top + height / 2);
  return !!hit && (holds(element, hit) || holds(hit, element));
}

/** It is in no margin, and does more than line up a form. */
function isContent(element: Element, kind: Kind, roots: Element[]): boolean {
  const holder = kind === "card" ? undefined : closest(element, `${KINDS.table.css}, ${KINDS.list.css}`);
  return !isInMargin(element, roots) && !(holder && laysOutForm(holder));
}

/** Anything would be absent from a page's menus and notes, so where those are its only lists, a table is meant. */
function listsMeant(lists: Element[], roots: Element[]): Element[] | undefined {
  const tables = outermost(allOfKind("table", roots).filter((table) => isContent(table, "table", roots)));
  const isCellOf = (table: Element, list: Element): boolean => holds(table, list) && headerTextOf(list) !== undefined;
  const own = lists.filter((list) => !isProse(list) && !tables.some((table) => isCellOf(table, list)));
  return [prefer(own, (list) => !isMenu(list)), tables, lists].find(({ length }) => length > 0);
}

/** "The list" and "the dialog": those that a person would mean. */
export function plainRegions(kind: Kind, roots: Element[]): Element[] {
  const all = kind === "row" ? allOfKind(kind, roots) : outermost(allOfKind(kind, roots));
  if (kind === "dialog") return prefer(all, isOnTop);
  if (isOneOf(kind, "header", "footer"))
    return prefer(all, (element) => !closest(element, `${RECORD}, ${KINDS.dialog.css}`));
  if (!isOneOf(kind, "table", "row", "list", "item", "card")) return all;
  const content = all.filter((element) => isContent(element, kind, roots));
  if (kind === "list") return listsMeant(content, roots) ?? prefer(all, (list) => !isMenu(list));
  const meant = content.length > 0 ? content : all;
  return kind === "item" ? prefer(meant, (item) => !isMenu(parentOf(item) ?? item)) : meant;
}

const BUTTON = KINDS.button.css;
const SIGN_IN = /\b(log|sign)[ _-]?(in|on)\b/i;

/** On a first screen the name is asked for alone. A newsletter's field is alone too, so the page must say "sign in". */
function loneLoginName(inputs: Element[]): Element[] {
  const titles = [
    document.title,
    location.pathname,
    location.hash,
    ...select([document.documentElement], "h1, h2, h3").map(textOf),
  ];
  const isName = (input: Element): boolean =>
    !closest(input, KINDS.footer.css) &&
    /user|e-?mail|login/i.test([...allNamesOf(input), ...markupNamesOf(input)].join());
  return titles.some((title) => SIGN_IN.test(title)) ? inputs.filter(isName) : [];
}

const signsIn = (button: Element): boolean =>
  allNamesOf(button).some((name) => /^(log|sign)(in|on)$/.test(nameKey(name)));

/** A sign-up form beside the sign-in form asks for a password too. */
function signInPasswords(roots: Element[]): Element[] {
  const isOfSignIn = (field: Element): boolean => {
    const holder = lineage(field).find((outer) => outer.matches("form") || select([outer], BUTTON).length > 0);
    return holder !== undefined && select([holder], BUTTON).some(signsIn);
  };
  const all = prefer(select(roots, KINDS.password.css).filter(isPresent), isOfSignIn);
  return prefer(all, (field) => !field.matches("[autocomplete=new-password]"));
}

/** The name field and the button that go with a password field, or any form's own button. */
function partOfForm(kind: "loginName" | "submitButton", roots: Element[]): Match[] {
  const focused = focusedElement();
  const inHand =
    kind === "submitButton" &&
    focused?.matches(TYPABLE) &&
    (focused as HTMLInputElement).value &&
    closest(focused, "form");
  const [password] = signInPasswords(inHand && roots.some((root) => holds(root, inHand)) ? [inHand] : roots);
  const form = password && closest(password, "form");
  const all = select(form ? [form] : roots, KINDS[kind].css).filter(isPresent);
  if (kind === "loginName") {
    const above = password ? all.filter((input) => boxOf(input).top <= boxOf(password).top) : [];
    return (password ? above.slice(-1) : loneLoginName(all)).map((input) => ranked(input));
  }
  if (!password) {
    const isLeft = (button: Element): boolean => !focused || closest(button, "form") !== closest(focused, "form");
    return all.filter((button) => closest(button, "form")).map((button) => ranked(button, isLeft(button)));
  }
  const scripted = select(form ? [form] : roots, KINDS.button.css).filter((one) => isPresent(one) && signsIn(one));
  return [...new Set([...all, ...scripted])]
    .filter((button) => boxOf(button).bottom > boxOf(password).top)
    .map((button) => ranked(button, !signsIn(button), !button.matches("[type=submit]")));
}

/** Where the markup has no list of content, what repeats there is the list, and its blocks are the items. */
function plainlyMeant(kind: Kind, roots: Element[]): Match[] {
  const marked = plainRegions(kind, roots);
  const isWholePage = roots[0] === document.documentElement;
  if (isWholePage && (kind === "header" ? marked.length < 2 : kind === "navigation" && marked.length === 0)) {
    const elements = topBars(marked[0]);
    return elements.length > 0 ? [ranked({ elements })] : [];
  }
  const isMarkupSilent = isOneOf(kind, "list", "item") && !marked.some((one) => isContent(one, kind, roots));
  const listings = isMarkupSilent ? plainListings(roots) : [];
  if (listings.length === 0) return marked.map((element) => ranked(element));
  if (kind === "list") return listings.map(({ elements }) => ranked({ elements }));
  return listings.length === 1 ? listings.flatMap(({ items }) => items.map((item) => ranked(item))) : [];
}

/** The site's name is on each page, so it is the heading of none that has another. */
function asMainHeading(heading: Element, roots: Element[]): Match {
  const level = Number(heading.getAttribute("aria-level") ?? heading.localName.slice(1));
  const isAside = closest(heading, `${KINDS.navigation.css}, ${KINDS.sidebar.css}`) !== undefined;
  const size = Number.parseFloat(getComputedStyle(heading).fontSize);
  return ranked(heading, isAside, isBrand(heading), level, isInMargin(heading, roots), 1_000 - size);
}

export function byKind({ kind = "text", ordinal }: Query, purpose: Purpose, roots: Element[]): Match[] {
  if (kind === "loginName" || kind === "submitButton") return partOfForm(kind, roots);
  if (kind === "password" && !ordinal) return signInPasswords(roots).map((field) => ranked(field));
  const { css, holds: isPlace, marks } = KINDS[kind];
  if (isPlace || marks) {
    if (purpose === "count" && kind !== "row") return allOfKind(kind, roots).map((one) => ranked(one));
    // A person who counts tables counts those of forms too.
    if (kind === "table" && ordinal)
      return outermost(allOfKind(kind, roots)).map((table) => ranked(table, isInMargin(table, roots)));
    // What can be searched as a list does not prove that there is one.
    return purpose === "presence" ? plainRegions(kind, roots).map((one) => ranked(one)) : plainlyMeant(kind, roots);
  }
  const all = outermost(
    select(roots, css).filter((element) => element.matches(ACTS_ON[purpose] ?? "*") && isPresent(element)),
  );
  if (kind !== "heading" || ordinal || purpose === "count") return all.map((element) => ranked(element));
  return all.map((heading) => asMainHeading(heading, roots));
}
