import { effectOf } from "./effect-of";
import type { Aftermath, Noted } from "./keep-journal";
import type { OutcomeClaim, Ruling } from "./weigh-outcome";

/** Whether a product is shown as its card in the list was, or an order has been confirmed. */
export function weighShopping({ is, alike = "" }: OutcomeClaim, aftermath: Aftermath, alerts: string): Ruling {
  const THANKS =
    /\bthank(s| you) for (your )?(order|purchase|shopping)|\border (has been |was |is )?(successfully )?(placed|received|confirmed|completed?)\b/i;
  const { now, actions } = aftermath;
  const priceIn = (texts: string[]) => texts.filter((text) => /^\W?\p{Sc} ?\d[\d.,]*$|^\d[\d.,]* ?\p{Sc}$/u.test(text));
  const titleOf = ({ record = [] }: Noted) => record.find((text) => /\p{L}{2}/u.test(text));

  if (is === "thanked") {
    const { told = [], tellsOfError, answer } = effectOf(aftermath, alerts) ?? {};
    const isSaid = told.some((line) => THANKS.test(line) && !/\b(not?|once|when|after|until|if)\b/i.test(line));
    if (tellsOfError || answer === "refused")
      return { holds: isSaid && undefined, why: "the app answered with an error" };
    return isSaid ? { holds: true, why: "the page says so" } : { why: "the last action brought no such words" };
  }
  if (is === "priced") {
    const added = actions.filter(({ pressed = "" }) => /^add to\b/i.test(pressed));
    const verdicts = added.map((one) => {
      const [at, [price, other]] = [now.pieces.indexOf(titleOf(one) ?? ""), priceIn(one.prices ?? [])];
      const [shown] = at < 0 ? [] : priceIn(now.pieces.slice(at, at + 6));
      return price && !other && shown ? shown === price : undefined;
    });
    const holds = verdicts.includes(false) ? false : (verdicts.length > 0 && verdicts.every(Boolean)) || undefined;
    return { holds, why: `the cart ${holds ? "has" : "does not show"} the price that the list gave` };
  }
  const opening = actions.at(-1);
  const { pressed = "", record, prices } = opening ?? {};
  const isByTitle = record ? record.includes(pressed) : prices !== undefined;
  const title = isByTitle ? pressed : opening && titleOf(opening);
  if (!opening || !title) return { why: "no product of a list was opened" };
  const own = now.pieces.filter((piece) => !now.listed.includes(piece));
  if (aftermath.text === opening.text) return { holds: false, why: "the page has not changed" };
  if (!now.titles.includes(title) && !own.includes(title)) return { why: `the page is not about "${title}"` };
  const [price] = priceIn(opening.prices ?? []);
  const isPriced = price
    ? now.pieces.some((piece) => piece.startsWith(price) && !/^\d/.test(piece.slice(price.length)))
    : false;
  if (/price/.test(alike) ? !isPriced : !isPriced && priceIn(own).length === 0)
    return { why: "the page does not show its price" };
  const isDescribed = own.some(
    (piece) => piece !== title && piece.split(" ").length > 2 && opening.record?.includes(piece),
  );
  if (
    /description/.test(alike) &&
    !isDescribed &&
    !now.pieces.some((piece) => /^(product )?description\b/i.test(piece))
  )
    return { why: "the page does not show its description" };
  return { holds: true, why: `the page is about "${title}"` };
}
