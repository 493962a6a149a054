// The slots that the pattern of a form can use.
import { singularOf } from "../../../model/portable/singular-of";
import type { Target } from "../../../model/target";
import type { Value } from "../../../model/value";
import type { Context } from "../context";
import { ELEMENT_NOUNS } from "../nouns";
import { after, fits } from "../pattern";
import { isCapitalised, quoteToken, type Token, toValue, wording, written } from "../tokens";
import { VERB_GROUPS } from "../verb-groups";
import { STATES } from "../words";
import { type Bound, bound, bounded } from "./bounds";
import { CALL_READERS } from "./calls";
import { COLLECTION_READERS } from "./collections";
import { day } from "./days";
import { counter, figure, formula, statedNumber, summed } from "./formulas";
import { GOAL_READERS } from "./goals";
import { SHOP_READERS } from "./goods";
import { listOf } from "./listed";
import { colour, colourName, colourPart, drawn, side } from "./looks";
import { MAIL_READERS } from "./mail";
import { NETWORK_READERS } from "./network";
import { OUTCOME_READERS } from "./outcomes";
import { proper } from "./proper-names";
import { STORE_READERS } from "./stores";
import { SURROUNDING_READERS } from "./surroundings";
import { elementTarget, isScope, target } from "./targets";
import { things, toneOf } from "./things";
import { address, duration, expected, fileName, key, number, stated, urlPart, value } from "./values";

function place(tokens: Token[], context: Context): Target | undefined {
  if (!/^(in|inside|within|on|under|below|beneath|underneath|from)$/.test(tokens[0]?.word ?? "")) return;
  const placed = target([quoteToken("anything"), ...tokens], context);
  // "In the cart": the page may have a section of that name.
  const [name] = placed ? [] : after("(in|inside|within) the", tokens);
  return placed?.near
    ? undefined
    : (placed?.within ??
        (name && name.length <= 2
          ? [target(name, context)].find((found) => found && !found.kind && !fits("page|screen|title|url", name))
          : undefined));
}

const NOUN_ENDINGS = new Set(ELEMENT_NOUNS.map((noun) => noun.replace(/.* /, "")));

/** "3 rows", '2 "Remove" buttons in the cart table'. */
function counted(tokens: Token[], context: Context): Target | undefined {
  // The noun comes before the words that say where.
  for (const [index, token] of tokens.slice(0, 4).entries()) {
    const word = singularOf(token.word);
    const one = NOUN_ENDINGS.has(word) ? target(tokens.with(index, { text: word, word }), context) : undefined;
    if (one?.kind && !one.ordinal && !one.near && !one.whole && (!one.name || one.quoted)) return one;
  }
}

/** Of elements, rows or pages. It may be "no", or a remembered value. */
function quantity(tokens: Token[], context: Context): Bound | undefined {
  return bounded(tokens, (rest) => {
    const count = wording(rest) === "no" ? 0 : number(rest);
    if (count !== undefined) return [String(count)];
    return !rest[0]?.quote || /^\d+$/.test(rest[0].text) ? stated(rest, context) : undefined;
  });
}

/** Several options must be quoted: "Trinidad and Tobago" is one. */
function options(tokens: Token[], context: Context): { option: Value; quoted: boolean }[] | undefined {
  const quoted = listOf(tokens, (part) => stated(part, context));
  if (quoted) return quoted.isEither ? undefined : quoted.items.map((option) => ({ option, quoted: true }));
  const option = value(tokens, context);
  return option && [{ option, quoted: false }];
}

export const READERS = {
  target: elementTarget,
  targets: (tokens: Token[], context: Context) => listOf(tokens, (part) => elementTarget(part, context)),
  /** 'The "Help" link's'. */
  owner(tokens: Token[], context: Context) {
    const noun = /^(\w+)'s$/.exec(tokens.at(-1)?.word ?? "")?.[1];
    return noun ? target(tokens.with(-1, { text: noun, word: noun }), context) : undefined;
  },
  /** A target that holds others. */
  region: (tokens: Token[], context: Context) => [target(tokens, context)].find((found) => found && isScope(found)),
  /** "In the dialog", 'under "Total"'. */
  place,
  things,
  counted,
  ...COLLECTION_READERS,
  proper,
  ...GOAL_READERS,
  ...STORE_READERS,
  ...SHOP_READERS,
  ...OUTCOME_READERS,
  ...MAIL_READERS,
  ...CALL_READERS,
  ...NETWORK_READERS,
  ...SURROUNDING_READERS,
  quantity,
  figure,
  counter,
  formula,
  /** What adds up: several figures, or a column. */
  summed,
  sum: statedNumber,
  bound,
  /** A variable or a remembered value, and no literal. */
  variable: (tokens: Token[], context: Context) =>
    [statedNumber(tokens, context)].find((found) => typeof found?.[0] === "object"),
  day,
  /** An element that shows a date, even if that has been remembered by its name. */
  dated: (tokens: Token[], context: Context) => target(tokens, { ...context, remembered: [] }),
  drawn,
  drawnList: (tokens: Token[], context: Context) => listOf(tokens, (part) => drawn(part, context)),
  colour,
  colourName,
  colourPart,
  side,
  text: stated,
  /** '(e.g. "Saved")', '"Saved" or similar'. */
  example: (tokens: Token[]) =>
    /^(,? ?\(?(e\.g|such as|like)( [,:])? "( [,)])?|" \(?or (similar|equivalent)\)?)$/.test(wording(tokens))
      ? toValue(tokens.filter(({ quote }) => quote))
      : undefined,
  texts: (tokens: Token[], context: Context) => listOf(tokens, (part) => stated(part, context)),
  /** '"File" > "Export"'. */
  path: (tokens: Token[]) =>
    /^"( (>|->|→) ")+$/.test(wording(tokens))
      ? tokens.filter(({ quote }) => quote).map((token) => toValue([token]))
      : undefined,
  value,
  options,
  expected,
  address,
  urlPart,
  file: fileName,
  key,
  number,
  duration,
  times: (tokens: Token[]) =>
    wording(tokens) === "twice"
      ? 2
      : [wording(tokens.slice(-1)) === "times" ? number(tokens.slice(0, -1)) : undefined].find(
          (times) => times && times <= 100,
        ),
  /** With a capital it is a value instead: "the Status is Enabled". */
  state: (tokens: Token[]) =>
    tokens.some(isCapitalised) ? undefined : STATES.find(({ words }) => fits(words, tokens)),
  pixels: (tokens: Token[]) => Number(/^(\d+) ?(px|pixels)$/.exec(wording(tokens))?.[1]) || undefined,
  /** A name to remember a value by. */
  name: (tokens: Token[]) =>
    tokens.length <= 3 && !/\b(and|then)\b/.test(wording(tokens))
      ? /^(?:\{\{|\$)?([\p{L}_][\p{L}\p{N}_ -]*)(?:\}\})?$/u.exec(written(tokens))?.[1]
      : undefined,
  ...VERB_GROUPS,
  /** "The error message", "the text": what the line calls the words that follow. */
  noun: (tokens: Token[]) => (fits("<message>", tokens) ? toneOf(tokens) : undefined),
  /** "Before" or "below". */
  sequence: (tokens: Token[]) =>
    fits("before|above|after|below", tokens)
      ? { isReversed: fits("after|below", tokens), isVertical: fits("above|below", tokens) }
      : undefined,
  /** A few words that only describe, such as what a page is for. */
  words: (tokens: Token[]) =>
    tokens.length <= 6 && !/\b(and|or|if|then|verify|check|with|as|not)\b|[",]/.test(wording(tokens))
      ? written(tokens)
      : undefined,
};
