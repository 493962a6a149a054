// One thing that a record or a page is said to have: "status Open", "3 copies", "an Edit link", "a balance of 0.00".
import type { Term } from "../../../model/steps/facts";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { quantityOf } from "../slots/collections";
import { amount, number } from "../slots/values";
import { isCapitalised, type Token, toValue, written } from "../tokens";
import { messageTerm } from "./messages";
import { label, labelled, literal, longName, looksLiteral, lowerCaseName, termOf, withoutArticle } from "./names";
import { isAttribute, isPlainWord, isRecordNoun, isSaidOfName } from "./vocabulary";

/** The nouns that say what some words must be. */
export const SORTS: [nouns: string, as: Term["as"]][] = [
  ["button*|link*|tab*|icon*|action*|menu [item*|entry|entries|option*]|option*", "control"],
  ["[input|text] field*|input*|[text] box*|dropdown*|checkbox*", "field"],
  ["[page|main|section] heading*|headline*|page title", "heading"],
  ["column* [header*|heading*]|[table] headers", "columnHeader"],
  ["image*|picture*", "image"],
  ["[inline|field] ([validation] error* [message*|text]|validation (message*|text))", "error"],
  ["(success|confirmation) (message*|banner*|notice*)", "success"],
  [
    "badge*|label*|tag*|chip*|pill*|marker*|[empty state] message|empty state|text|placeholder|word*|note|hint|caption|indicator|section*|panel*",
    undefined,
  ],
];
const LINK = "[,] (:|=|of|is|as|set to|equal to|reading|showing|now)|,";
const NAMED = "[:|,|to|called|named|labelled|labeled|titled|saying|reading|for]";

/** A text that may be all of a value: "Open", "at least 3", "in stock", "empty". */
export function plainValue(tokens: Token[], context: Context): Term | undefined {
  if (fits("empty|blank", tokens) && !isCapitalised(tokens[0])) return termOf([], "stated");
  if (fits("a [green] (tick|check|check mark|checkmark)|ticked|checked", tokens))
    return termOf(["ticked"], "described");
  if (fits("a [red] cross|unticked|unchecked", tokens)) return termOf(["unticked"], "described");
  if (/^\d+ (\/|of) \d+$/.test(written(tokens))) return termOf(toValue(tokens), "stated");
  const count = tokens.some(isCapitalised) ? undefined : quantityOf(tokens, context);
  if (count && count.how !== "exactly") return { ...termOf(count.number, "stated"), bound: count.how };
  if (count && !fits("only|just", tokens.slice(0, 1)) && !amount(tokens)) return termOf(count.number, "stated");
  return literal(tokens, context) ?? lowerCaseName(tokens);
}

/** "A Delete button", 'the heading "Orders"'. */
export function sorted(all: Token[], context: Context): Term | undefined {
  const tokens = withoutArticle(all);
  for (const [nouns, as] of SORTS) {
    const leading = isCapitalised(tokens[0]) ? [] : after(`(${nouns}) ${NAMED}`, tokens).slice(0, 1);
    const trailing = isCapitalised(tokens.at(-1)) ? [] : before(nouns, tokens);
    for (const name of [...leading, ...trailing].filter(({ length }) => length > 0)) {
      const isOwn =
        (as !== undefined && !/error|success/.test(as)) ||
        (!as && trailing.includes(name) && !fits("message|text", tokens.slice(-1))) ||
        fits("tag*|label*|word", tokens.slice(0, 1));
      const term = literal(name, context) ?? longName(name) ?? (isOwn ? lowerCaseName(name) : undefined);
      // "The status badge" says whose it is, and not what it says.
      // An icon's tooltip often says what it acts on, as "Show record" does.
      if (term && fits("icon*", tokens.slice(-1)))
        return { ...term, as, ways: term.ways.flatMap((way) => [way, { ...way, noun: "record", isPlain: true }]) };
      if (term && !(term.is === "described" && as === undefined && isAttribute(name.at(-1)?.word)))
        return { ...term, ...(as && { as }) };
    }
  }
}

