import { isOneOf } from "../../../model/element-kinds";
import { oneOf } from "../../../model/readings";
import { enteredBy, isGoal, type Step } from "../../../model/step";
import type { Target } from "../../../model/target";
import type { Value } from "../../../model/value";
import type { Context } from "../context";
import { type Form, form } from "../form";
import { doing, ENTRIES } from "./deeds";
import { nameOf } from "./shared";

const canFill = (target: Target): boolean =>
  !target.kind ||
  (target.phrase !== undefined && !isOneOf(target.kind, "form", "dialog")) ||
  isOneOf(target.kind, "field", "searchBox", "editor", "dropdown", "cell");

const fill = (target: Target, value: Value): Step | undefined =>
  canFill(target) ? { kind: "fill", target, value } : undefined;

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
        !target.quoted &&
        !/\b(in|into|to|as|with|text|value|such|e\.g)$|\b(form|section|dialog|modal|popup|details|fields) (with|using) /.test(
          nameOf(target),
        ) &&
        fill(target, text),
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
};
