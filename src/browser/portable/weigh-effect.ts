import type { Effect } from "./effect-of";
import type { FieldState } from "./glance-at-work";
import { isDoneIn } from "./is-done-in";
import type { Aftermath } from "./keep-journal";
import { traceOfEntries } from "./trace-of-entries";
import { weighCarting } from "./weigh-carting";
import { weighDeletion } from "./weigh-deletion";
import { weighMarking } from "./weigh-marking";
import type { OutcomeClaim, Ruling } from "./weigh-outcome";
import { weighRefusal } from "./weigh-refusal";
import { weighSaving } from "./weigh-saving";

/** Whether the last attempt to change something did what a line says, whatever the line calls the record. */
export function weighEffect(claim: OutcomeClaim, effect: Effect, aftermath: Aftermath): Ruling {
  const { is, verb, not } = claim;
  const { action, answer, told, tellsOfError } = effect;
  const { now } = aftermath;
  if (is === "deleted" || is === "removed") return weighDeletion(claim, effect, aftermath);
  if (is === "viewed") {
    const isOwn = ({ value }: FieldState) =>
      now.titles.some((title) => title.includes(value)) || (now.pieces.includes(value) && !now.listed.includes(value));
    const hasLeft = now.route !== action.before.route && answer === "taken" && !tellsOfError;
    return hasLeft && traceOfEntries(effect, aftermath).telling.some(isOwn)
      ? { holds: true, why: "the page is its own" }
      : { why: "the page is not headed by what was entered" };
  }
  if (is === "marked" || is === "carted") {
    if (answer !== "refused" && !tellsOfError)
      return (is === "marked" ? weighMarking : weighCarting)(claim, effect, aftermath);
    const isSaidToo = answer !== "refused" && isDoneIn(told, new RegExp(verb, "i"));
    return { holds: isSaidToo ? undefined : false, why: "the app answered with an error" };
  }
  return (not || is === "refused" ? weighRefusal : weighSaving)(claim, effect, aftermath);
}
