// Things that show a figure beside their name, such as the "9 Open" link, and go by the name whatever the figure is.

import { KINDS } from "../../model/element-kinds";
import { wordsOf } from "../../model/name-key";
import { singularOf } from "../../model/portable/singular-of";
import type { Query } from "../../model/query";
import { isPresent } from "./controls";
import { everythingIn, innermost, ownText, select, textOf } from "./dom";
import { elementOf, type Match, ranked } from "./match";
import { allNamesOf } from "./names";

const FIGURE = /\(\d+\+?\)|[#\p{Sc}]?\d(?:[\d.,:/]*\d)?[%+]?/gu;
const LONGEST = 200;

export function withoutCounts(text: string): string {
  return text
    .replace(FIGURE, " ")
    .replace(/\s+/g, " ")
    .replace(/(?<=\() | (?=\))/g, "")
    .replace(/^[\s:·•|–—-]+|[\s:·•|–—-]+$/g, "");
}

/** A locator for a counter holds the longest run of its text that no figure changes, as one does the noun after it. */
export function asCounter(match: Match): { named: boolean; label?: string } {
  const runs = textOf(elementOf(match))
    .replace(FIGURE, "\n")
    .replace(/\n ?(\p{L}{2,}?)s?(?!\p{L})/gu, "\n$1\n")
    .split("\n")
    .map(withoutCounts);
  return { named: false, label: runs.sort((a, b) => b.length - a.length)[0] };
}

/** "1 item" and "2 items" are one counter. */
function keyOf(text: string): string {
  return wordsOf(withoutCounts(text)).map(singularOf).join(" ");
}

export function counters({ name = "", kind = "text" }: Query, roots: Element[]): Match[] {
  const key = keyOf(name);
  const isShort = (element: Element): boolean => element.textContent.trim().length < LONGEST;
  const found =
    kind === "text"
      ? innermost(everythingIn(roots).filter((one) => ownText(one) && isShort(one) && keyOf(textOf(one)) === key))
      : select(roots, KINDS[kind].css).filter(
          (one) => isPresent(one) && allNamesOf(one).some((other) => keyOf(other) === key),
        );
  // Beside "12 likes", a "Like" button is no counter, and beside "4 Books" neither are "Book2" and "Book 3".
  const figured = kind === "text" ? found.filter((one) => /(?<![\p{L}\d])\d/u.test(textOf(one))) : [];
  const counting = figured.filter((one) => /^\W*\d|\(\d/.test(textOf(one)));
  return ([counting, figured].find(({ length }) => length > 0) ?? found).map((element) => ranked(element));
}
