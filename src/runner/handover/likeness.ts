// Whether an agent's check says all that a check known from the line's words says.

import { KINDS } from "../../model/element-kinds";
import { expectedOf, isDenial, isNegated, type Step, type StepOf, targetsOf, traitsOf } from "../../model/step";
import { Modifiers } from "../../model/steps/kind";
import { scopesOf } from "../../model/target";
import type { Value } from "../../model/value";
import { aroundOf, holds } from "./coverage";
import { type StepFacts, subjectOf } from "./deeds";

function isSameElement({ target }: StepOf<"presence">, { step, words }: StepFacts): boolean {
  // Which element a description means is the agent's to say.
  if (!target.quoted || !target.kind || target.kind === "text") return true;
  const kind = subjectOf(step)?.kind;
  const isPressable = kind === "button" || kind === "link" || words.some(({ isPressable }) => isPressable);
  return (
    kind === target.kind ||
    (/^(button|link|tab|menuItem|icon)$/.test(target.kind) && isPressable) ||
    (KINDS[target.kind].holds ?? false)
  );
}

/** What a check says beside its elements, its values and its modifiers: its kind, a direction, a comparison. */
function settingsOf(step: Step): [string, unknown][] {
  const { targetFields, valueFields } = traitsOf(step);
  const others = [...targetFields, ...valueFields, ...Object.keys(Modifiers.shape)];
  return Object.entries(step).filter(([field, value]) => value !== undefined && !others.includes(field));
}

/** Some checks say the same in other terms. Any other is met only by its own kind, with the same settings. */
function isSameSort(wanted: Step, deed: StepFacts): boolean {
  const { step } = deed;
  const isScoped = targetsOf(step).length > 0;
  switch (wanted.kind) {
    case "state":
      return (
        step.kind === "state" &&
        step.state.replace("selected", "checked") === wanted.state.replace("selected", "checked")
      );
    case "value":
      return wanted.how === "is"
        ? step.kind === "value" && step.how === "is"
        : isScoped && /^(text|value)$/.test(step.kind);
    case "text":
      return /^(text|value|message|presence)$/.test(step.kind) && (isScoped || !wanted.scope);
    case "message":
      return /^(message|text)$/.test(step.kind);
    case "presence":
      return isSameElement(wanted, deed);
    case "url":
    case "title":
      return step.kind === wanted.kind;
    default:
      return settingsOf(wanted).every(([field, value]) => Bun.deepEquals(Reflect.get(step, field), value));
  }
}

export function isLike(wanted: Step, deed: StepFacts, fill: (value: Value) => string): boolean {
  const texts = expectedOf(wanted).map(fill);
  if (!isNegated(wanted) && isDenial(wanted, texts)) return deed.denies;
  const has = (all: string[], text: string): boolean =>
    all.some((one) => (text ? holds(one, { text, form: "quote" }) : one === ""));
  const isInOrder = texts.length < 2 || texts.every((text, index) => has([deed.texts[index] ?? ""], text));
  const isAbout = targetsOf(wanted)
    .flatMap((target) => [target, ...scopesOf(target)])
    .every(({ name, quoted }) => !quoted || !name || has([...deed.texts, ...aroundOf(deed)], fill(name)));
  const hasTexts =
    /^(url|title)$/.test(wanted.kind) || texts.every((text) => has([...deed.texts, ...deed.names], text));
  const isNone = wanted.kind === "presence" && isNegated(wanted) && deed.denies;
  return (
    isSameSort(wanted, deed) &&
    (isNegated(wanted) === isNegated(deed.step) || isNone) &&
    isInOrder &&
    isAbout &&
    hasTexts
  );
}

/** The tools cannot say all that the rules can ("is", "still", "within 10 seconds"), so a check takes that from its like. */
export function sharpened(step: Step, alike: Step[], fill: (value: Value) => string): Step {
  const textsOf = (one: Step): string => expectedOf(one).map(fill).join();
  const like = alike.find(
    (wanted) => wanted.kind === step.kind && isNegated(wanted) === isNegated(step) && textsOf(wanted) === textsOf(step),
  );
  if (!like) return step;
  const { still, patient, fades } = like as StepOf<"text">;
  return /^(url|title|download)$/.test(step.kind)
    ? like
    : ({ ...step, ...JSON.parse(JSON.stringify({ still, patient, fades })) } as Step);
}
