// Steps that take a value or a name from the test's data: "Enter the keyword", "Open the product page".

import { nameKey } from "../../../model/name-key";
import { oneOf } from "../../../model/readings";
import { enteredBy, type Step, targetsOf } from "../../../model/step";
import type { Target } from "../../../model/target";
import { parseValue, showValue } from "../../../model/value";
import type { Context } from "../context";
import { type Form, form } from "../form";
import { CREDENTIAL_READERS } from "../slots/credentials";
import { datumIn, datumOf, FROM_DATA, isUsed, OF_ACCOUNT, UNLABELLED } from "../slots/data";
import { purposeOfForm } from "../slots/made-up";
import { target } from "../slots/targets";
import { say } from "../tokens";
import { doing, opening } from "./deeds";
import { nameOf } from "./shared";

const CHANGE = "(change*|replace*|overwrite*|update*|modify*)";
const DATA = "the (test data|data|details|(data|values|details) above|above (data|values|details))";
const FROM_LIST = "[(from|in) the {commonNoun}]";
const FIELDS =
  "([all] [of] [the] [other|remaining] [required|mandatory] [form|input|checkout|shipping|billing] fields|the rest of the (form|fields))";
const DETAILS =
  "([all] [the] (valid|required|mandatory) [checkout|shipping|billing|delivery|customer|personal|contact|registration] (data|details|information|info|values)|[the] (checkout|shipping|billing|delivery) (details|information|info))";
const VALIDLY = "((with|using) (valid|correct) (data|details|information|info|values|input|inputs)|validly|correctly)";

/** All the data that no earlier step has entered. */
function fillAll(region: Target | undefined, context: Context): Step[] {
  const all = Object.entries(context.data).filter(([label]) => label !== UNLABELLED);
  const unused = all.filter(([, text]) => !isUsed(text, context));
  return (unused.length > 0 ? unused : all).map(([label, text]) => ({
    kind: "fill",
    target: { name: [label], within: region?.name ? region : undefined },
    value: parseValue(text),
  }));
}

/** These come before the plain forms, which would take "the category" for a name. */
export const WITH_DATA: Record<string, Form[]> = {
  "With the test's data": [
    form(
      ["Fill in the form with the test data", "Complete the Register form"],
      [
        `(<fill>|complete*) ({formNamed}|[the] [both|all|all the] fields) [${FROM_DATA}|(with|using) ${DATA}]`,
        `<type> ${DATA} [(in|into) {formNamed}]`,
      ],
      ({ formNamed }, context) => {
        const region = formNamed && target(formNamed, context);
        const steps = !formNamed || /^(form|dialog)$/.test(region?.kind ?? "") ? fillAll(region, context) : [];
        return steps.length > 0 && steps;
      },
    ),
    form(
      ["Fill in the other fields with valid data"],
      [
        `(<fill>|<type>|complete*) ${FIELDS} [${VALIDLY}] [except [for] {target}]`,
        `(<fill>|complete*) {formNamed} ${VALIDLY}`,
        `(<fill>|<type>|provide*) ${DETAILS} [(in|into) (${FIELDS}|the form)]`,
      ],
      ({ target }, context) => {
        const cleared = (context.done ?? []).filter((step) => enteredBy(step, "text")[0]?.length === 0);
        const except = [...cleared.flatMap(targetsOf), ...(target ? [target] : [])].map(({ name = [] }) => name);
        const isOwn = ([label, text]: [string, string]): boolean =>
          label !== UNLABELLED &&
          !isUsed(text, context) &&
          (purposeOfForm(context) === "signUp" || !OF_ACCOUNT.test(label.toLowerCase())) &&
          !except.some((name) => nameKey(showValue(name)) === nameKey(label));
        const data = Object.fromEntries(Object.entries(context.data).filter(isOwn));
        return [...fillAll(undefined, { ...context, data }), { kind: "goal", to: "fillIn", except }];
      },
    ),
    form([], "<type> (invalid|incorrect|wrong) [login] credentials", (_, context) => {
      const wrong = CREDENTIAL_READERS.credentials(say("wrong credentials"), context);
      return (
        wrong && [
          { kind: "fill", target: { kind: "loginName" }, value: wrong.name },
          { kind: "fill", target: { kind: "password" }, value: wrong.password },
        ]
      );
    }),
    form(
      [],
      ["<type> {given} (in|into) {region}", "(in|into) {region} [,] [<actor>] <type> {given}"],
      ({ given: { field, value }, region }) =>
        field &&
        /^(form|section|dialog)$/.test(region.kind ?? "") && {
          kind: "fill",
          target: { ...field, within: region },
          value,
        },
    ),
    form(
      [],
      ["<type> {pointer} (in|into) {target}", "(in|into) {target} [,] <type> {pointer}"],
      ({ pointer, target }, context) => {
        const value = datumIn(pointer, nameOf(target), context);
        return value && { kind: "fill", target, value };
      },
    ),
    form("Fill in the Email field", [`(<fill>|${CHANGE}) {target} [${FROM_DATA}]`], ({ target }, context) => {
      const value = !target.near && datumOf(nameOf(target.whole ?? target), context);
      return value && { kind: "fill", target, value };
    }),
    form(
      [],
      ["<type> and confirm* {given}", "<type> {given} (in both password (fields|boxes)|twice)"],
      ({ given: { field, value } }) =>
        field &&
        /password$/i.test(nameOf(field)) &&
        [field, { name: ["Confirm password"] }].map((target) => ({ kind: "fill", target, value })),
    ),
    form(
      [],
      "submit* the {given}",
      ({ given: { field, value } }, context) =>
        field &&
        !isUsed(showValue(value), context) &&
        /code$/.test(nameOf(field)) && [
          { kind: "fill", target: field, value },
          { kind: "goal", to: "send" },
        ],
    ),
    form([], "<click> {namedInData} [{place}]", ({ namedInData: { names }, place }) =>
      names.map((name) => ({ kind: "click", target: { name, quoted: true, within: place } })),
    ),
    form(
      [],
      `(open*|view*|(go*|navigate*|return*) [back] to) {namedInData} ${FROM_LIST}`,
      ({ namedInData: { noun, names, holder } }) => names.length === 1 && opening({ noun, name: names[0] }, holder),
    ),
    form(
      [],
      ["<select> {namedInData} [(in|from) {target}]", "(in|from|under) {target} [,] <select> {namedInData}"],
      ({ namedInData: { names }, target }) =>
        names.map((option) => ({ kind: "select", option, quoted: true, from: target })),
    ),
    form([], "add* {namedInData} to [the|my|your] [shopping] {commonNoun}", ({ namedInData: { names }, commonNoun }) =>
      names.flatMap((name) => oneOf(doing(`add to ${showValue(commonNoun)}`, [{ name }])) ?? []),
    ),
    form(
      [],
      "<go> {given}",
      ({ given: { value } }) => /^(\/|https?:)/.test(showValue(value)) && { kind: "open", address: value },
    ),
    form(
      [],
      "(<fill>|<type>) the [shipping|billing|delivery|new] address",
      (_, context) =>
        Object.keys(context.data).some((label) => /city|town|post ?code|zip/i.test(label)) &&
        fillAll(undefined, context),
    ),
  ],
};
