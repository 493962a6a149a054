import { isOneOf } from "../../../model/element-kinds";
import { oneOf } from "../../../model/readings";
import { enteredBy, isGoal, type Step } from "../../../model/step";
import type { Target } from "../../../model/target";
import type { Value } from "../../../model/value";
import type { Context } from "../context";
import { type Form, form } from "../form";
import { isCapitalised, toValue, wording } from "../tokens";
import { doing, ENTRIES, opening } from "./deeds";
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
const canFill = (target: Target): boolean =>
  !target.kind ||
  (target.phrase !== undefined && !isOneOf(target.kind, "form", "dialog")) ||
  isOneOf(target.kind, "field", "searchBox", "editor", "dropdown", "cell");

const fill = (target: Target, value: Value): Step | undefined =>
  canFill(target) ? { kind: "fill", target, value } : undefined;
/** "The box next to Lamp" is no text box. */
const asTicked = (target: Target): Target =>
  target.kind === "field" && !target.name ? { ...target, kind: "checkbox" } : target;
const tick = (target: Target, on?: boolean): Step | false =>
  canTick(target) && { kind: "tick", target: asTicked(target), on };

const SEARCH_BOX = "(search|filter) (box|field)";
const NEXT_BOX = "the (box|field|list|dropdown) (beside|next to) it";

/** "It" is the field of the last step, which may now go by the value that it shows. */
function boxesBeside({ last, done = [] }: Context): Target[] {
  const step = done.at(-1);
  const [name] = step ? (isGoal(step) ? [step.name] : enteredBy(step, "text", "option")) : [];
  const anchors = [last, name && { name }].filter((of) => of !== undefined);
  return anchors.map((of) => ({ kind: "field", near: { side: "right", of } }));
}

