// Ticking a box and selecting an option.
import { isOneOf } from "../../../model/element-kinds";
import { oneOf } from "../../../model/readings";
import type { Step } from "../../../model/step";
import type { Target } from "../../../model/target";
import type { Form } from "../form";
import { form } from "../form";
import { isCapitalised, toValue, wording } from "../tokens";
import { opening } from "./deeds";
import { nameOf } from "./shared";

const MOST_TICKED = 20;
const HEADER_BOX = "the ([table] header checkbox|checkbox in the ([table|table's] header|header row))";
const BOX_IN_HEADER: Target = {
  css: "th [type=checkbox], thead [type=checkbox]",
  called: "the checkbox in the table's header",
};

const canTick = (target: Target): boolean =>
  !target.kind ||
  isOneOf(target.kind, "checkbox", "radio", "switch", "option", "field", "button", "item", "row", "text");
/** "The box next to Lamp" is no text box. */
const asTicked = (target: Target): Target =>
  target.kind === "field" && !target.name ? { ...target, kind: "checkbox" } : target;
const tick = (target: Target, on?: boolean): Step | false =>
  canTick(target) && { kind: "tick", target: asTicked(target), on };

export const CHOICES: Record<string, Form[]> = {
  Choices: [
    // Before its expected result, "Check the totals" says where to look, unless the page has such a box.
    form([], "check* the {sight}", ({ sight }, { precedesResult }) => {
      const isName = sight.every((token) => token.quote || (isCapitalised(token) && /\p{Ll}/u.test(token.text)));
      const isBox = isName || /\b(\w*box(es)?|option|radio|switch|toggle)\b/.test(wording(sight));
      const box: Step = { kind: "tick", target: { name: toValue(sight) }, on: true };
      const isFilled =
        sight[0]?.quote && !/^" (column|row|section|list|table|tab|page|field|value|count)\b/.test(wording(sight));
      return precedesResult && !isBox && !isFilled && oneOf([[box], [{ kind: "goal", to: "look" }]]);
    }),
    form(
      "Tick the first two rows",
      "(<tick>|<select>) the first {number} (rows|items|entries|records)",
      ({ number }) =>
        number <= MOST_TICKED &&
        Array.from({ length: number }, (_, at) => ({
          kind: "tick",
          target: { kind: "checkbox", within: { kind: "row", ordinal: at + 1 } },
          on: true,
        })),
    ),
    form(
      "Tick the checkbox in the table header",
      [
        `(<tick>|<select>|<click>) ${HEADER_BOX} [to select (all [{commonNoun}]|everything)]`,
        `select* (all [[the] {commonNoun}]|everything) (using|with|via) ${HEADER_BOX}`,
      ],
      () => tick(BOX_IN_HEADER, true),
    ),
    form([], `<untick> ${HEADER_BOX}`, () => tick(BOX_IN_HEADER, false)),
    form(
      ["Select the Student radio button", "Mark the checkbox in the first row"],
      "(<select>|mark*) {target}",
      ({ target }) => isOneOf(target.kind, "checkbox", "radio", "switch") && tick(target, true),
    ),
    form(
      'Select the Country as "India"',
      "<select> {target} as {text}",
      ({ target, text }) =>
        (!target.quoted || isOneOf(target.kind, "dropdown", "field")) && {
          kind: "select",
          option: text,
          quoted: true,
          from: target,
        },
    ),
    form(
      [
        'Select "Norway" from the Country dropdown',
        'Choose "Red" and "Blue" in Colours',
        'Select "Express" for Delivery',
      ],
      [
        "<select> [the] [option|value] {options} [option|options|value] (from|in|for|as|under|on) {target}",
        "(from|in) {target} [,] [<actor>] <select> [the] [option|value] {options} [option]",
      ],
      ({ options, target }) =>
        options.map(
          ({ option, quoted }): Step =>
            isOneOf(target.kind, "navigation", "sidebar", "header")
              ? { kind: "click", target: { name: option, quoted: quoted || undefined, within: target } }
              : { kind: "select", option, quoted, from: target },
        ),
    ),
    form('Select the "Lamp" row', "<select> {target}", ({ target }) => {
      const isClicked =
        target.kind && target.kind !== "option"
          ? target.name !== undefined || target.ordinal !== undefined
          : target.quoted
            ? (target.near ?? target.ordinal) !== undefined
            : target.kind && target.ordinal !== undefined && !target.within;
      return isClicked === true && !isOneOf(target.kind, "field") && { kind: "click", target };
    }),
    // In "Select size M", only the page can tell that "size" is a list.
    form(
      [],
      "<select> {target} {text}",
      ({ target, text }, { loose }) =>
        loose && !target.quoted && !target.kind && { kind: "select", option: text, quoted: true, from: target },
    ),
    form([], "<select> [the] {text} {ownNoun}", ({ text, ownNoun }, { loose }) => {
      const option = { kind: "select" as const, option: text, quoted: true };
      return loose && { ...option, from: { name: ownNoun } };
    }),
    // Or that "project" is the app's noun for Apollo.
    form(
      [],
      "<select> {objects:guessedObjects} [(from|in) the [{commonNoun}] (list|table|results)]",
      ({ objects }, { loose }) => {
        const records = objects.filter(({ noun, name, ordinal }) => noun && (name ?? ordinal));
        const chosen = records.flatMap(({ noun, name }): Step[][] =>
          name ? [[{ kind: "select", option: name, quoted: true, from: { name: noun } }]] : [],
        );
        return loose && oneOf([...chosen, ...records.map((record) => opening(record))]);
      },
    ),
    form('Select "Large"', "<select> [the] [option] {text} [option]", ({ text }) => ({
      kind: "select",
      option: text,
      quoted: true,
    })),
    form("Choose Express", "<select> [the] [value|option] {expected} [option]", ({ expected }) => ({
      kind: "select",
      option: expected,
    })),
    form(
      ['Tick "I agree"', 'Check the checkbox next to "Pay rent"', 'Turn on "Dark mode"'],
      ["<tick> {target} [again]", "(turn*|switch*|toggle*|flip*) {target} [to] on", "set* {target} to (on|checked)"],
      ({ target }, { loose }) => {
        // "Check the totals" and "Check the Orders page" tick nothing.
        const isNamed =
          target.quoted || target.kind || (/^\p{Lu}/u.test(nameOf(target)) && !/ (page|screen)\b/.test(nameOf(target)));
        return Boolean(isNamed || (loose && !/\b(page|screen)$/.test(nameOf(target)))) && tick(target, true);
      },
      { isOpenEnded: true },
    ),
    form(
      ['Uncheck "Remember me"', 'Switch "Sounds" off'],
      [
        "<untick> {target} [again]",
        "(turn*|switch*|toggle*|flip*) {target} [to] off",
        "set* {target} to (off|unchecked)",
        "(leave*|keep*) {target} (unchecked|unticked)",
      ],
      ({ target }) => tick(target, false),
    ),
    form(
      "Accept the terms and conditions",
      "(accept*|agree* (to|with)) [the] (terms [(and|&) conditions|of (service|use)]|t&c|t&cs)",
      () => tick({ name: ["terms"] }, true),
    ),
    form('Toggle "Wi-Fi"', "(toggle*|flip*) {target} [again]", ({ target }) => tick(target)),
  ],
};
