import type { Effect } from "./effect-of";
import type { Aftermath } from "./keep-journal";
import type { Ruling } from "./weigh-outcome";

/** Whether the last action has brought no error or, for the noun "success message", none of those. */
export function weighSilence(noun: string, effect: Effect, { now, marked, lost, status }: Aftermath): Ruling {
  const { answer, told, tellsOfError, tellsOfSuccess, isFormLeft, isPast, action } = effect;
  if (lost) return { why: lost };
  if (noun.startsWith("success")) {
    if (tellsOfSuccess) return { holds: marked.success ? false : undefined, why: "the page tells of a success" };
    const isRefusal = tellsOfError || (told.length === 0 && !action.notices) || (action.isBlocked && answer === "none");
    return { holds: (isRefusal && !isPast) || undefined, why: "the last action brought words that may be one" };
  }
  if (marked.error && tellsOfError) return { holds: false, why: "the last action brought one" };
  const FAULT = /\b(error|fail|invalid|incorrect|wrong|denied|sorry|oops|unable|cannot|could ?n[o'’]t|problem)/i;
  const isTroubled = tellsOfError || marked.error || marked.anyError || now.invalid > 0 || action.isBlocked;
  if (isTroubled || answer === "refused" || status >= 400 || told.some((line) => FAULT.test(line)))
    return { why: "something has gone wrong" };
  // An error need not be marked as one, so new words beside the form must be a record or tell of a success.
  const isRecord = (line: string) => now.listed.some((piece) => piece.length > 3 && line.includes(piece));
  const isClear = tellsOfSuccess || (!isFormLeft && !action.notices) || told.every(isRecord);
  return { holds: isClear || undefined, why: "the last action brought words that may be one" };
}
