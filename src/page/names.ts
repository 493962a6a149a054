// Every name that a person might call an element by.
import { computeAccessibleName } from "dom-accessibility-api";
import { CONTROL, isPresent, labelsOf } from "./controls";
import {
  childNodesOf,
  childrenOf,
  closest,
  everythingIn,
  innermost,
  lineage,
  onSameLine,
  ownText,
  parentOf,
  select,
  textOf,
  view,
} from "./dom";
import { FIELD, KINDS, TOGGLE } from "./kinds";
import { nameKey, wordsOf } from "./name-key";
import { headerTextOf } from "./tables";

const INPUT = `${FIELD}, ${TOGGLE}`;
const HAS_LETTER = /\p{L}/u;

export function accessibleName(element: Element): string {
  return computeAccessibleName(element, { computedStyleSupportsPseudoElements: true }).replace(/\s+/g, " ").trim();
}

function attributes(element: Element, ...names: string[]): string[] {
  return names.flatMap((name) => element.getAttribute(name) ?? []);
}

/** The text beside an input that has no label: before a field, after a tick box. */
function textBeside(input: Element): string[] {
  for (const forwards of input.matches(TOGGLE) ? [true, false] : [false]) {
    for (const node of lineage(input).slice(0, 5)) {
      const parent = parentOf(node);
      const siblings = parent ? childNodesOf(parent) : [];
      const at = siblings.indexOf(node);
      let isBlocked = false;
      for (const sibling of forwards ? siblings.slice(at + 1) : siblings.slice(0, at).reverse()) {
        isBlocked = sibling instanceof Element && select([sibling], INPUT).some(isPresent);
        if (isBlocked) break;
        const lines = (
          sibling instanceof Element ? textOf(sibling) : sibling instanceof Text ? sibling.data.trim() : ""
        ).split("\n");
        const isApart = forwards && sibling instanceof Element && !onSameLine(sibling, node);
        if (
          HAS_LETTER.test(lines.join("")) &&
          !isApart &&
          !(
            sibling instanceof Element &&
            sibling.matches("label[for]") &&
            (sibling as HTMLLabelElement).control &&
            isPresent((sibling as HTMLLabelElement).control as Element)
          )
        ) {
          // A label may have a hint under it, and a hint a label over it.
          const isLabelOnly =
            lines.length <= 4 && !(sibling instanceof Element && select([sibling], "h1, h2, h3").length);
          const beside = isLabelOnly ? [lines[0], lines.at(-1)] : [forwards ? lines[0] : lines.at(-1)];
          // Text within a custom list is its current value, so the label lies further out.
          const isValue = input.matches(KINDS.dropdown.css) && !input.matches("select") && node === input && parent;
          return [...beside.flatMap((line) => line ?? []), ...(isValue ? textBeside(parent) : [])];
        }
      }
      if (isBlocked || node.matches("tr, li, form")) break;
    }
  }
  return [];
}

/** The title of a group that holds no other input, as around a rich-text editor. */
function titleAround(input: Element): string[] {
  const group = closest(parentOf(input) ?? input, "[aria-labelledby], fieldset");
  const isSole = group && select([group], INPUT).filter(isPresent).length === 1;
  return isSole ? [...labelsOf(group), ...select([group], "legend")].map(textOf) : [];
}

