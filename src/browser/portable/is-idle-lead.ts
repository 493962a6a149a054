import { fitOfLabel } from "./fit-of-label";
import type { SaidValue } from "./stands-alone";

/** Whether the words before a value are no more than its label, or the attribute that it is the value of. */
export function isIdleLead(lead: string, tail: string, value: SaidValue, topics: string): boolean {
  const OFFER = /\b(mark|set|flag|move|change|assign)( \p{L}+)? (as|to) $/iu;
  const TIME =
    /\b(\d+|an?) \p{L}+ ago\b|\d+[-/.]\d+[-/.]\d+( \d+:\d+)?|(\d+ \p{Lu}\p{L}+|\p{Lu}[\p{L}.]+ \d+,) \d{4}/gu;
  const { label, item, isName, sort, isKnown } = value;
  if (OFFER.test(lead) || (/\bby $/i.test(lead) && /^(assignee|\w+ed to)$/i.test(label ?? ""))) return false;

  const [, name, unlabelled = lead] = /^(?:[^(]* )??(\p{Lu}[\p{L} ]*|^[\p{L} ]+): (.*)$/u.exec(lead) ?? [];
  if (name && label && /^\p{Ll}/u.test(name) && !isKnown(name)) return false;
  // An item's number, and how many there are of it.
  const numbers = sort === "words" ? /#\d+|^[1-9]\d*[.)]? $|\d+ ?[×x] ?$/g : /#\d+|\d+ ?[×x@] ?$/g;
  const rest = unlabelled.replace(TIME, "").replace(numbers, "");
  if (label && (fitOfLabel(label, topics)(rest) ?? 2) < 2) return true;

  const [link = ""] = /\b(by|via|on|at|in|for|to|with|as|under|since|until|of|from)(?= $)/i.exec(rest) ?? [];
  const isCounted = /^ \p{L}/u.test(tail) && isKnown(tail.split(/\d/)[0] ?? "");
  if (!link) {
    // Counters may stand in a row: "12 open 3 closed", "Open 12 Closed 3".
    const [, counter] = (sort === "count" && /\d (\p{L}+) $/u.exec(rest)) || [];
    return counter ? isKnown(counter) || isCounted : isKnown(rest);
  }
  const words = rest.slice(0, -link.length - 1);
  if (link.toLowerCase() === label?.toLowerCase()) return true;
  // "1 to 10 of 42 results".
  if (link === "of" && /\d/.test(words)) return !item && label !== undefined && isCounted;
  if (isName || /^from$/i.test(link)) return isKnown(rest);
  return isKnown(words) || ((!label || sort === "date") && /^\W*(\p{L}+ed|due|sent|paid|written)\b/iu.test(words));
}
