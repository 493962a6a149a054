// Tries forms on a clause. Where the words do not say where a name or a value ends, it gives every reading.

import { wordsOf } from "../../model/name-key";
import { MOST_READINGS, oneOf } from "../../model/readings";
import type { Step, StepOf } from "../../model/step";
import { showValue } from "../../model/value";
import type { Context } from "./context";
import type { Filled, Form } from "./form";
import { admit } from "./loose/admit";
import { Choices, readLoosely } from "./loose/slots";
import { matches, type ReadSlot, type Slots } from "./pattern";
import { READERS } from "./slots/all";
import { isPlaceholder } from "./slots/descriptions";
import { type Token, wording, written } from "./tokens";

export type Fit = { steps: Step[]; form: Form; isOpenEnded?: boolean; tokens: Token[] };

/** Each span is read once, however many forms ask for it. */
function remembering(tokens: Token[], read: ReadSlot): ReadSlot {
  const known = new Map<string, unknown>();
  return (reader, span) => {
    const key = `${reader} ${tokens.indexOf(span[0] as Token)} ${span.length}`;
    if (!known.has(key)) known.set(key, read(reader, span));
    return known.get(key);
  };
}

/** Each way to take one of every slot's choices. */
function fillingsOf(slots: Slots): Slots[] {
  const extend = (fillings: Slots[], [name, value]: [string, unknown]): Slots[] =>
    value instanceof Choices ? fillings.flatMap((one) => value.all.map((own) => ({ ...one, [name]: own }))) : fillings;
  return Object.entries(slots).reduce(extend, [slots]);
}

function* fitsOf(forms: Form[], tokens: Token[], context: Context, read: ReadSlot): Generator<Fit> {
  const words = wording(tokens);
  // Forms that share a cue follow each other.
  let [cue, isCued] = [undefined as Form["cue"], true];
  for (const form of forms) {
    if (form.cue !== cue) [cue, isCued] = [form.cue, form.cue?.test(words) ?? true];
    if (!isCued) continue;
    for (const pattern of form.patterns)
      for (const slots of matches(pattern, tokens, read))
        for (const filling of fillingsOf(slots)) {
          const steps = [form.steps(filling as Filled, context) || []].flat();
          if (steps.length > 0) yield { steps, form, isOpenEnded: form.isOpenEnded, tokens };
        }
  }
}

/** The first form that fits reads the clause. Its steps are an `either` where the page must settle it. */
export function fitForms(forms: Form[], tokens: Token[], context: Context): Fit | undefined {
  const strictly = remembering(tokens, (reader, span) => READERS[reader as keyof typeof READERS](span, context));
  const [sure] = fitsOf(forms, tokens, context, strictly);
  if (sure ? !mayHaveRivals(sure.steps, tokens) : !context.loose) return sure;

  const loosely = remembering(tokens, (reader, span) =>
    readLoosely(reader, span, strictly(reader, span), tokens, context),
  );
  const admitted = fitsOf(forms, tokens, context, loosely).flatMap((fit) => {
    const steps = admit(fit.steps);
    return steps ? [{ ...fit, steps }] : [];
  });
  const fits = [...(sure ? [sure] : []), ...admitted.take(MOST_READINGS * 4)];
  const steps = oneOf(fits.map((fit) => fit.steps));
  return steps && fits[0] ? { ...fits[0], steps } : sure;
}

/** "Enter City as Leeds" has its field first, and "Enter Leeds as City" has it last. */
function mayBeSwapped({ target, value }: StepOf<"fill">, tokens: Token[]): boolean {
  const at = tokens.findIndex(({ word }) => word === "as");
  const [name, text] = [showValue(target.name ?? []), showValue(value)];
  if (at < 0 || target.kind || written(tokens.slice(at + 1)) !== name || /[\d@]|\{\{/.test(text)) return false;
  return /[\d@]|\{\{/.test(name) || !(tokens[at - 1]?.quote && (!target.quoted || wordsOf(name).some(isPlaceholder)));
}

/** "Select Pay on delivery" has a reading that needs no page, but it is not the only one. */
function mayHaveRivals([step, more]: Step[], tokens: Token[]): boolean {
  if (step?.kind === "fill" && !more && mayBeSwapped(step, tokens)) return true;
  if (!step || more || tokens.some(({ quote }) => quote)) return false;
  const words = wording(tokens);
  if (step.kind === "select") return step.from !== undefined && !step.from.kind && !/\b(from|the)\b/.test(words);
  // "Order placed" may be all of an element, or part of a sentence.
  if (step.kind === "presence") return step.target.kind === "text" && !step.target.phrase && !step.target.near;
  return step.kind === "fill" && / in(to)? .* in(to)? /.test(words) && !step.target.within;
}
