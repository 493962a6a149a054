// The words by which a step points to the test's data: "the keyword", "the code" for "Voucher code", "the product page".

import { singularOf } from "../../../model/portable/singular-of";
import { enteredBy } from "../../../model/step";
import { parseValue, showValue, type Value } from "../../../model/value";
import { plainWords } from "../../likeness/synonyms";
import type { Context } from "../context";
import { mentionedAs } from "../mentioned";
import { after, before, fits } from "../pattern";
import { isCapitalised, type Token, wording } from "../tokens";

/** The label of a value that the test's data gives without one. */
export const UNLABELLED = "Test data";
export const FROM_DATA = "((from|in|with|as per|per|using) [the] [test] data|[given|listed] above)";

/** `noun` is what the words call it. */
export type Datum = { label: string; value: Value; noun: Token[] };

const BAD = /^(invalid|incorrect|wrong)$/;
const IDLE = /^(valid|correct|registered|existing|given|provided|test)$/;
const ANY = /^(text|value|data|input|string|keyword|term|query|search|option|path)$/;
const ASPECT = /^(name|title|number|id|page|detail|link)$/;
export const OF_ACCOUNT = /password|username|login/;

function keysOf(text: string): string[] {
  return plainWords(text)
    .filter((word) => !IDLE.test(word))
    .map((word) => (BAD.test(word) ? "wrong" : singularOf(word)));
}

export function isUsed(text: string, { done = [] }: Context): boolean {
  return done.some((step) => enteredBy(step, "text", "option").some((value) => showValue(value) === text));
}

/** The labels that the words may mean, the closest first. "Wrong" is never left out or added. */
function labelsFor(said: string[], labels: string[]): string[] {
  const alike = labels.filter((label) => keysOf(label).includes("wrong") === said.includes("wrong"));
  const tests = [
    (own: string[]) => own.join() === said.join(),
    (own: string[]) =>
      said.every((word) => own.includes(word)) &&
      !own.includes("of") &&
      (own.at(-1) === said.at(-1) || ASPECT.test(own.at(-1) ?? "")),
    (own: string[]) => own.join() === said.slice(0, -1).join() && ASPECT.test(said.at(-1) ?? ""),
  ];
  return tests.map((test) => alike.filter((label) => test(keysOf(label)))).find(({ length }) => length > 0) ?? [];
}

/** "Ada / sesame" is a name and a password. */
function unlabelled(said: string[], context: Context): string | undefined {
  const text = context.data[UNLABELLED];
  const [name, password, more] = text?.split(" / ") ?? [];
  const head = said.at(-1) ?? "";
  if (password !== undefined)
    return more ? undefined : head === "password" ? password : /^(username|email|login)$/.test(head) ? name : undefined;
  return text !== undefined && !isUsed(text, context) ? text : undefined;
}

/** `field` is the name of the field that the line gives it to, which may be its label. */
export function datumFor(all: Token[], context: Context, field = ""): Datum | undefined {
  const labels = Object.keys(context.data).filter((label) => label !== UNLABELLED);
  const [tokens = all] = before(FROM_DATA, all).filter(({ length }) => length > 0);
  const [noun = tokens] = after("[a|an|the|my|your|his|her|their|both]", tokens);
  const isPlain =
    noun.length > 0 &&
    noun.length <= 4 &&
    noun.every(
      ({ word }) => /^\p{L}[\p{L}/-]*$/u.test(word) && !/^(not?|never|and|in|into|on|for|to|with|as|from)$/.test(word),
    );
  const said = isPlain ? keysOf(wording(noun)) : [];
  if (said.length === 0) return;
  const isAny = said.every((word) => ANY.test(word));
  const others = isAny
    ? [labelsFor(keysOf(field), labels), labels.filter((label) => !OF_ACCOUNT.test(keysOf(label).join()))]
    : [];
  const [label, other] = [labelsFor(said, labels), ...others].find(({ length }) => length > 0) ?? [];
  const text = label === undefined ? (noun.length <= 2 ? unlabelled(said, context) : undefined) : context.data[label];
  return text === undefined || other ? undefined : { label: label ?? UNLABELLED, value: parseValue(text), noun };
}

/** The datum for a field: "Tag" is for "Filter by tag". */
export function datumOf(field: string, context: Context): Value | undefined {
  const [labels, said] = [Object.keys(context.data), keysOf(field)];
  const [label, other] =
    [labelsFor(said, labels), labels.filter((one) => keysOf(one).join() === said.at(-1) && said.at(-2) === "by")].find(
      ({ length }) => length > 0,
    ) ?? [];
  return label !== undefined && !other ? parseValue(context.data[label] ?? "") : undefined;
}

/** In "the old tag in the Tag field", the field's own name tells which datum is meant. */
export function datumIn(words: Token[], field: string, context: Context): Value | undefined {
  const said = keysOf(wording(words));
  if (said.every((word) => ANY.test(word))) return datumFor(words, context, field)?.value;
  const isOfField =
    ["one", ...keysOf(field)].includes(said.at(-1) ?? "") &&
    said.slice(0, -1).every((word) => /^(old|new)$/.test(word));
  return isOfField && !datumFor(words, context) ? datumOf(field, context) : undefined;
}

/** "The product", "both products": what the data names, less a remark in brackets. A capital would make it a name itself. */
export function namedInData(
  tokens: Token[],
  context: Context,
): { noun: Value; names: Value[]; holder?: Value } | undefined {
  const isReference = fits("the|both|that|this", tokens.slice(0, 1)) && !tokens.some(isCapitalised);
  const datum = isReference ? datumFor(tokens, context) : undefined;
  const record = isReference && !datum && tokens.length === 2 && mentionedAs(tokens[1]?.word ?? "", context);
  if (record) return { noun: [record.noun], names: [record.name], holder: record.holder };
  if (!datum || datum.label === UNLABELLED || /password/i.test(datum.label)) return;
  const isSeveral = /s$/i.test(datum.label) && /s$/.test(wording(tokens));
  const texts = isSeveral ? showValue(datum.value).split(/, | and /) : [showValue(datum.value)];
  if (!isSeveral && /[^su]s$/i.test(datum.label)) return;
  return {
    noun: [singularOf(datum.noun[0]?.word ?? "")],
    names: texts.map((text) => parseValue(text.replace(/ \([^()]*\)$/, ""))),
  };
}
