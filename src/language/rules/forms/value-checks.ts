import { isOneOf } from "../../../model/element-kinds";
import { nameKey } from "../../../model/name-key";
import type { Step } from "../../../model/step";
import type { Target } from "../../../model/target";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { type Filled, type Form, form } from "../form";
import { inside } from "../slots/targets";
import { EQUALS, flipped, groupOf, holds, isDenied, plain, valueCheck } from "./shared";

function atField({ target, text, noun, aux, be }: Filled): Step | false {
  const scope: Target = { ...target, kind: "section", phrase: undefined };
  return (
    target.kind === "field" && target.name !== undefined && { kind: "text", text, ...noun, scope, ...plain(be ?? aux) }
  );
}

const PRESSED = "(it|[the] [{text}|{words}] (button|link) [text|label]|its (text|label))";
const RENAMED = "[a|an|the] {expected} [button|link]";

/** 'The button changes to "Remove"': the control that was just clicked has given way to one of that name. */
function renamed({ text, words, expected, be, aux }: Filled, { done }: Context): Step[] | false {
  const click = done?.at(-1);
  if (click?.kind !== "click" || (be ?? aux)?.not) return false;
  const { name, kind = "button", within, near, ordinal } = click.target;
  const said = text ? showValue(text) : words;
  if (!name || ordinal || !isOneOf(kind, "button", "link") || (said && nameKey(said) !== nameKey(showValue(name))))
    return false;
  const shown: Step = { kind: "presence", target: { name: expected, quoted: true, kind, within, near } };
  // With no place to tell it by, another control may have had the new name all along.
  return within || near ? [shown] : [shown, { kind: "presence", target: { name, quoted: true, kind }, not: true }];
}

/** For an element that holds only words, and so is no place. */
const seenIn = (element: string): string =>
  `([{aux}] see* {text}|{text} ({be} <shown>|[{aux}] <appear>)) (in|inside|within) ${element}`;

export const VALUE_CHECKS: Record<string, Form[]> = {
  States: [
    form(
      [
        'Verify the "Save" button is enabled',
        '"Back" and "Next" should be disabled',
        '"Remember me" is checked',
        "The Billing tab is selected",
        'The "Code" field is read-only',
        '"Details" is expanded',
      ],
      "{targets} {be} [marked as] {state} [by default]",
      ({ targets, be, state: { state, isOpposite } }) => {
        // Bare words joined by "and" may be one name.
        const isClear =
          !targets.isEither &&
          (targets.items.length === 1 ||
            targets.items.every((target) => (target.quoted || target.kind) && !target.within && !target.near));
        return (
          isClear &&
          targets.items.map((target) => ({ kind: "state", target, state, ...plain(isOpposite ? flipped(be) : be) }))
        );
      },
    ),
  ],
  Values: [
    form(
      [],
      [
        `${PRESSED} ([{aux}] (change*|switch*|toggle*|turn*|update*)|{be} (changed|updated)) [back] [from {text}] (to|into) ${RENAMED}`,
        `${PRESSED} ({be} replaced (by|with)|[{aux}] become*) ${RENAMED}`,
      ],
      renamed,
    ),
    form(
      'The "Notes" field is empty',
      "[<valueOf>] {targets} {be} (empty|blank|cleared)",
      ({ targets: { items, isEither }, be }) => {
        const isField = (target: Target): boolean =>
          target.quoted === true || /^(field|searchBox|editor|dropdown|cell|column)$/.test(target.kind ?? "");
        return (
          !isEither &&
          items.every(isField) &&
          items.map((target) => ({ kind: "value", target, how: "is", value: [], ...plain(be) }))
        );
      },
    ),
    form(
      '"Norway" is selected in "Country"',
      "{text} {be} (selected|chosen) (in|for|from) {target}",
      ({ text, target, be }) =>
        !holds(target) && { kind: "value", target, how: "is", value: text, isChoice: true, ...plain(be) },
    ),
    form(
      [
        'The heading reads "Welcome"',
        '"City" has the value "Leeds"',
        "The total is $49.25",
        'The first item in the list is "Milk"',
        '"Total" is still equal to {{firstTotal}}',
      ],
      [
        `[<valueOf>] {target} [value] (${EQUALS}|{be} (set to|the same as|filled with)|[{aux}] (say*|(has|have) [the|a] (value|text) [of])) {expected} [{place}]`,
        "{target} [{aux}] (has|have) {expected} selected",
      ],
      ({ target, expected, be, aux, place }, context) =>
        valueCheck(inside(target, place), "is", expected, be ?? aux, context),
    ),
    form(
      '"Total" is different from {{firstTotal}}',
      "[<valueOf>] {target} [value] {be} different (from|to|than) {expected}",
      ({ target, expected, be }, context) => valueCheck(target, "is", expected, flipped(be), context),
    ),
    form('I should see "Orders" within the page heading', seenIn("the (page|main) heading"), (slots, context) =>
      valueCheck({ kind: "heading" }, "contains", slots.text, groupOf(slots), context),
    ),
    form('I should see "Bob" in the "To" field', seenIn("{target}"), (slots, context) => {
      const { target, text } = slots;
      // What is "in the heading" may be in any, which a statement can say.
      const isPinned = target.name !== undefined || target.ordinal !== undefined || isDenied(slots);
      const hasText = target.kind === "field" || (isPinned && isOneOf(target.kind, "heading", "button", "link", "tab"));
      return hasText && valueCheck(target, "contains", text, groupOf(slots), context);
    }),
    form(
      'The "Email" field shows the error "Required"',
      "{target} [{aux}] (show*|display*|has|have) [the|an|a] ({noun} [<saying>] {text}|{text} {noun})",
      (slots) => /error|warning/.test(slots.noun.tone ?? "") && atField(slots),
    ),
    form(
      '"Required" is shown next to the "Email" field',
      "[the|a|an] ([{noun} [<saying>]] {text}|{text} {noun}) ({be} <shown>|[{aux}] <appear>) (next to|beside|for) {target}",
      atField,
    ),
    form(
      'The Country dropdown has the option "Chad"',
      [
        "{target} [{aux}] (<show>|offer*) [the|an] (option|options) {texts}",
        "{target} [{aux}] (<show>|offer*) [the|an|a] {texts} (option|options)",
        "{target} [{aux}] offer* {texts}",
      ],
      ({ target, texts, aux }) =>
        (aux?.not || !texts.isEither) &&
        texts.items.map((value) => ({ kind: "value", target, how: "offers", value, ...plain(aux) })),
    ),
    form(
      'The "Bio" field contains "bees"',
      "[<valueOf>] {target} [{aux}] (contain*|include*) [the text|the value] {expected}",
      ({ target, expected, aux }, context) =>
        valueCheck(target, target.kind === "dropdown" && aux?.not ? "offers" : "contains", expected, aux, context),
    ),
    form(
      'The "Unread" badge shows 3',
      "[<valueOf>] {target} [{aux}] (show*|display*) [the text|the value] {expected}",
      ({ target, expected, aux }, context) => valueCheck(target, "shows", expected, aux, context),
    ),
  ],
};
