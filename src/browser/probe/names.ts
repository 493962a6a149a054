// Every name that a person might call an element by.

import { computeAccessibleName } from "dom-accessibility-api";
import { INPUT, KINDS, TOGGLE } from "../../model/element-kinds";
import { hasLetter, wordsOf } from "../../model/name-key";
import { labelsOfReplaced, textBeside, titleAround } from "./captions";
import { hostOf, labelsOf } from "./controls";
import { closest, everythingIn, ownText, select, textOf, view } from "./dom";
import { headerTextOf } from "./tables";

/** What it shows or is labelled; what its hints say; what stands around it. */
export type Names = { own: string[]; hinted: string[]; nearby: string[] };

const HINTS = [
  "placeholder",
  "aria-placeholder",
  "data-placeholder",
  "title",
  "alt",
  "data-bs-original-title",
  "data-bs-title",
  "data-original-title",
  "data-tooltip",
  "data-tooltip-content",
  "data-tippy-content",
  "data-tip",
  "mattooltip",
];
/** The key that a title gives after the name: "Edit this page [e]", "Bold (Ctrl-B)". */
const KEY = /\s*[[(<](?:\S|(?:(?:ctrl|cmd|alt|shift|option|meta|control)[-+ ]+)+\S+)[\])>]$/i;
export const COUNT: RegExp = /\s*\(\d+\)$|\n\d+\+?$|^\d+\+?\n/;

export function accessibleName(element: Element): string {
  return computeAccessibleName(element, { computedStyleSupportsPseudoElements: true }).replace(/\s+/g, " ").trim();
}

function attributes(element: Element, ...names: string[]): string[] {
  return names.flatMap((name) => element.getAttribute(name) ?? []);
}

/** What a web component is called on behalf of its input. Its `label` counts only if it draws that. */
function namesOfHost(input: Element): string[] {
  const host = hostOf(input);
  if (!host) return [];
  const drawn = attributes(host, "label").filter((label) => textOf(host).includes(label));
  return [...drawn, ...attributes(host, "aria-label")];
}

/** A list shows its option of no value as a field shows its placeholder. */
function promptOf(input: Element): string[] {
  const [shown] = input instanceof HTMLSelectElement ? input.selectedOptions : [];
  return shown?.value === "" && shown.label ? [shown.label] : [];
}

function hintsOf(element: Element): string[] {
  return attributes(element, ...HINTS).flatMap((hint) => [...new Set([hint, hint.replace(KEY, "")])]);
}

/** An icon may keep its words out of sight until it is pointed at, or until its bar is wide enough. */
function foldedWordsOf(icon: Element): string[] {
  if (!icon.matches("a, button, [role=button]") || icon.matches("[aria-label], [aria-labelledby], [title]")) return [];
  const [only, other] = everythingIn([icon]).filter((one) => !(one instanceof SVGElement) && hasLetter(ownText(one)));
  return only && !other ? [ownText(only)] : [];
}

/** A field in the head of a table filters its column. */
function namesInTable(input: Element): string[] {
  const header = headerTextOf(input) ?? "";
  return header && closest(input, "thead")
    ? [header, "filter", `${header} filter`, `${header} column filter`]
    : [header];
}

function namesOfInput(input: Element): Names {
  const labels = labelsOf(input)
    .filter((label) => view(label).seen && !input.contains(label))
    .map(textOf);
  const replaced = labels.length === 0 && input.matches(KINDS.editor.css) ? labelsOfReplaced(input) : [];
  const text = input.matches(`${TOGGLE}, button`) ? textOf(input) : "";
  const value = input.matches(KINDS.dropdown.css) ? textOf(input) : "";
  // With no label in sight, the placeholder is the name that a person reads.
  const placeholder = labels.length ? [] : [...attributes(input, "placeholder"), ...promptOf(input)];
  return {
    own: [
      ...labels,
      accessibleName(input),
      ...attributes(input, "aria-label"),
      text,
      ...placeholder,
      ...namesOfHost(input),
      ...replaced,
    ],
    hinted: [...hintsOf(input), ...labels.map((label) => label.split("\n")[0] ?? "")],
    nearby:
      labels.length || (text && !value)
        ? []
        : [...textBeside(input), ...titleAround(input), ...namesInTable(input), value],
  };
}

const MORE_THAN_WORDS = [
  "id",
  "role",
  "contenteditable",
  "aria-label",
  "aria-labelledby",
  "aria-owns",
  "aria-hidden",
  ...HINTS,
];
const BARE = `:is(a, button):not(${INPUT}, label *, svg *, ${MORE_THAN_WORDS.map((name) => `[${name}]`).join(", ")})`;

/** The words of a link or a button that can go by nothing else, as most in a long list. This is quick to tell. */
export function onlyWordsOf(element: Element): string | undefined {
  if (element.firstElementChild || !element.matches(BARE)) return;
  const words = element.textContent.replace(/\s+/g, " ").trim();
  const isAddedTo = (pseudo: string): boolean => getComputedStyle(element, pseudo).content !== "none";
  return hasLetter(words) && !["::before", "::after"].some(isAddedTo) ? words : undefined;
}

/** The "Issues" of a link that ends in a badge with their number. */
function withoutBadge(element: Element, text: string): string[] {
  const [, words, count] = /^(.+) (\d+\+?)$/.exec(text) ?? [];
  const badge = words && element.matches("a, button, [role=tab]") ? element.lastElementChild : undefined;
  const isBadge = badge?.matches("[class*=badge i], [class*=count i], [class*=label i], [class*=pill i]");
  return words && isBadge && badge?.textContent.trim() === count ? [words] : [];
}

export function namesOf(element: Element): Names {
  if (element.matches(INPUT)) return namesOfInput(element);
  const text = textOf(element);
  const icons = text ? [] : everythingIn([element]).flatMap((icon) => attributes(icon, "title", "alt", "aria-label"));
  const tooltip = element instanceof SVGElement && element.querySelector(":scope > title")?.textContent;
  const figure = element.matches("img") && closest(element, "figure");
  const captions = figure ? select([figure], "figcaption").map(textOf) : [];
  return {
    own: [text, accessibleName(element), ...attributes(element, "aria-label")],
    hinted: [
      ...hintsOf(element),
      ...(text ? [] : foldedWordsOf(element)),
      ...(tooltip ? [tooltip] : []),
      ...icons,
      ...captions,
      text.replace(COUNT, ""),
      ...withoutBadge(element, text),
    ],
    nearby: element.matches("iframe") ? labelsOfReplaced(element) : [],
  };
}

export function allNamesOf(element: Element): string[] {
  return Object.values(namesOf(element)).flat().filter(Boolean);
}

/** What its author calls it: id, name, test id and classes. */
export function markupNamesOf(element: Element): string[] {
  const icon = element.querySelector(":scope > use")?.getAttribute("href")?.split("#")[1];
  return [
    ...attributes(element, "id", "name", "data-testid", "data-test", "data-cy", "data-icon"),
    ...element.classList,
    ...(icon ? [icon] : []),
  ];
}

/** Whether one of an element's classes, ids or the like ends in one of these words. */
export function markupCalls(element: Element, marks: string[]): boolean {
  return markupNamesOf(element).some((name) =>
    marks.includes(
      wordsOf(name)
        .filter((word) => !/^(root|ux|wrap|wrapper|container|\d+)$/.test(word))
        .at(-1) ?? "",
    ),
  );
}