/** Each way to cut some words into a label and its value. */
function cuts(tokens: Token[], context: Context): Term[] {
  return tokens.flatMap((_, cut) => {
    const [start, end] = [tokens.slice(0, cut), tokens.slice(cut)];
    const [linked] = after(LINK, end).filter(({ length }) => length > 0);
    const [labels, lastLabels] = cut > 0 ? [label(start), label(end)] : [];
    const isParted = start[0]?.quote && end[0]?.word === "of";
    const value = labels && !isParted && (plainValue(linked ?? end, context) ?? (linked && longName(linked)));
    const isApart =
      linked ||
      (end.length === 1 &&
        (isAttribute(start.at(-1)?.word) || /(ed|er|ee|or|by|to)$/.test(start.at(-1)?.word ?? ""))) ||
      looksLiteral(end[0]) ||
      !looksLiteral(start[0]) ||
      start[0]?.quote ||
      /^((un)?(tick|check)ed|empty|blank)$/.test(end[0]?.word ?? "");
    // "3 copies", "High priority". What is counted in words, as "two tags" is, the page need not state.
    const count = number(start);
    const first =
      lastLabels &&
      !end.some(isCapitalised) &&
      (count === undefined
        ? plainValue(start, context)
        : termOf([String(count)], amount(start) ? "stated" : "described"));
    const isFirst = !!first && (first.is !== "described" || count !== undefined || isAttribute(end.at(-1)?.word));
    const isFigure = count !== undefined || (isFirst && first.bound !== undefined);
    // "5 days" is no 5 of anything else.
    const lastWays = lastLabels?.map((one) => (isFigure ? { label: one.label } : one)) ?? [];
    return [...(value && isApart ? [labelled(value, labels)] : []), ...(isFirst ? [labelled(first, lastWays)] : [])];
  });
}

export function valueTerm(all: Token[], context: Context): Term | undefined {
  const quoted = all.length === 1 || literal(all, context)?.is === "quoted" ? literal(all, context) : undefined;
  const tokens = withoutArticle(all);
  const own = quoted ?? messageTerm(all) ?? sorted(all, context);
  if (own?.as || quoted) return own;
  const whole = literal(all, context) ?? literal(tokens, context);
  // "An order number" may be any.
  const [wanted] =
    !whole &&
    fits("a|an", all.slice(0, 1)) &&
    isAttribute(tokens.at(-1)?.word) &&
    !tokens.some(looksLiteral) &&
    tokens.length <= 2
      ? (label(tokens) ?? [])
      : [];
  const isValued =
    tokens.length === 2 &&
    !isRecordNoun(tokens[0]?.word) &&
    !isAttribute(tokens[0]?.word) &&
    !/^(due|start|end|tracking|reference|confirmation|creation)$/.test(tokens[0]?.word ?? "");
  if (wanted && !isValued) return { ways: [{ text: [], label: wanted.label }], is: "any" };
  const split = cuts(tokens, context);
  const isRunning =
    tokens.length <= 5 &&
    !isSaidOfName(tokens.at(-1)) &&
    tokens.every((token) => !token.quote && (looksLiteral(token) || isPlainWord(token) || token.word === "each"));
  const asWritten =
    isRunning && tokens.some(looksLiteral)
      ? { ...termOf(toValue(tokens), /^\P{L}*\d/u.test(written(tokens)) ? "stated" : "described"), isGuess: true }
      : lowerCaseName(tokens);
  const firm = split.filter(({ is }) => is !== "described");
  const [first, ...others] = [whole ?? [], own ?? [], firm, asWritten ?? [], split].flat();
  const alike = others.filter(({ bound }) => bound === first?.bound);
  const ways = [first ?? [], alike].flat().flatMap((term) => term.ways);
  return first && { ...first, ways: [...new Map(ways.map((way) => [JSON.stringify(way), way])).values()] };
}
