// What the page shows that is nearly what a line asked for.

import { TYPABLE } from "../../../model/element-kinds";
import { isMisspelling } from "../../../model/misspelling";
import { nameKey } from "../../../model/name-key";
import type { Query } from "../../../model/query";
import { isRewording } from "../../../model/rewording";
import { textPattern } from "../../portable/text-pattern";
import { CONTROL, isPresent } from "../controls";
import { everythingIn, ownText, select, textOf } from "../dom";
import { allNamesOf } from "../names";
import { holdersOf } from "./hidden";
import { confinesOf, LONGEST_NAME, scopesAround, tidy, wholePage } from "./places";

const MOST_ELEMENTS = 3_000;
const ATTRIBUTES = {
  placeholder: "a field's placeholder",
  title: "a tooltip",
  alt: "the description of a picture",
  "aria-label": "a label for screen readers",
};

/** The names on the page that are the query's with a slip of the pen, or with a few words more or fewer. */
export function namesLike(query: Query): string[] {
  const { name = "" } = query;
  const isClose = (other: string): boolean =>
    isMisspelling(name, other) || isRewording(name, other) || isRewording(other, name);
  const names = everythingIn(confinesOf(query) ?? [])
    .filter((element) => element.matches(CONTROL) || ownText(element))
    .slice(0, MOST_ELEMENTS)
    .flatMap((element) => (element.matches(CONTROL) ? allNamesOf(element) : ownText(element).split(": ", 1)))
    .map(tidy)
    .filter((other) => other.length <= LONGEST_NAME && nameKey(other) !== nameKey(name) && isClose(other));
  return [...new Set(names)];
}

/** The fields that hold a text. A password field gives nothing away. */
export function fieldsHolding(text: string, within?: Query): { name?: string; isAll: boolean }[] {
  const heldBy = (field: Element): string =>
    field instanceof HTMLSelectElement
      ? [...field.selectedOptions].map(({ label }) => label).join("\n")
      : ((field as HTMLInputElement).value ?? field.textContent);
  return select(confinesOf({ within }) ?? [], `:is(${TYPABLE}, select):not([type=password])`)
    .filter((field) => isPresent(field) && textPattern(text).test(heldBy(field)))
    .map((field) => ({ name: allNamesOf(field).map(tidy)[0], isAll: textPattern(text, "all").test(heldBy(field)) }));
}

/** What else of a shown element holds a text, where that is no text of the page. */
export function markupHolding(text: string, within?: Query): string | undefined {
  const pattern = textPattern(text);
  const roots = confinesOf({ within }) ?? [];
  const list = select(roots, "select").find(
    (list) => isPresent(list) && [...(list as HTMLSelectElement).options].some(({ label }) => pattern.test(label)),
  );
  if (list) return `an option of the "${tidy(allNamesOf(list)[0] ?? "")}" dropdown that is not chosen`;
  const has = (attribute: string): boolean =>
    select(roots, `[${attribute}]`).some((one) => pattern.test(one.getAttribute(attribute) ?? "") && isPresent(one));
  return Object.entries(ATTRIBUTES).find(([attribute]) => has(attribute))?.[1];
}

export function placeOfText(text: string): Query | undefined {
  const pattern = textPattern(text);
  const holder = holdersOf(pattern, wholePage()).find((element) => pattern.test(textOf(element)));
  return holder && scopesAround(holder)[0];
}
