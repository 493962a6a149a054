// What "it", "its" and "they" stand for after a check.
import { changesPage, isCheck, type Step } from "../../../model/step";
import type { Place, Term } from "../../../model/steps/facts";

import { showValue, type Value } from "../../../model/value";

/** `isCounted`: the check gave their number. `isSingle`: that is one. `isStale`: an action has come since. */
export type Topic = {
  subject?: Term;
  places?: Place[];
  isRecord?: boolean;
  isCounted?: boolean;
  isSingle?: boolean;
  isStale?: boolean;
};

const isOne = ({ how, number }: { how: string; number: Value }): boolean =>
  how === "exactly" && showValue(number) === "1";

export function topicAfter(step: Step, earlier?: Topic): Topic | undefined {
  if (changesPage(step)) return earlier && { ...earlier, isStale: true };
  if (step.kind === "itemCount" || step.kind === "count") return { isCounted: true, isSingle: isOne(step) };
  if (step.kind === "text" && step.scope?.name && /^(row|card|item)$/.test(step.scope.kind ?? ""))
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
  if (tally)
    return {
      places,
      isCounted: !name,
      isSingle: isOne(tally),
      isRecord: true,
      subject: other || isOfPlace ? undefined : name,
    };
  if (isOfPlace) return { places };
  // Some words on a page are no record, and leave the one that was spoken of.
  const isNamed = subject && !subject.as && (step.isListed || step.details || !earlier?.subject || earlier.isStale);
  return isNamed ? { subject, places, isRecord: Boolean(step.isListed ?? step.details) } : earlier;
}
