// Sending a form, and answering what the app then asks.

import { narrowed } from "../../base/narrowed";
import { plainWords } from "../../language/likeness/synonyms";
import type { Offer } from "../../model/offer";
import { isDestructive } from "../../model/rewording";
import { isNamed, isPressed, type Pursuit, shown } from "./pursuit";

/** The pattern for a verb alone or with what the line says that it is done to. */
function wording(verbs: string, name: string): RegExp {
  const objects = ["changes", "form", "now", ...plainWords(name).map((word) => RegExp.escape(word))];
  return new RegExp(`^(${verbs})( (${objects.join("|")}))*$`);
}

const isEntry = ({ sort, isSearch }: Offer): boolean => /field|list|toggle/.test(sort) && !isSearch;

/** The form in which the test was last, or else the only one that has been filled in, or the only one. */
export function formIn(offers: Offer[]): number | undefined {
  const fields = offers.filter(isEntry);
  const likeliest = narrowed(
    fields,
    ({ hasFocus }) => hasFocus,
    ({ place }) => place === "dialog",
    ({ hasValue }) => hasValue,
    ({ place }) => place !== "footer" && place !== "margin",
  );
  return new Set(likeliest.map(({ group }) => group)).size === 1 ? likeliest[0]?.group : undefined;
}

/** The buttons that may send the form in hand. One that is repeated above and below it counts once. */
export function sendersIn(offers: Offer[], verbs: string, name: string): Offer[] {
  const form = formIn(offers);
  const isOwn = ({ group }: Offer): boolean => form !== undefined && group === form;
  const named = offers.filter((offer) => isPressed(offer) && isNamed(offer, wording(verbs, name)));
  const own = offers.filter((offer) => offer.sort === "button" && (offer.isLettered || offer.isSubmit) && isOwn(offer));
  const submits = own.filter(
    (offer) =>
      offer.isSubmit && !offer.names.some(isDestructive) && !isNamed(offer, /\b(back|previous|preview|draft|show)\b/),
  );
  const ways = [
    named.filter(isOwn),
    named.filter(({ isInForm, sort }) => !isInForm && sort === "button"),
    submits,
    named,
  ].find(({ length }) => length > 0);
  const likeliest = narrowed(ways ?? [], ({ place }) => place === "dialog");
  return likeliest.every((one) => isOwn(one) && one.names[0] === likeliest[0]?.names[0])
    ? likeliest.slice(0, 1)
    : likeliest;
}

async function send(verbs: string, pursuit: Pursuit): Promise<void> {
  await pursuit.click(pursuit.only(sendersIn(shown(await pursuit.offers()), verbs, pursuit.name)));
}

export const submit = (pursuit: Pursuit): Promise<void> => send("submit|send|place", pursuit);
export const save = (pursuit: Pursuit): Promise<void> => send("save|update", pursuit);

/** A question is asked by the browser, in a dialog, or else on the page itself. */
async function answer(how: "accept" | "dismiss", name: RegExp, pursuit: Pursuit): Promise<void> {
  const { browsing } = pursuit.driver;
  const offers = browsing.question
    ? []
    : await pursuit.offers().catch((error) => (browsing.question ? [] : Promise.reject(error)));
  const buttons = shown(offers).filter((offer) => isPressed(offer) && isNamed(offer, name));
  const isAsked = browsing.question || shown(offers).some(({ place }) => place === "dialog");
  if (isAsked || buttons.length === 0) return pursuit.perform({ kind: "answer", with: how });
  await pursuit.click(pursuit.only(buttons));
}

export function confirm(pursuit: Pursuit): Promise<void> {
  const stems = plainWords(pursuit.name).map((word) => RegExp.escape(word.slice(0, 5)));
  const own = `(confirm|really)( (${pursuit.name === "action" ? "" : stems.join("|")})\\w*)?`;
  return answer("accept", new RegExp(`^(yes\\b.*|${own})$`), pursuit);
}

export const cancel = (pursuit: Pursuit): Promise<void> => answer("dismiss", /^cancel$/, pursuit);

export const kept = (pursuit: Pursuit): Promise<void> =>
  pursuit.perform({ kind: "text", text: pursuit.goal.name ?? [] });

export async function cookies(pursuit: Pursuit): Promise<void> {
  const verbs = pursuit.name === "accept" ? "(i )?(accept|allow|agree)|ok|got it" : "reject|decline|deny|refuse";
  const buttons = shown(await pursuit.offers()).filter(
    (offer) =>
      isPressed(offer) &&
      isNamed(offer, new RegExp(`^(${verbs})( all)?( cookies)?$`)) &&
      /cookie|consent|gdpr/i.test([...offer.names, ...offer.marks, ...offer.around].join()),
  );
  await pursuit.click(pursuit.only(buttons));
}
