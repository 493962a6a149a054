import { confirmsSaving } from "./confirms-saving";
import { doubtOfSaving } from "./doubt-of-saving";
import type { Effect } from "./effect-of";
import { isAbout } from "./is-about";
import type { Aftermath } from "./keep-journal";
import { recordOverwritten } from "./record-overwritten";
import { refusalOf } from "./refusal-of";
import { traceOfEntries } from "./trace-of-entries";
import type { OutcomeClaim, Ruling } from "./weigh-outcome";

/** Whether what was entered has been saved or sent. */
export function weighSaving(claim: OutcomeClaim, effect: Effect, aftermath: Aftermath): Ruling {
  const { is, noun, verb, inList } = claim;
  const { action, answer, isWritten, write, entries, tellsOfSuccess, tellsOfError, isFormLeft } = effect;
  const { now, text } = aftermath;
  const trace = traceOfEntries(effect, aftermath);
  const { telling, shown, lost, isShown, isListed, isHeld, isReloaded, reverted, outlived, earlier, list } = trace;

  if (action.isBlocked && !isWritten)
    return { holds: false, why: "the browser did not send the form, since a field is not valid" };
  if (answer === "refused") return { holds: false, why: refusalOf(write) };
  if (tellsOfError) return { holds: isShown || tellsOfSuccess ? undefined : false, why: "the page shows an error" };
  if (!tellsOfSuccess && now.titles.some((title) => /^(preview|review|confirm)\b/i.test(title)))
    return { why: "the page still asks to go over it" };
  if (reverted)
    return { holds: isShown || is === "sent" ? undefined : false, why: `the page still has "${reverted.before}"` };
  // The new words have gone to a copy, or to another record.
  const isOfField = outlived && isAbout(noun, [outlived.label, outlived.key]) && !isAbout(noun, []);
  if (outlived && ((is === "saved" && verb !== "created") || isOfField))
    return { why: `the list has "${outlived.value}", but still has the record as it was` };
  const overwritten = recordOverwritten(effect, earlier, now);
  const wasOpened = aftermath.actions.some(({ record }) => overwritten && record?.includes(overwritten));
  if (overwritten && !wasOpened) return { why: `it has taken the place of "${overwritten}"` };

  // A new account is in no list of the front page.
  const isBackAtList = Boolean(earlier?.listed.length) && entries.every(({ sort }) => sort !== "secret");
  const isDueInList = list.isShown && (list.isOf(noun) || now.route === action.before.route || isBackAtList);
  if (is !== "sent" && isDueInList && telling[0] && !shown && !isHeld) {
    const isSure = list.isUnchanged && (inList || list.isOf(noun));
    return { holds: isSure ? false : undefined, why: `the list does not show "${telling[0].value}"` };
  }
  const doubt = doubtOfSaving(claim, effect, trace, now);
  if (doubt) return { why: doubt };
  if (is === "persisted")
    return isReloaded && (isShown || isHeld)
      ? { holds: true, why: "it is there after a reload" }
      : { why: isReloaded ? "the page does not show what was entered" : "the page has not been loaded anew" };
  if (lost && is !== "sent") return { why: `the record lacks "${lost.value}"` };

  if (shown && isShown) {
    // A sentence may quote an entry that the list beside it has not got.
    const start = shown.value.slice(0, 20).toLowerCase();
    const isEcho = !shown.before && !now.pieces.some((piece) => piece.toLowerCase().startsWith(start));
    const isBesideList = list.isUnchanged && now.listed.length > 0 && list.isOf(noun) && isFormLeft && !isHeld;
    if (isEcho && isBesideList && is !== "sent") return { why: `the list does not show "${shown.value}"` };
    if (isWritten || is === "added")
      return { holds: !inList || isListed || undefined, why: `the page shows "${shown.value}"` };
  }
  if (answer === "none" && text === action.text && !action.hasLoaded && (isHeld || telling.length === 0))
    return {
      holds: entries.length > 0 && action.pressed ? false : undefined,
      why: "nothing was sent, and the page has not changed",
    };
  if (!isWritten) return { why: "zibby saw no request to the app that holds what was entered" };
  if (inList) return { why: "no list shows what was entered" };
  if (isHeld && (isReloaded || /^30/.test(String(write?.status))))
    return { holds: true, why: "the form has been loaded anew with what was entered" };
  if (tellsOfSuccess)
    return confirmsSaving(claim, effect)
      ? { holds: true, why: "the page tells of a success" }
      : { why: `the page says "${effect.successes[0]?.trim()}"` };
  return { why: "the page neither tells of a success nor shows what was entered" };
}
