import type { Aftermath } from "./keep-journal";
import type { OutcomeClaim, Ruling } from "./weigh-outcome";

/** What the count on the cart's icon shows. A shop hides it at zero, so it may be missing where the icon is not. */
export function weighCart({ is, noun, number }: OutcomeClaim, { now, actions, text, lost }: Aftermath): Ruling {
  const count = now.cart ?? 0;
  const shows = now.cart === undefined ? "the cart's icon has no count" : `the cart's count is ${count}`;
  const hasCounted = [now, ...actions.map(({ before }) => before)].some(({ cart }) => cart !== undefined);
  // A cart that could not be fetched looks empty.
  if (lost && count === 0) return { why: lost };
  if (is === "emptied") {
    const saysSo = /\b(cart|basket|bag) is (now |currently )?empty|\bno (items|products) in\b/i.test(text);
    const isOpen = /cart|basket/i.test([now.route, ...now.titles].join());
    const hasPrices = isOpen && /\p{Sc} ?[\d.,]*[1-9]|[1-9][\d.,]* ?\p{Sc}/u.test(text);
    if (count > 0) return { holds: saysSo ? undefined : false, why: shows };
    const isSure = saysSo || (now.hasCart && hasCounted && !hasPrices);
    return isSure ? { holds: true, why: shows } : { why: "neither its count nor the page says so" };
  }
  if (!now.hasCart) return { why: "the page has no icon or link for a cart" };
  if (is === "uncounted") return { holds: now.cart === undefined, why: shows };
  // Only a line that speaks of the count says that the shop has one.
  const isExpected = hasCounted || (number !== 0 && noun !== "cart");
  if (!isExpected) return { why: shows };
  if (is === "counted") return { holds: count === number, why: shows };

  const changes = actions.filter(({ pressed = "" }) => /\b(add|buy|remove|delete)\b/i.test(pressed));
  const before = (changes.at(-(number ?? 1)) ?? changes[0] ?? actions.at(-1))?.before;
  if (!before?.hasCart) return { why: "the cart's count was not shown before" };
  const gain = count - (before.cart ?? 0);
  const hasTakenOut = /\b(remove|delete)\b/i.test(changes.at(-1)?.pressed ?? "");
  const isMeantToFall = is === "fell" || (is === "recounted" && (changes.length > 0 ? hasTakenOut : gain < 0));
  const change = isMeantToFall ? -gain : gain;
  return { holds: number ? change === number : change > 0, why: `${shows}, and was ${before.cart ?? 0}` };
}
