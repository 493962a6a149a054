// The loose readings that may stand, with how surely each unquoted value is the text itself.
import { isOneOf } from "../../../model/element-kinds";
import { wordsOf } from "../../../model/name-key";
import { expectedOf, isCheck, isDenial, type Step, targetsOf } from "../../../model/step";
import type { Bare } from "../../../model/steps/checks";
import { scopesOf, type Target } from "../../../model/target";
import { showValue, type Value } from "../../../model/value";
import { isPlaceholder } from "../slots/descriptions";
import { type Token, toValue, written } from "../tokens";
import { PREPOSITIONS } from "../words";

/** With one of these, the words may go on past the text to say when or how it shows. Their absence proves nothing. */
const REMARK =
  /\b((is|are|be) (never|\w+ly$|shown|displayed|visible|listed)|appears?|until|unless|while|when|if|twice|once|because)\b| (and|but) .*\b(is|are|has|have|shows|says)\b|, ((\w+ed|paid|sent) (by|to)|for) | in (red|green|bold)$|^\d+ .*(button|link)s$/;
/** How surely each unquoted value is the text itself. A value that is not here is as good as quoted. */
const BARE = new WeakMap<Value, Bare>();

export function bare(tokens: Token[], how: Bare): Value {
  const value = toValue(tokens);
  const isRemarked = how === "stated" && REMARK.test(written(tokens));
  BARE.set(value, isRemarked ? "opening" : how);
  return value;
}

/** What is only described would be absent from any page. */
function isPinnedDown({ name = [], quoted, css, kind }: Target): boolean {
  const isControl = isOneOf(
    kind,
    "button",
    "link",
    "field",
    "checkbox",
    "radio",
    "tab",
    "option",
    "row",
    "item",
    "card",
  );
  return Boolean(quoted ?? css) || name.length === 0 || (isControl && /^[\p{Lu}\d]/u.test(showValue(name)));
}

function admitted(step: Step): Step | undefined {
  const [own] = targetsOf(step);
  const [value] = expectedOf(step).filter((one) => BARE.has(one));
  const how = value && BARE.get(value);
  const denies = isCheck(step) && isDenial(step, expectedOf(step).map(showValue));
  const places = targetsOf(step).flatMap((target) => [target, ...scopesOf(target)]);
  const isAbsent = denies && !("text" in step || "value" in step);
  if ((isAbsent && own && !isPinnedDown(own)) || (denies && places.some(({ area }) => area))) return;
  if (!value || !how) return step;
  switch (step.kind) {
    case "text":
      return { ...step, bare: denies ? "whole" : how };
    case "value":
      return denies ? undefined : { ...step, bare: how };
    case "select":
      return { ...step, quoted: undefined };
    case "fill": {
      // "Enter Company Name in the Company name field" gives no value.
      const named = wordsOf(showValue(step.target.phrase ?? step.target.name ?? []));
      const isName = wordsOf(showValue(value)).every((word) => named.includes(word) || isPlaceholder(word));
      return isName || isOneOf(step.target.kind, "row", "section", "form") ? undefined : step;
    }
    default:
      // No name on the page would tell where the value of any other step ends.
      return how === "stated" &&
        !denies &&
        step.kind !== "type" &&
        !wordsOf(showValue(value)).some((word) => PREPOSITIONS.has(word))
        ? step
        : undefined;
  }
}

/** The steps of a loose reading, with their unquoted texts marked. Undefined if they would rest on a guess. */
export function admit(steps: Step[]): Step[] | undefined {
  const all = steps.map(admitted);
  return all.every((step) => step !== undefined) ? all : undefined;
}
