import type { Effect } from "./effect-of";
import { isAbout } from "./is-about";
import { isDoneIn } from "./is-done-in";
import type { Aftermath } from "./keep-journal";
import type { OutcomeClaim, Ruling } from "./weigh-outcome";

/** Whether the thing that was acted on has gone into the cart. */
export function weighCarting({ noun }: OutcomeClaim, effect: Effect, { now }: Aftermath): Ruling {
  const { action, isWritten, told } = effect;
  const { before, record } = action;
  const own = record ?? before.titles;
  const isNamed = (name: string) => isAbout(noun, [name]) && !isAbout(noun, []);
  const isName = (piece: string) => /\p{L}{3}/u.test(piece) && !own.some((one) => one.includes(piece));
  const others = before.listed.filter(isName);
  // "Product" or "book" may be any of them. A name that only another has is that one's.
  const isOfOther = (piece: string) => isNamed(piece) && !own.some(isNamed);
  if (others.some(isOfOther)) return { why: `the last action was not on "${noun}"` };
  const isOwnTold = told.some((line) => own.some((one) => line.includes(one)));
  const other = others.find((piece) => told.some((line) => line.includes(piece)));
  if (record && other && !isOwnTold) return { why: `the page speaks of "${other}" instead` };

  if ((now.cart ?? 0) > (before.cart ?? 0)) return { holds: true, why: "the cart's count has gone up" };
  if (now.cart || before.cart) return { why: "the cart's count has not gone up" };
  return isWritten && isDoneIn(told, /\badded\b(?! to (?!.*\b(cart|basket|bag|trolley|order)\b))/i)
    ? { holds: true, why: "the page says so" }
    : { why: "the page has no count of the cart that went up" };
}
