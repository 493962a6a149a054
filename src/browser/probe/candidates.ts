// The elements that a description may mean. Which one it does is for the language to say.

import type { Candidate, Survey } from "../../model/candidate";
import { FIELD, INPUT, KINDS, type Kind, RECORD, TYPABLE } from "../../model/element-kinds";
import { hasLetter, wordsOf } from "../../model/name-key";
import type { Purpose } from "../../model/query";
import { allOfKind } from "./by-kind";
import { CONTROL, isPresent, labelsOf } from "./controls";
import { boxOf, closest, everythingIn, focusedElement, holds, lineage, ownText, parentOf, select, textOf } from "./dom";
import { entryOf, keepElement } from "./entries";
import { ACTS_ON } from "./match";
import { allNamesOf, markupNamesOf } from "./names";
import { kindOf, titlesOf, wordsIn } from "./places";
import { wordsAround } from "./pointing";
import { pathTo, selectorsOf } from "./selectors";

const MOST = 120;
const LONGEST = 200;

function showsPointer(element: Element): boolean {
  const isPointing = (one?: Element): boolean => !!one && getComputedStyle(one).cursor === "pointer";
  return isPointing(element) && !isPointing(parentOf(element));
}

const isControl = (element: Element): boolean => element.matches(CONTROL) || showsPointer(element);

/** A list of orders is what people call the sort or the filter, whatever its markup says. */
function offersOrders(element: Element): boolean {
  const ORDER = /\b(a|z|low(est)?|high(est)?) ?(to|-|–|>) ?(a|z|low(est)?|high(est)?)\b|\b(as|des)cending\b/i;
  return (
    element instanceof HTMLSelectElement && [...element.options].filter(({ label }) => ORDER.test(label)).length > 1
  );
}

