// After "Fill in the Billing form", the fields are those of that form. What follows them may be anywhere.
import { mapSteps, plainSteps } from "../../model/readings";
import { isGoal, type Step, targetsOf, traitsOf } from "../../model/step";
import type { Target } from "../../model/target";
import type { Line } from "../../model/test";
import { scoped } from "./adjuncts";
import { imperatives } from "./deeds";
import { KIND_OF_NOUN } from "./nouns";
import { after, fits } from "./pattern";
import type { LineReading } from "./rules";
import { ENTER } from "./slots/entries";
import { isRecordNoun } from "./statements/vocabulary";
import { isCapitalised, type Token, tokenise, toValue } from "./tokens";

const NOUN = /^(form|section|dialog|modal|popup)$/;
/** These say what a form is for, which its page need not. Any other word tells it from another form. */
const PURPOSE =
  /^(new|add|create|creation|edit|update|registration|register|sign-?up|sign-?in|log-?in|sign|log|up|in|contact|feedback|search|checkout|following|whole|entire|same|empty)$/;

function isName(words: Token[]): boolean {
  if (words.some(({ quote }) => quote)) return words.length === 1;
  const isOwn = (token: Token): boolean =>
    isCapitalised(token) || !(PURPOSE.test(token.word) || isRecordNoun(token.word));
  return words.length <= 4 && words.some(isOwn) && !words.some(({ text }) => /^(with|of|the|and)$/.test(text));
}

/** The form that a run of clauses begins to fill in. */
export function formNamedIn(tokens: Token[]): Target | undefined {
  if (!tokens.some(({ word }) => NOUN.test(word))) return;
  const [rest = []] = imperatives(tokens).flatMap((deed) => after(`${ENTER} the`, deed));
  const at = rest.findIndex(({ word }) => NOUN.test(word));
  const name = rest.slice(0, Math.max(at, 0));
  if (!isName(name) || !fits("[:|with|using|as|by]", rest.slice(at + 1, at + 2))) return;
  return { name: toValue(name), ...(name[0]?.quote && { quoted: true }), kind: KIND_OF_NOUN.get(rest[at]?.word ?? "") };
}

const fillsField = (step: Step): boolean =>
  targetsOf(step).length > 0 && /^(fill|choose|tick|upload)$/.test(traitsOf(step).purpose ?? "");

/** The same steps, with the entries that they begin with put in the form. */
export function inForm(steps: Step[], form: Target): Step[] {
  const end = steps.findIndex((step) => !plainSteps([step]).some(fillsField));
  const entries = end < 0 ? steps : steps.slice(0, end);
  const isUnplaced = (step: Step): boolean => fillsField(step) && targetsOf(step)[0]?.within?.kind !== form.kind;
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
