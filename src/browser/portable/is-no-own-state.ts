import type { Explorer } from "./explore-map";
import type { Block, Span } from "./map-page";
import { spanAfterTitle } from "./span-after-title";
import { valuesLabelled } from "./values-labelled";

/** Whether some words on a page about one thing may not be its state: they are a button, a label or a line of its past. */
export function isNoOwnState(page: Explorer, words: Span, scope: Span[], label?: string): boolean {
  const PAST = /\b(history|activity|timeline|audit|log|changelog)\b/i;
  const stated = valuesLabelled(page, label ?? "status", scope).filter(({ isSure, rank }) => isSure && rank < 3);
  if (label && page.isWithin(words, stated)) return false;
  const around = page.around(words).filter((block) => !scope.some((outer) => page.isWithin(outer, [block])));
  const isLabel = ({ tag, kinds }: Block) => tag === "dt" || (tag === "th" && !kinds.includes("columnHeader"));
  const isOffer = ({ kinds }: Block) => kinds.includes("button") && !kinds.includes("current");
  if (around.some(isLabel) || (around.some(isOffer) && !page.isWithin(words, stated))) return true;

  const isListed = (span: Span) => page.around(span).some(({ tag, item }) => item?.isSure || tag === "li");
  if (!isListed(words)) return false;
  const past = page.blocks
    .filter((block) => block.kinds.includes("heading") && PAST.test(page.textOf(block)))
    .flatMap((heading) => spanAfterTitle(page, heading, true) ?? []);
  const isPast = page.isWithin(words, past) || around.some(({ marks }) => PAST.test(marks));
  return isPast || stated.some((value) => !isListed(value));
}
