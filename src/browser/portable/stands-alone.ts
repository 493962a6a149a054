import type { Explorer } from "./explore-map";
import { isIdleLead } from "./is-idle-lead";
import { isIdleTail } from "./is-idle-tail";
import type { Span } from "./map-page";
import { phraseAround } from "./phrase-around";
import { rootsOfWords } from "./roots-of-words";

/**
 * `said` are all the words of the line, and `label` is what it calls the value, which is in the row or card `item`.
 * With `isName`, the value is to be what an item of a list is called.
 */
export type Saying = { said: string; label?: string; item?: Span; isName?: boolean };
/** `isKnown` is true of words that add nothing to the line's. */
export type SaidValue = Saying & {
  sort: "words" | "count" | "money" | "date" | "figure";
  isKnown(words: string): boolean;
};

/**
 * Whether a page says of a value no more than the line does. Each word beside it must be the line's own, a label, a
 * unit or another attribute, such as a time. Any other may take it back: "was Paid", "$4 off", "max 3", "Admin revoked".
 */
export function standsAlone(page: Explorer, span: Span, saying: Saying): boolean {
  const HARMLESS =
    "the a an this my your our you we there is are has have now only just currently still in total showing found " +
    "placed available left remaining each net gross x said says wrote";
  const SORTS = [
    ["money", /\p{Sc}/u],
    ["count", /^[-+]?[\d.,]+$/],
    ["date", /\d{4}|\d:\d\d|\d \p{Lu}\p{Ll}{2}|\p{Lu}\p{Ll}{2}\.? \d/u],
    ["figure", /^\W*\d/],
  ] as const;
  const { said, label = "", isName } = saying;
  const sort = (!isName && SORTS.find(([, shape]) => shape.test(page.textOf(span)))?.[0]) || "words";
  const known = rootsOfWords(`${HARMLESS} ${said} ${page.topics}`);
  const isCurrency = (code: string) =>
    sort !== "words" && (code === "US" || Intl.supportedValuesOf("currency").includes(code));
  const withoutCurrency = (words: string) => words.replace(/\b[A-Z]{2,3}\b/g, (code) => (isCurrency(code) ? "" : code));
  const isKnown = (words: string) => rootsOfWords(withoutCurrency(words)).every((word) => known.includes(word));
  const { lead, tail } = phraseAround(page, span, saying);

  // An end of a range, a part of a sum, a bound or a stage.
  const signs = sort !== "words" ? /[<>≤≥~≈→➔+=–−-]/ : label ? /[>›»→➔]/ : /[→➔]/;
  if (signs.test(lead.trim().slice(-1) + tail.trim().slice(0, 1))) return false;
  if (/total/i.test(label) && /\d ?[×x*] ?$/.test(lead)) return false;
  // What is done for a share is not done: "Paid at 50%", "Approved: 1 of 2".
  const isDeed = !isName && /^(\p{L}+ed|paid|sent|done|complete)$/iu.test(page.textOf(span));
  if (isDeed && /^\W*(\p{L}+ )?(\d\d?(\.\d+)? ?%|(\d+) of (?!\4\b)\d)/u.test(tail)) return false;
  const value: SaidValue = { ...saying, sort, isKnown };
  return isIdleLead(lead, tail, value, page.topics) && isIdleTail(tail, value);
}
