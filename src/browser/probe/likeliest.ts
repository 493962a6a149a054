// Of several controls that go by one name, the one that a person would use without a thought.

import { narrowed } from "../../base/narrowed";
import { FIELD, KINDS, RECORD, TYPABLE } from "../../model/element-kinds";
import { hasLetter } from "../../model/name-key";
import type { Purpose } from "../../model/query";
import { makeOf } from "../portable/make-of";
import { CONTROL } from "./controls";
import { boxOf, closest, everythingIn, focusedElement, holds, lineage, ownText, select, textOf } from "./dom";
import { listensToPresses } from "./listeners";
import { plainListings } from "./listings";
import { isInMargin } from "./margins";
import { elementOf, type Match } from "./match";

/** More than these are the controls of a list's rows. */
const MOST_RIVALS = 6;

const follows = (one: Element, other: Element): boolean =>
  (other.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING) > 0;

/** A panel that slides out waits behind a bar, and no scrolling brings it out. */
function isTuckedAway(element: Element): boolean {
  if (!lineage(element).some((outer) => getComputedStyle(outer).position === "fixed")) return false;
  const { left, top, width, height } = boxOf(element);
  const [front, ...behind] = document.elementsFromPoint(left + width / 2, top + height / 2);
  const isOwn =
    front &&
    lineage(element)
      .slice(0, 3)
      .some((outer) => holds(outer, front));
  return !isOwn && behind.includes(element);
}

function isChanged(field: Element): boolean {
  if (!(field instanceof HTMLSelectElement))
    return window.pageView.typedIn.has(field) && ((field as HTMLInputElement).value ?? field.textContent) !== "";
  const first = [...field.options].findIndex(({ defaultSelected }) => defaultSelected);
  return field.selectedIndex !== Math.max(first, 0) && field.selectedIndex >= 0;
}

function isInFormInHand(element: Element): boolean {
  const focused = focusedElement();
  const form = focused?.matches(TYPABLE) && (focused as HTMLInputElement).value && closest(focused, "form");
  return !!form && holds(form, element);
}

function sendsEntries(element: Element): boolean {
  const form = element.matches(KINDS.button.css) && closest(element, "form");
  if (!form) return false;
  // A script may set a list's value itself, so of forms that are alike only what was typed tells one apart.
  const isOneOfMany = [...document.forms].some((other) => other !== form && makeOf(other).key === makeOf(form).key);
  return select([form], isOneOfMany ? TYPABLE : FIELD).some(isChanged);
}

function leadsHere(element: Element): boolean {
  const href = element instanceof HTMLAnchorElement && !element.getAttribute("href")?.includes("#") && element.href;
  return href === location.origin + location.pathname || href === location.href;
}

const isOfForm = (element: Element): boolean =>
  element.matches(FIELD) || (element.matches(KINDS.submitButton.css) && closest(element, "form") !== undefined);

/** Two links to one address are one choice. */
export function areOneLink(elements: Element[]): boolean {
  const isPlainLink = (link: Element): boolean =>
    link.matches(
      "a[href]:not([href='#'], [href=''], [href^='javascript:'], [onclick], [data-method], [data-turbo-method])",
    );
  const links = elements as HTMLAnchorElement[];
  return links.every((link) => isPlainLink(link) && link.href === links[0]?.href);
}

function isInRecord(control: Element): boolean {
  const record = closest(control, RECORD);
  return !!record && everythingIn([record]).some((one) => hasLetter(ownText(one)) && !closest(one, CONTROL));
}

/** A long form has its button at both ends, and each sends the same. */
function areOneButton(elements: Element[]): boolean {
  const settingsOf = (button: Element): string =>
    [...button.attributes]
      .filter(({ name }) => !/^(id|class|style|tabindex|accesskey)$/.test(name))
      .map(({ name, value }) => `${name}=${value}`)
      .join();
  const [first, second, third] = elements as [HTMLButtonElement, HTMLButtonElement, Element?];
  const sends = (button: Element): boolean =>
    button.matches("form:is([action], [method]) [type=submit]") && !listensToPresses(button) && !isInRecord(button);
  return !third && elements.every(sends) && first.form === second.form && settingsOf(first) === settingsOf(second);
}

/** A list has its bar of controls over it, and again under it. */
function areOneBar(elements: Element[]): boolean {
  const [first, second, third] = elements as [Element, Element, Element?];
  const barOf = (control: Element): string => textOf(lineage(control)[2] ?? control);
  const shared = lineage(first).find((outer) => holds(outer, second));
  if (third || !shared || first.className !== second.className || barOf(first) !== barOf(second)) return false;
  const [listing, other] = plainListings([shared]);
  const isBetween = (one: Element): boolean => follows(one, first) && follows(second, one) && !holds(one, second);
  if (!listing?.items.length || other || !listing.items.every(isBetween)) return false;
  const isListed = (heading: Element): boolean => listing.items.some((item) => holds(item, heading));
  return select([shared], KINDS.heading.css).filter(isBetween).every(isListed);
}

export function likeliest(matches: Match[], purpose: Purpose, roots: Element[]): Match[] {
  if (matches.length < 2 || !/^(click|fill|choose)$/.test(purpose)) return matches;
  const all = matches.map(elementOf);
  if (purpose === "click" && areOneLink(all)) return matches.slice(0, 1);
  if (all.length > MOST_RIVALS)
    return purpose === "fill" ? narrowed(matches, (one) => isInFormInHand(elementOf(one))) : matches;
  const inUse = narrowed(
    all,
    (one) => !isTuckedAway(one),
    purpose === "click" ? sendsEntries : isInFormInHand,
    (one) => !leadsHere(one) || !all.some(isOfForm),
  );
  // A margin's search box or sign-in form is on each page, so the content's own is the one that the page is for.
  const left = inUse.every(isOfForm) ? narrowed(inUse, (one) => !isInMargin(one, roots)) : inUse;
  const isOne = left.length > 1 && (areOneButton(left) || areOneBar(left));
  return matches.filter((match) => (isOne ? left.slice(0, 1) : left).includes(elementOf(match)));
}
