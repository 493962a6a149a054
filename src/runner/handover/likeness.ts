// Whether an agent's check says all that a check known from the line's words says.
import { KINDS } from "../../model/element-kinds";
import type { Step, StepOf } from "../../model/step";
import { expectedOf, targetsOf } from "../../model/step";
import type { Target } from "../../model/target";
import type { Value } from "../../model/value";
import { aroundOf, holds } from "./coverage";
import type { StepFacts } from "./deeds";

const isNot = (step: Step): boolean => "not" in step && step.not === true;

function quotedIn(target?: Target): Value[] {
  return target
    ? [...(target.quoted && target.name ? [target.name] : []), ...quotedIn(target.within), ...quotedIn(target.near?.of)]
    : [];
}

function isSameElement({ target }: StepOf<"presence">, { step, words }: StepFacts): boolean {
  // Which element a description means is the agent's to say.
  if (!target.quoted || !target.kind || target.kind === "text") return true;
  const kind = step.kind === "presence" && step.target.kind;
  const isPressable = kind === "button" || kind === "link" || words.some(({ isPressable }) => isPressable);
  return (
    kind === target.kind ||
    (/^(button|link|tab|menuItem|icon)$/.test(target.kind) && isPressable) ||
    (KINDS[target.kind].holds ?? false)
  );
}

function isSameSort(wanted: Step, deed: StepFacts): boolean {
  const { step } = deed;
  const isScoped = targetsOf(step).length > 0;
  switch (wanted.kind) {
    case "state":
      return (
        step.kind === "state" &&
        step.state.replace("selected", "checked") === wanted.state.replace("selected", "checked")
      );
    case "sorted":
      return step.kind === "sorted" && step.direction === wanted.direction;
    case "count":
      return step.kind === "count" && step.how === wanted.how;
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
    default:
      return step.kind === wanted.kind;
  }
}

export function isLike(wanted: Step, deed: StepFacts, fill: (value: Value) => string): boolean {
  const texts = expectedOf(wanted).map(fill);
  if (wanted.kind === "count" && texts[0] === "0" && wanted.how === "exactly") return deed.denies;
  const has = (all: string[], text: string): boolean =>
    all.some((one) => (text ? holds(one, { text, form: "quote" }) : one === ""));
  const isInOrder = wanted.kind !== "order" || texts.every((text, index) => has([deed.texts[index] ?? ""], text));
  const isAbout = targetsOf(wanted)
    .flatMap(quotedIn)
    .every((name) => has([...deed.texts, ...aroundOf(deed)], fill(name)));
  const hasTexts =
    /^(url|title)$/.test(wanted.kind) || texts.every((text) => has([...deed.texts, ...deed.names], text));
  const isNone = wanted.kind === "presence" && isNot(wanted) && deed.denies;
  return isSameSort(wanted, deed) && (isNot(wanted) === isNot(deed.step) || isNone) && isInOrder && isAbout && hasTexts;
}

/** The tools cannot say all that the rules can ("is", "still", "within 10 seconds"), so a check takes that from its like. */
export function sharpened(step: Step, alike: Step[], fill: (value: Value) => string): Step {
  const textsOf = (one: Step): string => expectedOf(one).map(fill).join();
  const like = alike.find(
    (wanted) => wanted.kind === step.kind && isNot(wanted) === isNot(step) && textsOf(wanted) === textsOf(step),
  );
  if (!like) return step;
  const { still, patient, fades } = like as StepOf<"text">;
  return /^(url|title|download)$/.test(step.kind)
    ? like
    : ({ ...step, ...JSON.parse(JSON.stringify({ still, patient, fades })) } as Step);
}
