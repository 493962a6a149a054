// One clause that says the same of several things: 'in both Password and Confirm', 'the "Edit" and "Delete" buttons'.

import { singularOf } from "../../model/portable/singular-of";
import { ELEMENT_NOUNS } from "./nouns";
import { after, fits } from "./pattern";
import { rule } from "./rewording";
import { isCapitalised, isLiteral, say, type Token, wording } from "./tokens";
import { AUXILIARIES, NEVER_IN_NAMES, PREPOSITIONS } from "./words";

const NOUNS = new Set([
  ...ELEMENT_NOUNS,
  ...["message", "error", "warning", "error message", "validation message", "validation error", "success message"],
]);
const BORDER =
  /^(the|an?|both|[,:]|empty|blank|unchecked|respectively|visible|displayed|shown|present|(show|display|contain|include|list|see|appear|disappear)s?)$/;

type List = {
  start: number;
  end: number;
  items: Token[][];
  isEither: boolean;
  /** "Both", a plural noun or a noun for each says that they are several. Bare words with "and" may be one name. */
  isSeveral: boolean;
};

/** A clause for each of the things. */
export type Spread = Pick<List, "isEither" | "isSeveral"> & {
  clauses: Token[][];
  isSubject: boolean;
  isQuoted: boolean;
};

function isInName(token?: Token): boolean {
  if (!token || isLiteral(token) || isCapitalised(token)) return token !== undefined;
  return (
    !BORDER.test(token.word) && ![AUXILIARIES, NEVER_IN_NAMES, PREPOSITIONS].some((words) => words.has(token.word))
  );
}

function oneOfThem(plural: Token[]): Token[] | undefined {
  const noun = singularOf(wording(plural));
  return noun !== wording(plural) && NOUNS.has(noun) ? say(noun) : undefined;
}

const hasNoun = (item: Token[]): boolean => item.length > 1 && NOUNS.has(wording(item.slice(-1)));

/** Gives each item the plural noun that stands after the last one or before the first. */
function withSharedNoun(items: Token[][]): Token[][] | undefined {
  const [first = [], last = []] = [items[0], items.at(-1)];
  for (const length of [2, 1]) {
    const trailing = last.length > length && oneOfThem(last.slice(-length));
    // "The sidebar and table headers" are not two sorts of header.
    if (trailing && !isCapitalised(first.at(-1)) && NOUNS.has(wording(first.slice(-1)))) return;
    if (trailing) return items.with(-1, last.slice(0, -length)).map((item) => [...item, ...trailing]);
    const leading = first.length > length && !isCapitalised(first[0]) && oneOfThem(first.slice(0, length));
    if (leading)
      return items
        .with(0, first.slice(length))
        .map((item) => (isLiteral(item[0]) ? [...leading, ...item] : [...item, ...leading]));
  }
}

function listAt(tokens: Token[], join: number, earliest: number): List | undefined {
  const skipping = (words: RegExp, at: number): number => (words.test(tokens[at - 1]?.word ?? "") ? at - 1 : at);
  const items: Token[][] = [];
  let start = skipping(/^,$/, join);
  for (let end = start; ; end = start - 1) {
    start = end;
    while (start > earliest && isInName(tokens[start - 1])) start--;
    if (start === end) return;
    items.unshift(tokens.slice(start, end));
    start = skipping(/^(the|an?)$/, start);
    if (start <= earliest || tokens[start - 1]?.word !== ",") break;
  }
  const from = join + (/^(the|an?)$/.test(tokens[join + 1]?.word ?? "") ? 2 : 1);
  let end = from;
  while (isInName(tokens[end])) end++;
  items.push(tokens.slice(from, end));

  const shared = withSharedNoun(items);
  const quoted = items.filter((item) => item.some(isLiteral)).length;
  if (end === from || (quoted > 0 && quoted < items.length)) return;
  const isBoth = tokens[start - 1]?.word === "both";
  return {
    start: isBoth ? start - 1 : start,
    end,
    items: (shared ?? items).map((item) => (hasNoun(item) ? [...say("the"), ...item] : item)),
    isEither: tokens[join]?.word === "or",
    isSeveral: isBoth || shared !== undefined || items.every(hasNoun),
  };
}

/** 'The following buttons are shown: "A" and "B"'. */
const ANNOUNCED = rule("[{start}] the following {nouns} [{rest}] : {list}", "{start} the {nouns} {list} {rest}", {
  nouns: oneOfThem,
});

const VERB = "[<actor>] (<verify>|<click>|<type>|<fill>|<select>|<tick>|<untick>|set*|change*|clear*|leave*|keep*)";

/** The clauses that a list stands for. Two lists of one length go together in order. */
export function spread(clause: Token[]): Spread | undefined {
  const [all = clause] = ANNOUNCED(clause);
  const isRespective = fits("respectively", all.slice(-1));
  const tokens = isRespective ? all.slice(0, all.at(-2)?.word === "," ? -2 : -1) : all;
  const joins = tokens.flatMap(({ word }, at) => (/^(and|or|&)$/.test(word) ? [at] : []));
  const verb = tokens.length - (after(VERB, tokens)[0] ?? tokens).length;
  const [first, second] = joins.map((join) => listAt(tokens, join, verb));
  if (!first || joins.length > 2 || (isRespective && !second)) return;
  const isZipped = second && second.items.length === first.items.length && second.start > first.end;
  if (joins.length === 2 && !(isZipped && (isRespective || (second.isSeveral && first.items.flat().every(isLiteral)))))
    return;
  // In 'Type "a" in "Name" and "b" in "City"', the words on each side of "and" are of two clauses.
  const isPlaced = (at: number): boolean => PREPOSITIONS.has(tokens[at]?.word ?? "");
  if (!first.isSeveral && isPlaced(first.start - 1) && isPlaced(first.end)) return;

  const taking = (one: Token[], list: List | undefined, index: number): Token[] =>
    list ? one.toSpliced(list.start, list.end - list.start, ...(list.items[index] ?? [])) : one;
  return {
    clauses: first.items.map((_, index) => taking(taking(tokens, second, index), first, index)),
    isEither: first.isEither || Boolean(second?.isEither),
    isSeveral: first.isSeveral || Boolean(second),
    isSubject: first.start <= verb,
    isQuoted: first.items.every((item) => item.some(isLiteral)),
  };
}