export const INPUT: Record<string, Form[]> = {
  ...ENTRIES,
  Fields: [
    form(
      "Leave all fields empty",
      "(leave*|keep*) ([all|both] [of] [the] [required|mandatory] [input|form] fields|the form) (empty|blank)",
      (_, { field }) => !field && { kind: "pause" },
    ),
    form(
      "Leave the other fields as they are",
      [
        "(leave*|keep*) {untouched} (as (is|it is|they are)|unchanged|untouched|alone|(at|as|on) [the|its|their] (default|defaults|default (value|values)))",
        "(leave*|keep*) the (defaults|default (value|values|settings))",
        "do not (submit|save) [it|anything|the (form|changes)] [yet]",
        "do not (place|confirm|send|pay|publish) (it|the {commonNoun}) [yet]",
      ],
      () => ({ kind: "pause" }),
    ),
    // To leave a thing as it is, it must be so. A list that has no label goes by what it shows.
    form([], "(leave*|keep*) {target} (as|at|on|set to) {text}", ({ target, text: value }) => {
      const isSo: Step = { kind: "value", target, how: "is", value };
      return /^\p{Ll}/u.test(nameOf(target)) && !target.quoted
        ? oneOf([[isSo], [{ kind: "goal", to: "kept", name: value }]])
        : isSo;
    }),
    form(
      [],
      "(replace*|overwrite*) it with {value}",
      ({ value }, { last }) => last?.kind === "field" && fill(last, value),
    ),
    // A list that has just opened gives its search box the focus, wherever in the page it draws that.
    form(
      [],
      `<type> {value} (in|into) the (dropdown's ${SEARCH_BOX}|${SEARCH_BOX} (in|of) the dropdown)`,
      ({ value }, { done }) => {
        const last = done?.at(-1);
        const isOpened = last?.kind === "expand" && last.open && last.target.kind === "dropdown";
        return isOpened && fill({ css: "input:focus", called: "the dropdown's search box" }, value);
      },
    ),
    form([], `<type> {value} (in|into) ${NEXT_BOX}`, ({ value }, context) =>
      oneOf(boxesBeside(context).map((target) => [{ kind: "fill", target, value }])),
    ),
    form([], `<select> {text} (in|from) ${NEXT_BOX}`, ({ text: option }, context) =>
      oneOf(boxesBeside(context).map((from) => [{ kind: "select", option, quoted: true, from }])),
    ),
    form(
      'Change "Quantity" from 1 to 2',
      "(change*|update*) [<valueOf>] {target} from {value} to {second:value}",
      ({ target, value, second }) =>
        canFill(target) && [
          { kind: "value", target, how: "is", value },
          { kind: "fill", target, value: second },
        ],
    ),
    form(
      ['Type "Ada" into "First name"', "Enter 2 in the Quantity field", "Type the email from the test data into Email"],
      [
        "(<type>|fill*) {value} (in|into|in to|inside) {target}",
        "<type> {value} (on|to|for|at) {target}",
        "<type> {value:ownValue} as {target}",
      ],
      ({ value, target }) => fill(target, value),
    ),
    form(
      ["Enter a unique username", "Enter some text in the Notes field"],
      ["(<type>|<fill>) {given}", "<type> {given} (in|into|for) {target}", "<fill> {target} with {given}"],
      ({ given, target = given.field }) => target && fill(target, given.value),
    ),
    form(
      [
        'Fill in "City" with "Leeds"',
        'Set "Start date" to "2031-05-14"',
        'Replace the contents of "Bio" with "Hello"',
        'In the search box, type "mug"',
      ],
      [
        "<fill> {target} (with|as|by|:) {value}",
        "(set*|change*|update*|modify*) [<valueOf>] {target} (to|as|into) {value}",
        "(update*|input*|overwrite*) {target} with {value}",
        "(increase*|decrease*|raise*|reduce*|lower*|adjust*|correct*) {target} to {value}",
        "replace* <valueOf> {target} with {value}",
        "<type> {target} (:|as) {value:ownValue}",
        "(in|into) {target} [,] [<actor>] <type> {value}",
      ],
      ({ target, value }) => fill(target, value),
    ),
    form(
      ['Enter the password "open sesame"', 'Fill in the form with Name "Ada"'],
      "(<type>|<fill> the form with) {target} {text}",
      ({ target, text }) =>
        !target.quoted && !/\b(in|into|to|as|with|text|value|such|e\.g)$/.test(nameOf(target)) && fill(target, text),
    ),
    form("Submit the form", "submit* the form", () => ({ kind: "click", target: { kind: "submitButton" } })),
    form(
      ['Clear the "Search" field', 'Leave "Phone" empty'],
      [
        "(clear*|empty*|erase*|blank*) [out] [<valueOf>|all [the] text (in|from)] {target}",
        "(delete*|remove*) <valueOf> {target}",
        "(leave*|keep*) {target} [as] [completely|entirely] (empty|blank|unfilled)",
        "(do not <type> (anything|a value)|<type> nothing) (in|into|for) {target}",
      ],
      ({ target }) => {
        const step = fill(target, []);
        // These are cleared by a control.
        const isWhole =
          !target.kind &&
          !target.quoted &&
          /(^| )(filters|form|cart|basket|history|selection|completed|all|search|filter)$/i.test(nameOf(target));
        return step && (isWhole ? oneOf([[step], ...doing("clear", [{ noun: target.name }])]) : step);
      },
    ),
    form('Type "hello"', "<type> {text}", ({ text }) => ({ kind: "type", value: text }), { isOpenEnded: true }),
    form(
      ['Upload "fixtures/cv.pdf" to "CV"', 'Attach "photo.png"'],
      "(upload*|attach*) [the|a] [file|image|photo|picture|document|attachment] {file} [(to|into|in|as|using|via|with|for) {target}]",
      ({ file, target }) => ({ kind: "upload", file, target }),
    ),
    form('Download "report.pdf"', "download* {target}", ({ target }) => {
      const name = /^\S+\.[a-z]\w{1,3}$/i.test(nameOf(target)) ? target.name : undefined;
      const saved: Step[] = name ? [{ kind: "goal", to: "saved", name }] : [];
      return Boolean(target.quoted ?? name) && [{ kind: "click", target }, ...saved, { kind: "download", name }];
    }),
  ],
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
