// Words that point back to an earlier line: "the same password", "the title that I entered", "the field".
import { nameKey, wordsOf } from "../../../model/name-key";
import { enteredBy, targetsOf } from "../../../model/step";
import type { Target } from "../../../model/target";
import { showValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { type Token, wording } from "../tokens";

const ENTERED = "[previously|just] (entered|typed|used|provided)";
const EARLIER = "(before|earlier|above|previously)";
const UNNAMED: Record<string, string> = { password: "password", loginName: "username", searchBox: "search term" };

const labelOf = ({ name, kind = "field" }: Target): string => (name ? showValue(name) : (UNNAMED[kind] ?? ""));

function nounIn(tokens: Token[]): Token[] | undefined {
  const [marked] = after(`[the|that] same|the ${ENTERED}`, tokens).concat(
    fits("(that|this) password", tokens) ? [tokens.slice(1)] : [],
  );
  if (marked) return before(`again|[as] ${EARLIER}`, marked)[0] ?? marked;
  return after("the", tokens).flatMap((rest) =>
    before(`[that] [i|we|you|was|the user] ${ENTERED} [${EARLIER}]`, rest),
  )[0];
}

/** What the test last typed into the field of that name. */
export function enteredValue(tokens: Token[], { done = [], isResult }: Context): Value | undefined {
  // In a step, "the new password" has yet to be given.
  const [own] = isResult ? after("my|the (new|updated|changed)", tokens) : [];
  const noun = done.length > 0 ? (nounIn(tokens) ?? own) : undefined;
  if (!noun?.length || noun.some(({ quote }) => quote)) return;
  const entries = done.flatMap((step) => {
    const [[value], [field = {}]] = [enteredBy(step, "text"), targetsOf(step)];
    return value?.length && /^(fill|type)$/.test(step.kind) ? [{ label: labelOf(field), value }] : [];
  });
  if (fits("value|text", noun)) return entries.at(-1)?.value;
  const exact = entries.findLast(({ label }) => nameKey(label) === nameKey(wording(noun)));
  const near = entries.filter(({ label }) => wordsOf(wording(noun)).every((word) => wordsOf(label).includes(word)));
  return exact?.value ?? (new Set(near.map(({ value }) => showValue(value))).size === 1 ? near[0]?.value : undefined);
}

/** "The field" is the one that the test has filled, if there is just one. */
export function theField(tokens: Token[], { done = [], field }: Context): Target | undefined {
  const filled = done.flatMap((step) => (step.kind === "fill" ? [labelOf(step.target)] : []));
  return fits("the (field|input [field|box]|text (field|box)|textbox)", tokens) && new Set(filled).size === 1 && field
    ? { ...field, kind: field.kind ?? "field" }
    : undefined;
}

/** In the result of a tick, "the checkbox" is the one that was ticked. */
export function theCheckbox(tokens: Token[], { done, isResult }: Context): Target | undefined {
  const last = done?.at(-1);
  const isTicked = isResult && last?.kind === "tick" && last.target.kind === "checkbox";
  return isTicked && fits("the (checkbox|check box)", tokens) ? last.target : undefined;
}
