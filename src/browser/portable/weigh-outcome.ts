import type { OutcomeSort } from "../../model/steps/outcomes";
import { effectOf } from "./effect-of";
import type { FieldState } from "./glance-at-work";
import { isAbout } from "./is-about";
import type { Aftermath } from "./keep-journal";
import { stemsOf } from "./stems-of";
import { traceOfEntries } from "./trace-of-entries";
import { weighDeletion } from "./weigh-deletion";
import { weighForm } from "./weigh-form";
import { weighPage } from "./weigh-page";
import { weighSaving } from "./weigh-saving";
import { weighSilence } from "./weigh-silence";

export type OutcomeClaim = {
  is: OutcomeSort;
  noun: string;
  verb: string;
  not?: boolean;
  inList?: boolean;
  alike?: string;
  isTerse?: boolean;
};
/** `holds` is left out where the evidence tells neither way. */
export type Weighed = { holds?: boolean; why: string };

/** Whether what a line says has happened did. `alerts` are the words of the native dialogs since the last action. */
export function weighOutcome(claim: OutcomeClaim, aftermath: Aftermath, alerts = ""): Weighed {
  const { is, noun, verb, not } = claim;
  if (/^(stayed|loaded|returned|denied|idle|back|missing|known)$/.test(is)) return weighPage(claim, aftermath);
  if (/^(opened|closed|cleared|held|asked|prefilled)$/.test(is)) return weighForm(claim, aftermath);
  const effect = effectOf(aftermath, alerts);
  if (!effect) return { why: "nothing has been done yet" };
  if (is === "told") return weighSilence(noun, effect, aftermath);
  const { action, at, answer, write, told, tellsOfError } = effect;
  const { actions, now, lost } = aftermath;
  const isRefused = answer === "refused" || tellsOfError;
  const isDone = (line: string, pattern: RegExp) => {
    const at = line.search(pattern);
    const isToCome = /\b(be|being) (\w+ly )?$|^\W*0 /i.test(line.slice(0, at));
    return at >= 0 && !isToCome && !/\bnot?\b|n['’]t\b|\?/i.test(line);
  };
  const says = (pattern: RegExp) => told.some((line) => isDone(line, pattern));
  /** The word has come to a list, and not to the record that was acted on. */
  const isOfAnother = (word: RegExp) => {
    const { record = [], notices, before } = action;
    const pieces = now.pieces.filter((piece) => /\p{L}/u.test(piece));
    const start = pieces.indexOf(record[0] ?? "");
    const count = (all: string[]) => all.filter((piece) => word.test(piece)).length;
    const isInList = count(now.listed) > count(before.listed) && !word.test(notices);
    return isInList && start >= 0 && count(pieces.slice(start, start + record.length + 1)) === 0;
  };

  const weigh = (): Weighed => {
    if (is === "deleted" || is === "removed") return weighDeletion(claim, effect, aftermath);
    if (is === "viewed") {
      const { telling } = traceOfEntries(effect, aftermath);
      const isOwn = ({ value }: FieldState) =>
        now.titles.some((title) => title.includes(value)) ||
        (now.pieces.includes(value) && !now.listed.includes(value));
      const hasLeft = now.route !== action.before.route && answer === "taken" && !tellsOfError;
      return hasLeft && telling.some(isOwn)
        ? { holds: true, why: "the page is its own" }
        : { why: "the page is not headed by what was entered" };
    }
    if (is !== "marked" && is !== "carted") return weighSaving(claim, effect, aftermath);
    if (isRefused)
      return {
        holds: answer === "refused" || !says(new RegExp(verb, "i")) ? false : undefined,
        why: "the app answered with an error",
      };
    if (is === "marked") {
      const word = new RegExp(String.raw`\b${verb.replace(/ll?ed$/, "ll?ed")}\b`, "i");
      const isSaid = says(word);
      if (isOfAnother(word)) return { why: `"${verb}" is not in the record that was acted on` };
      if (isSaid && /taken|kept/.test(answer)) return { holds: true, why: `the page now says "${verb}"` };
      return { why: isSaid ? "zibby saw no request to the app" : `the last action brought no "${verb}"` };
    }
    if (now.cart > action.before.cart) return { holds: true, why: "the cart's count has gone up" };
    if (now.cart > 0 || action.before.cart > 0) return { why: "the cart's count has not gone up" };
    const isSure = /taken|kept/.test(answer) && says(/\badded\b(?! to (?!.*\b(cart|basket|bag|trolley|order)\b))/i);
    return isSure
      ? { holds: true, why: "the page says so" }
      : { why: "the page has no count of the cart that went up" };
  };
  const weighed = weigh();
  const plainly = (words: string) =>
    words
      .toLowerCase()
      .replace(/^\W+|[.!].*|\W+$/g, "")
      .replace(/^item | ?successfully ?/g, "");
  const isQuoted =
    claim.isTerse &&
    !not &&
    (noun === "item" ? told : [...told, ...aftermath.text.split("\n")]).some(
      (line) => plainly(line) === plainly(`${noun} ${verb}`),
    );
  if (weighed.holds === undefined && isQuoted && answer === "none") return { holds: true, why: "the page says so" };
  if (!weighed.holds) return weighed;
  const isFieldOf = (name: string) => (field: FieldState) =>
    stemsOf(field.label || field.key).join() === stemsOf(name).join();
  // "The status is updated" may be said of a field that the test has not touched.
  const isUntouched = action.before.fields.some(isFieldOf(noun)) && !effect.entries.some(isFieldOf(noun));
  if (isUntouched && /^(saved|added)$/.test(is)) return { why: `the test has not entered the ${noun}` };
  const { unseen } = traceOfEntries(effect, aftermath);
  const named = claim.alike?.split(/,? and |, /) ?? [];
  const isEntered = (name: string) =>
    isAbout(
      name,
      effect.entries.flatMap(({ key, label }) => [key, label]),
    );
  const isMeant = ({ key, label }: FieldState) => named.some((name) => isAbout(name, [key, label]));
  const unlike =
    named.find((name) => !isEntered(name)) ??
    [...unseen.filter(isMeant), ...unseen.filter(isFieldOf(noun)).filter(() => is === "added" && !not)][0]?.value;
  if (unlike) return { why: `the page does not show "${unlike}" as it was entered` };
  if (lost && (not || /deleted|removed/.test(is))) return { why: lost };
  // The form that was sent may be about something else than the line is.
  const recent = actions.slice(Math.max(0, Math.min(at - 1, ...effect.entries.map(({ since }) => since - 1))), at + 1);
  const topic = [
    ...[now, action.before].flatMap(({ route, titles, forms }) => [
      route,
      ...titles,
      ...(verb === "shown" ? [] : forms.map(({ words }) => words)),
    ]),
    ...recent.map(({ pressed = "", record = [] }) => `${pressed} ${record}`),
    ...effect.entries.map(({ key, label, value, sort }) => `${key} ${label} ${sort === "secret" ? "" : value}`),
    ...action.notices.split("\n"),
    ...(verb === "shown" ? [] : told.slice(0, 3)),
    write?.description ?? "",
  ];
  return is === "carted" || isAbout(noun, topic) ? weighed : { why: `nothing on the page calls it "${noun}"` };
}