function marksOf(element: Element, withIcon: boolean): string[][] {
  const lastPart = (address?: string | null): string => address?.match(/([\w-]+)(\.\w+)*\/?([?#].*)?$/)?.[1] ?? "";
  const namesOf = (one: Element): string[] => [
    ...markupNamesOf(one),
    ...["src", "href"].map((name) => lastPart(one.getAttribute(name)?.slice(0, LONGEST))),
    one.getAttribute(one.matches("input") ? "type" : "rel") ?? "",
    ...(offersOrders(one) ? ["sort", "sorting", "filter"] : []),
    // An icon font draws a word as a picture.
    one.matches("[class*=material- i], mat-icon") ? ownText(one) : "",
  ];
  const parts = withIcon ? everythingIn([element]).slice(0, 8) : [element];
  return parts
    .flatMap(namesOf)
    .map(wordsOf)
    .filter(({ length }) => length > 0);
}

/** Cheap, since working out names is not. */
function mayHold(element: Element, needles: string[]): boolean {
  const isWhole = element.matches(`${CONTROL}, i, svg, [class*=icon i]`);
  const parts = isWhole ? everythingIn([element]).slice(0, 8) : [element];
  const attributes = parts.flatMap((part) => [...part.attributes].map(({ value }) => value.slice(0, LONGEST)));
  const text = [isWhole ? element.textContent : ownText(element), ...attributes].join(" ").toLowerCase();
  return needles.some((needle) => text.includes(needle));
}

function edgesOf(element: Element): string[] {
  const { left, top, width, height } = boxOf(element);
  const [x, y] = [(left + width / 2) / innerWidth, (top + height / 2) / innerHeight];
  return [x < 0.5 ? "left" : "right", y < 0.5 ? "top" : "bottom"];
}

function submitButtonIn(roots: Element[]): Element | undefined {
  const focused = focusedElement();
  const isFilledIn = (form: Element): boolean =>
    select([form], FIELD).some((field) => isPresent(field) && !field.matches(KINDS.searchBox.css));
  const [only, other] = select(roots, "form").filter(isFilledIn);
  const form = (focused?.matches(INPUT) && closest(focused, "form")) || (other ? undefined : only);
  const buttons = form ? select([form], KINDS.submitButton.css).filter(isPresent) : [];
  const stated = buttons.filter((button) => button.matches("[type=submit]"));
  return [stated, buttons].find(({ length }) => length === 1)?.[0];
}

function sortOf(element: Element): Candidate["sort"] {
  if (element.matches(FIELD)) return "field";
  if (isControl(element) || closest(element, "label") || closest(element, CONTROL)?.textContent === element.textContent)
    return "control";
  const isRegion = KINDS[kindOf(element) ?? "text"].holds && !ownText(element);
  return isRegion ? "region" : "text";
}

function candidateOf(element: Element, needles: string[], submit?: Element, onlyField?: Element): Candidate {
  const sort = sortOf(element);
  const [text, marks] = [textOf(element), marksOf(element, sort === "control")];
  const isPlain = sort === "text" && !element.matches("img, svg");
  const names =
    sort === "region" ? titlesOf(element) : isPlain ? [ownText(element) && wordsIn(element)] : allNamesOf(element);
  const outer = lineage(element).slice(1, 4);
  const isTelling = (words: string[]): boolean => needles.some((needle) => words.join(" ").includes(needle));
  const findsItsLike = (css: string): boolean =>
    [...document.querySelectorAll(css)].every(
      (other) => other.localName === element.localName && (other === element || isTelling(marksOf(other, true).flat())),
    );
  const selectors = selectorsOf(element, sort === "control").filter(({ css }) => element.matches(css));
  const telling = selectors.find(({ css, words }) => isTelling(words) && findsItsLike(css));
  const alone = selectors.find(({ css }) => document.querySelectorAll(css).length === 1);
  return {
    id: keepElement(element),
    kind: kindOf(element),
    sort,
    names: [...new Set(names)].filter((name) => name && name.length < LONGEST),
    isLettered: element.matches(INPUT) ? labelsOf(element).map(textOf).some(hasLetter) : /\p{L}{2}/u.test(text),
    // A bare figure is a count, whatever its markup calls it.
    marks: /^\(?\d+\+?\)?$/.test(text) && !element.matches(CONTROL) ? [...marks, ["count"]] : marks,
    beside: outer.flatMap((one) => [
      ...marksOf(one, one.matches(CONTROL)).flat(),
      ...(one.matches(CONTROL) ? allNamesOf(one) : []).flatMap(wordsOf),
    ]),
    around: [...new Set(wordsOf(wordsAround(element).places))],
    edges: edgesOf(element),
    isMultiline: element.matches(KINDS.editor.css),
    isOnlyField: element === onlyField,
    holdsItems: sort !== "control" && element.querySelector(`${RECORD}, a[href], img`) !== null,
    isSubmit: element === submit,
    isInDialog: closest(element, KINDS.dialog.css) !== undefined,
    href: element.matches("a[href]:not([href^='#'], [href^='javascript:'])")
      ? (element as HTMLAnchorElement).href
      : undefined,
    byMarkup: telling && { css: telling.css },
    byPath: { css: alone?.css ?? pathTo(element) },
  };
}

/** The words of the page's title, address and main headings. */
export function topics(): string[] {
  const titles = select([document.documentElement], `h1, h2, :is(${KINDS.dialog.css}) :is(${KINDS.heading.css})`);
  return [document.title, location.pathname, location.hash, ...titles.slice(0, 20).map(textOf)].flatMap(wordsOf);
}

/** All that hold one of the `needles`, and those that could be meant without one. None where there are too many to tell. */
export function survey(needles: string[], purpose: Purpose, kind?: Kind, scopeId?: number): Survey {
  const roots = scopeId === undefined ? [document.documentElement] : entryOf(scopeId).match.elements;
  const submit =
    purpose === "click" || purpose === "state" || purpose === "presence" ? submitButtonIn(roots) : undefined;
  const regions = kind && KINDS[kind].holds ? allOfKind(kind, roots).slice(0, 20) : [];
  const fields = select(roots, TYPABLE).filter((field) => isPresent(field) && !field.matches(KINDS.searchBox.css));
  const onlyField = fields.length === 1 ? fields[0] : undefined;
  const isField = (element: Element): boolean =>
    element.matches(INPUT) &&
    (element === onlyField ||
      element.matches(KINDS.editor.css) ||
      needles.some((one) => allNamesOf(element).join().toLowerCase().includes(one)));
  const isHit = (element: Element): boolean =>
    element === submit ||
    isField(element) ||
    (/sort|filter/.test(needles.join()) && offersOrders(element)) ||
    regions.includes(element) ||
    mayHold(element, needles);
  const isCount = (element: Element): boolean =>
    purpose !== "click" && /^\(?\d+\+?\)?$/.test(ownText(element)) && lineage(element).slice(1, 4).some(isHit);
  const suits = (element: Element): boolean =>
    purpose === "click"
      ? isControl(element) || element.matches("img")
      : element.matches(ACTS_ON[purpose] ?? "body, body *");
  const all = everythingIn(roots).filter((one) => (isHit(one) || isCount(one)) && suits(one) && isPresent(one));
  // A long form's words crowd out its fields.
  const hits = all.length > MOST && kind === "field" ? all.filter((one) => one.matches(INPUT)) : all;
  // A picture inside a button is that button.
  const isInner = (one: Element): boolean =>
    !one.matches(CONTROL) &&
    purpose !== "read" &&
    hits.some((other) => other !== one && isControl(other) && holds(other, one));
  // A count on a button is read where it stands.
  const isWrapper = (one: Element): boolean =>
    purpose === "read" && hits.some((other) => other !== one && isCount(other) && holds(one, other) && isControl(one));
  const elements = hits.length > MOST * 3 ? [] : hits.filter((one) => !isInner(one) && !isWrapper(one));
  return {
    candidates:
      elements.length > MOST ? [] : elements.map((element) => candidateOf(element, needles, submit, onlyField)),
    topics: topics(),
  };
}
