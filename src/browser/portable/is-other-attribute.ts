import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";
import { rootsOfWords } from "./roots-of-words";

/**
 * Whether the page's label for some words shows that they are not what a thing is now. They may be what it was or is to
 * be ("Next: Shipped") or, with `isOfOne`, someone that it has to do with ("Manager: Admin"). `said` are the line's words.
 */
export function isOtherAttribute(page: Explorer, value: Span, said: string, isOfOne: boolean): boolean {
  const NOT_NOW =
    /\b(next|upcoming|future|previous|prior|former|old|original|initial|default|target|(request|expect|suggest|propos|plann|schedul|desir|requir|recommend)ed)\b/i;
  const PARTY = /\b(by|of|for|with|from|parent|contact|(report|belong|assign)\w* to|\p{L}{3,}(er|or|ee)s?)$/iu;
  const NO_PARTY = /\b(gender|number|order|answer|member|weather|colou?r|flavou?r|sector|degree)s?$/i;
  const cell = page.around(value).find(({ tag }) => tag === "td" || tag === "dd");
  const term = page
    .childrenOf(page.blocks[cell?.parent ?? -1])
    .findLast(({ tag, to }) => cell && /^(dt|th)$/.test(tag) && to <= cell.from);
  const lead = page.text.slice(0, value.from).slice(-80);
  const [, before] = /([\p{L} ]+)(?::\s*|(?<= (?:by|to|of|for|with|from)) )$/u.exec(lead) ?? [];
  const isSaid = (word: string) => rootsOfWords(word).every((root) => rootsOfWords(said).includes(root));
  // "Closed" is nobody's name.
  const mayBeParty = isOfOne && !/^\p{L}{4,}ed$/u.test(page.textOf(value));
  return [before, cell?.name ?? (term && page.textOf(term))].some((words = "") => {
    const label = words.replace(/\p{L}+|:/gu, (word) => (isSaid(word) ? "" : word)).trim();
    return NOT_NOW.test(label) || (mayBeParty && PARTY.test(label) && !NO_PARTY.test(label));
  });
}
