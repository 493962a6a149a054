// After "Fill in the Billing form", the fields are those of that form. What follows them may be anywhere.
import { isOneOf } from "../../model/element-kinds";
import { mapSteps, plainSteps } from "../../model/readings";
import { isGoal, type Step, targetsOf, traitsOf } from "../../model/step";
import type { Target } from "../../model/target";
import type { Line } from "../../model/test";
import { showValue } from "../../model/value";
import { imperatives } from "./deeds";
import { scoped } from "./in-place";
import { KIND_OF_NOUN } from "./nouns";
import { after, fits } from "./pattern";
import type { LineReading } from "./rules";
import { ENTER } from "./slots/entries";
import { isItemNoun } from "./statements/vocabulary";
import { isCapitalised, type Token, tokenise, toValue } from "./tokens";
import { PREPOSITIONS } from "./words";

const NOUN = /^(form|section|dialog|modal|popup|details|fields|page)$/;
/** These tell no fields from others. */
const IDLE =
  /^(the|my|your|these|all|both|following|below|other|remaining|required|mandatory|necessary|optional|(in)?valid|(in)?correct|wrong|test|input|whole|entire|same|empty)$/;
/** These say what a form is for, which its page need not. Any other word tells it from another form. */
const PURPOSE =
  /^(new|add|create|creation|edit|update|registration|register|sign-?up|sign-?in|log-?in|sign|log|up|in|contact|feedback|search|checkout)$/;

function isName(words: Token[]): boolean {
  if (words.some(({ quote }) => quote)) return words.length === 1;
  const isOwn = (token: Token): boolean =>
    isCapitalised(token) || !(PURPOSE.test(token.word) || isItemNoun(token.word));
  const joins = ({ text }: Token, at: number): boolean =>
    (PREPOSITIONS.has(text) || /^(with|of|the|and|,|:)$/.test(text)) &&
    !fits("log|sign|check", words.slice(at - 1, at));
  return words.length <= 4 && words.some(isOwn) && !words.some(joins);
}

/** The form that a run of clauses begins to fill in. */
export function formNamedIn(tokens: Token[]): Target | undefined {
  if (!tokens.some(({ word }) => NOUN.test(word))) return;
  const said = imperatives(tokens).flatMap((deed) => after(ENTER, deed));
  const [rest = []] = said.toSorted((one, other) => one.length - other.length);
  const start = rest.findIndex((token) => isCapitalised(token) || !IDLE.test(token.word));
  const at = rest.findIndex(({ word }) => NOUN.test(word));
  const name = rest.slice(start, Math.max(at, 0));
  if (!isName(name) || !fits("[:|with|using|as|by|below]", rest.slice(at + 1, at + 2))) return;
  const kind = KIND_OF_NOUN.get(rest[at]?.word ?? "");
  return {
    name: toValue(name),
    ...(name[0]?.quote && { quoted: true }),
    kind: isOneOf(kind, "form", "dialog", "popup") ? kind : "section",
  };
}

/** In 'Fill in the Order details with "x"', the words are the field's own. */
function isNamedAfter({ name, phrase = name }: Target, form: Target): boolean {
  const [label, words] = [phrase, form.name].map((value) => showValue(value ?? []).toLowerCase());
  return ["details", "fields", "page"].some((noun) => label?.endsWith(`${words} ${noun}`));
}

const fillsField = (step: Step): boolean =>
  targetsOf(step).length > 0 && /^(fill|choose|tick|upload)$/.test(traitsOf(step).purpose ?? "");

/** The same steps, with the entries that they begin with put in the form. */
export function inForm(steps: Step[], form: Target): Step[] {
  const end = steps.findIndex((step) => !plainSteps([step]).some(fillsField));
  const entries = end < 0 ? steps : steps.slice(0, end);
  const isUnplaced = (step: Step): boolean => {
    const [field = {}] = targetsOf(step);
    return fillsField(step) && field.within?.kind !== form.kind && !isNamedAfter(field, form);
  };
  return [
    ...mapSteps(entries, (step) => (isUnplaced(step) ? scoped(step, form) : step)),
    ...steps.slice(entries.length),
  ];
}

/** The same for entries that are lines of their own, below the one that names their form. */
export function withRowsInForms(read: LineReading[], lines: Line[]): LineReading[] {
  let form: Target | undefined;
  return read.map((line, index) => {
    const [own, steps] = [form, line.steps ?? line.readings?.[0] ?? []];
    if (steps.some((step) => isGoal(step) && step.to === "entries"))
      form = formNamedIn(tokenise(lines[index]?.text ?? ""));
    else if (!steps.every(fillsField)) form = undefined;
    if (!own) return line;
    return {
      ...line,
      steps: line.steps && inForm(line.steps, own),
      readings: line.readings?.map((one) => inForm(one, own)),
    };
  });
}
