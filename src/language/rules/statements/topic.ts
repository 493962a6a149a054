// What "it", "its", "they" and "the others" stand for after a check.
import { changesPage, isCheck, type Step, targetsOf } from "../../../model/step";
import type { Place, Tally, Term } from "../../../model/steps/facts";
import { showValue } from "../../../model/value";
import { isRecordKind } from "../nouns";

export type Topic = {
  subject?: Term;
  places?: Place[];
  isRecord?: boolean;
  /** A check gave their number, and not their names. */
  isCounted?: boolean;
  /** The count of a list that has just one item. */
  single?: Tally;
  /** All that has been said to be there since the last action. */
  named?: Term[];
  /** An action has come since. */
  isStale?: boolean;
};

function singleOf({ how, number, noun, isPlain }: Tally): Tally | undefined {
  return how === "exactly" && showValue(number) === "1" ? { how, number, noun, isPlain } : undefined;
}

function namedBy(step: Step): Term[] {
  if (step.kind === "text") return step.not ? [] : [{ ways: [{ text: step.text }], is: "described" }];
  if (step.kind !== "fact" || step.not || step.subject?.as) return [];
  return (
    step.tally?.names ??
    (step.subject ? [{ ...step.subject, ...(!step.isListed && !step.places && { is: "described" }) }] : [])
  );
}

function spokenOf(step: Step, earlier?: Topic): Topic | undefined {
  if (step.kind === "itemCount" || step.kind === "count") {
    const { how, number } = step;
    return { isCounted: true, single: singleOf({ how, number, noun: "noun" in step ? step.noun : undefined }) };
  }
  if (step.kind === "text" && step.scope?.name && isRecordKind(step.scope.kind))
    return { subject: { ways: [{ text: step.scope.name }], is: "stated" }, isRecord: true };
  if (step.kind !== "fact") return isCheck(step) && earlier ? { ...earlier, isStale: true } : earlier;
  const { subject, places, tally, isOfPlace } = step;
  // "A message says that Ann has left. She is…"
  const [told] = (step.details ?? []).flatMap(
    ({ is, ways }) =>
      (is === "gist" && /^\p{Lu}\S*(?= (has|is|was) )/u.exec(showValue(ways[0]?.text ?? []))?.[0]) || [],
  );
  if (told) return { subject: { ways: [{ text: [told] }], is: "stated" }, isStale: true };
  const [name, other] = tally?.names ?? [];
  if (tally) {
    const single = name || tally.isOfSome ? undefined : singleOf(tally);
    return { places, isCounted: !name, single, isRecord: true, subject: other || isOfPlace ? undefined : name };
  }
  if (isOfPlace) return { places };
  // Some words on a page are no record, and leave the one that was spoken of.
  const isNamed = subject && !subject.as && (step.isListed || step.details || !earlier?.subject || earlier.isStale);
  return isNamed ? { subject, places, isRecord: Boolean(step.isListed ?? step.details) } : earlier;
}

export function topicAfter(step: Step, earlier?: Topic): Topic | undefined {
  if (changesPage(step)) {
    // Of several things that were spoken of, "it" is now the one that was acted on.
    const name = showValue(targetsOf(step)[0]?.name ?? []);
    const subject = earlier?.named?.find(({ ways }) => showValue(ways[0]?.text ?? []) === name) ?? earlier?.subject;
    return earlier && { ...earlier, subject, named: undefined, isStale: true };
  }
  const all = [...(earlier?.named ?? []), ...namedBy(step)];
  const named = [...new Map(all.map((term) => [showValue(term.ways[0]?.text ?? []), term])).values()];
  const topic = spokenOf(step, earlier);
  return named.length > 0 ? { ...topic, named } : topic;
}
