import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";
import { rootsOfWords } from "./roots-of-words";

/** Whether some words are all of a name, as "Milk" is not in "Oat milk" or "Milk shake". `noun` may stand beside it. */
export function isWholeName(page: Explorer, span: Span, noun = ""): boolean {
  const LEADS = /^(by|as|to|for|from|in|on|at|of|with|is|are|and|welcome|hello|hi|back|the)$/i;
  const FOLLOWS =
    /^(by|as|to|for|from|in|on|at|with|is|are|was|were|has|have|had|and|says|said|wrote|\p{Ll}+ed|x\d+)$/u;
  const line = page.lineOf(span);
  const [lead, tail] = [page.text.slice(line.from, span.from), page.text.slice(span.to, line.to)];
  if (/\b(not|no|non|never|no longer|not yet|previously|formerly)[ -]$/i.test(lead)) return false;
  if (/^[:?] ?(no|false|off)\W*$|^ \((failed|pending|not\b)/i.test(tail)) return false;
  // A part of an address or of a file's name.
  if (/[\p{L}\d][.@_]$/u.test(lead) && /^\p{Ll}/u.test(page.textOf(span))) return false;
  if (/^[.@_]\p{Ll}/u.test(tail)) return false;
  if (!/\p{L}/u.test(page.textOf(span))) {
    // A column of amounts may write a debt as "- 5.00" or "(5.00)".
    const isDebt = /^([-−–] ?|\(\))$/.test(lead + tail) && /\d[.,]\d\d\b/.test(page.textOf(span));
    return !(isDebt && page.around(span).some((block) => block.tag === "td" && page.isWithin(block, [line])));
  }
  // Words in an element of their own are a name of their own, unless that only stresses a part of one.
  const isOwn = ({ tag }: { tag: string }) => !/^(mark|em)$/.test(tag);
  const [first, last] = [span.from, span.to - 1].map((at) => page.around({ from: at, to: at + 1 }).find(isOwn));
  const [, before = ""] = first?.from === span.from ? [] : (/(\p{L}+)[ -]$/u.exec(lead) ?? []);
  const [, after = ""] = last?.to === span.to ? [] : (/^[ -](\p{L}[\p{L}\d]*|\d+$)/u.exec(tail) ?? []);
  const isApart = (at: number) => page.around({ from: at, to: at + 1 }).find(isOwn) !== (at < span.from ? first : last);
  const isNoun = (word: string) => rootsOfWords(noun).includes(rootsOfWords(word)[0] ?? "");
  return (
    (!before || LEADS.test(before) || isNoun(before) || isApart(span.from - 2)) &&
    (!after || FOLLOWS.test(after) || isNoun(after) || isApart(span.to + 1))
  );
}