/** Names in order of strength: what it shows or is labelled, its hints, then the text around it. */
export function namesOf(element: Element): string[][] {
  const hints = attributes(
    element,
    "placeholder",
    "aria-placeholder",
    "data-placeholder",
    "title",
    "alt",
    "data-bs-original-title",
    "data-tooltip",
  );
  if (!element.matches(INPUT)) {
    const text = textOf(element);
    const icons = text
      ? []
      : select([element], "[title], [alt], [aria-label]").flatMap((icon) =>
          attributes(icon, "title", "alt", "aria-label"),
        );
    return [
      [text, accessibleName(element), ...attributes(element, "aria-label")],
      [
        ...hints,
        ...icons,
        ...(element.matches("figure img")
          ? select([closest(element, "figure") ?? element], "figcaption").map(textOf)
          : []),
        text.replace(/\s*\(\d+\)$|\n\d+\+?$|^\d+\+?\n/, ""),
      ],
    ];
  }
  const labels = labelsOf(element)
    .filter((label) => label !== element && view(label).seen && !element.contains(label))
    .map(textOf);
  const own = element.matches(`${TOGGLE}, button`) ? [textOf(element)] : [];
  return [
    // With no label in sight, the placeholder is the name that a person reads.
    [
      ...labels,
      accessibleName(element),
      ...attributes(element, "aria-label"),
      ...own,
      ...(labels.length ? [] : attributes(element, "placeholder")),
    ],
    [...hints, ...labels.map((label) => label.split("\n")[0] ?? "")],
    labels.length || own[0]
      ? []
      : [
          ...textBeside(element),
          ...titleAround(element),
          headerTextOf(element) ?? "",
          ...(element.matches(KINDS.dropdown.css) ? [textOf(element)] : []),
        ],
  ];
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

export function isMarked(element: Element, marks: string[]): boolean {
  return markupNamesOf(element).some((name) =>
    marks.includes(
      wordsOf(name)
        .filter((word) => !/^(root|ux|wrap|wrapper|container|\d+)$/.test(word))
        .at(-1) ?? "",
    ),
  );
}

function fontOf(element: Element): string {
  const { fontFamily, fontSize, fontWeight, color } = getComputedStyle(element);
  return [fontFamily, fontSize, fontWeight, color].join();
}

/** "Remove" is no name for "Remove all", but a title is one for the card that it heads. */
function standsAlone(part: Element): boolean {
  const block =
    lineage(part).find((ancestor) => !/^(inline|contents)$/.test(getComputedStyle(ancestor).display)) ?? part;
  const control = closest(part, CONTROL);
  const around = control ?? block;
  if (around === part) return true;
  const others = everythingIn([around]).filter(
    (other) => !lineage(other).includes(part) && HAS_LETTER.test(ownText(other)) && view(other).seen,
  );
  const isSetApart = (other: Element): boolean => {
    if (!control)
      return (
        closest(other, CONTROL) !== undefined ||
        (!other.matches("mark, em, strong, b") && fontOf(other) !== fontOf(part)) ||
        !onSameLine(other, part) ||
        /[:·•|–—]$|^[:·•|–—]/.test(ownText(other))
      );
    return (
      (!lineage(other).includes(block) || block === control) &&
      (!onSameLine(other, part) || (block !== control && fontOf(other) !== fontOf(part)))
    );
  };
  return others.every(isSetApart);
}

/** The smallest visible elements whose text is this name. */
export function showing(name: string, roots: Element[]): Element[] {
  const key = nameKey(name);
  const found: Element[] = [];
  for (const element of everythingIn(roots)) {
    const own = ownText(element);
    if (!own) continue;
    const isSegment = own.split(/\s[-–—·•|]\s/).some((segment) => nameKey(segment) === key);
    if (!isSegment && !key.includes(nameKey(own).slice(0, 1) || "\0")) continue;
    const isName = (holder: Element): boolean => nameKey(textOf(holder)) === key;
    if (isSegment) {
      // Its own words may sit beside a count, an icon or a button, but not beside more words.
      const isBeside = (child: Element): boolean =>
        !HAS_LETTER.test(textOf(child)) || child.matches(CONTROL) || getComputedStyle(child).display !== "inline";
      if (textOf(element) && (isName(element) || childrenOf(element).every(isBeside))) found.push(element);
    } else if (wordsOf(own).every((word) => key.includes(nameKey(word)))) {
      const holder = lineage(element)
        .slice(0, 4)
        .find((ancestor) => ancestor.textContent.length < name.length * 20 + 500 && isName(ancestor));
      if (holder) found.push(holder);
    }
  }
  return innermost(found)
    .map((element) =>
      element.matches("slot")
        ? (((element.getRootNode() as ShadowRoot).host && parentOf(element)) ?? element)
        : element,
    )
    .filter(standsAlone);
}
