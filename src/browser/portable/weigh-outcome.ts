import type { OutcomeSort } from "../../model/steps/outcomes";
import { doubtOfSubject } from "./doubt-of-subject";
import { effectOf } from "./effect-of";
import type { Aftermath } from "./keep-journal";
import { weighCart } from "./weigh-cart";
import { weighEffect } from "./weigh-effect";
import { weighForm } from "./weigh-form";
import { weighIdentity } from "./weigh-identity";
import { weighPage } from "./weigh-page";
import { weighShopping } from "./weigh-shopping";
import { weighSilence } from "./weigh-silence";

export type OutcomeClaim = {
  is: OutcomeSort;
  noun: string;
  verb: string;
  not?: boolean;
  inList?: boolean;
  alike?: string;
  number?: number;
  isTerse?: boolean;
};
/** `holds` is left out where the evidence tells neither way. */
export type Ruling = { holds?: boolean; why: string };

/** Whether what a line says has happened did. `alerts` are the words of the native dialogs since the last action. */
export function weighOutcome(claim: OutcomeClaim, aftermath: Aftermath, alerts = ""): Ruling {
  const { is, noun, verb, not } = claim;
  if (is === "known") return weighIdentity(noun, aftermath);
  if (/^(stayed|loaded|returned|denied|idle|back|missing)$/.test(is)) return weighPage(claim, aftermath);
  if (/^(opened|closed|cleared|held|asked|prefilled)$/.test(is)) return weighForm(claim, aftermath);
  if (/^((un|re)?counted|rose|fell|emptied)$/.test(is)) return weighCart(claim, aftermath);
  if (/^(detailed|priced|thanked)$/.test(is)) return weighShopping(claim, aftermath, alerts);
  const effect = effectOf(aftermath, alerts);
  if (!effect) return { why: "nothing has been done yet" };
  if (is === "told") return weighSilence(noun, effect, aftermath);

  const ruling = weighEffect(claim, effect, aftermath);
  if (ruling.holds === undefined && claim.isTerse && !not && effect.answer === "none") {
    // "Settings saved" may be just what the page says.
    const plainly = (words: string) =>
      words
        .toLowerCase()
        .replace(/^\W+|[.!].*|\W+$/g, "")
        .replace(/^item | ?successfully ?/g, "");
    const lines = noun === "item" ? effect.told : [...effect.told, ...aftermath.text.split("\n")];
    if (lines.map(plainly).includes(plainly(`${noun} ${verb}`))) return { holds: true, why: "the page says so" };
  }
  if (!ruling.holds) return ruling;
  const isAbsence = not || is === "deleted" || is === "removed";
  const doubt = (isAbsence && aftermath.lost) || doubtOfSubject(claim, effect, aftermath);
  return doubt ? { why: doubt } : ruling;
}
