import { doubtOfSaving } from "./doubt-of-saving";
import type { Effect } from "./effect-of";
import { isErrorOfForm } from "./is-error-of-form";
import type { Aftermath } from "./keep-journal";
import { refusalOf } from "./refusal-of";
import { traceOfEntries } from "./trace-of-entries";
import type { OutcomeClaim, Ruling } from "./weigh-outcome";

/** Whether what was entered has been turned down or, where the line says no more than that, has not been saved. */
export function weighRefusal(claim: OutcomeClaim, effect: Effect, aftermath: Aftermath): Ruling {
  const { is, noun } = claim;
  const { action, answer, isWritten, write, isPast, tellsOfSuccess, tellsOfError, isFormLeft } = effect;
  const { now, marked } = aftermath;
  const trace = traceOfEntries(effect, aftermath);
  const { telling, shown, isShown, isListed, isHeld, isReloaded, reverted, earlier, list } = trace;
  const doubt = doubtOfSaving(claim, effect, trace, now);

  if (doubt && (isShown || tellsOfSuccess)) return { why: doubt };
  if (isShown && (isWritten || isListed))
    return {
      holds: tellsOfError && !isWritten ? undefined : false,
      why: `the page shows "${shown?.value}" outside the form`,
    };
  if (isHeld && isWritten && isReloaded)
    return { holds: false, why: "the form has been loaded anew with what was entered" };
  if (tellsOfSuccess) return { holds: tellsOfError || isPast ? undefined : false, why: "the page tells of a success" };
  // A blank record has no words to be told by. A form that comes back may list its errors.
  const hasComeBack = action.hasLoaded && action.redirectedFrom === undefined;
  if (isWritten && list.hasGrown && !hasComeBack) return { why: "the app took the request, and the list has grown" };

  if (action.isBlocked && !isWritten) return { holds: true, why: "the browser did not send the form" };
  if (is === "refused" && answer === "refused" && (write?.status ?? 500) >= 500) return { why: refusalOf(write) };
  const needsCause = answer !== "refused" && (is === "refused" || answer !== "none");
  if (tellsOfError && needsCause && !isErrorOfForm(noun, effect, now))
    return { why: "the error on the page may be about something else" };
  if (tellsOfError && (isFormLeft || !isWritten || !shown)) return { holds: true, why: "the page shows an error" };
  if (answer === "refused" && (is !== "refused" || isFormLeft)) return { holds: true, why: refusalOf(write) };
  const isUnsent = answer === "none" && !shown;
  if (is === "refused")
    return isUnsent && !action.hasLoaded && isFormLeft && (marked.oldError || now.invalid > 0)
      ? { holds: true, why: "nothing was sent, and the form shows an error" }
      : { why: "the page shows no error" };

  // A page may do it all by itself.
  const known = aftermath.actions.slice(0, effect.at + 1).flatMap(({ before }) => before.pieces);
  const hasNews = earlier ? now.pieces.some((piece) => !known.includes(piece)) || list.hasGrown : telling.length === 0;
  if (isUnsent && !hasNews) return { holds: true, why: "nothing was sent" };
  const isAsBefore = list.isUnchanged && list.isShown && list.isOf(noun) && !isHeld;
  if (is !== "sent" && !shown && (reverted || isAsBefore))
    return { holds: true, why: "the page shows what it did before" };
  return {
    why: write
      ? `${write.description} succeeded, and the page shows no error`
      : "the page does not show that nothing changed",
  };
}
