// Figures and the arithmetic on them: '"Subtotal" plus 8% of "Subtotal"', 'the sum of the "Amount" column'.

import type { Fold, Formula, Operator } from "../../../model/formula";
import { looseName } from "../../../model/name-key";
import { singularOf } from "../../../model/portable/singular-of";
import { describeTarget, type Target } from "../../../model/target";
import { showValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import { NO_CONTEXT } from "../context";
import { after, fits } from "../pattern";
import { isCapitalised, type Token, toValue, wording, written } from "../tokens";
import { listOf } from "./listed";
import { isScope, target } from "./targets";
import { amount, number, stated } from "./values";

const LONGEST_FORMULA = 40;
/** From the weakest to the strongest. */
const INFIXES: [RegExp, Operator][][] = [
  [
    [/^(plus|\+|added to)( |$)/, "plus"],
    [/^(minus|less(?! than)|[-−–])( |$)/, "minus"],
  ],
  [
    [/^(times|multiplied (by|with)|[x×*])( |$)/, "times"],
    [/^(divided by|as a (percentage|share) of|[/÷])( |$)/, "divided by"],
  ],
];
const FOLDS: [pattern: string, fold: Fold["fold"], op?: Operator][] = [
  ["(sum [total]|total|combined (total|value|amount)) [of]", "sum", "plus"],
  ["(average|mean) [of]", "average", "average"],
  ["(highest|largest|greatest|maximum|max) [value|amount|figure] [of|in]", "highest", "highest"],
  ["(lowest|smallest|minimum|min) [value|amount|figure] [of|in]", "lowest", "lowest"],
];
/** No unquoted name of a figure holds one of these. */
const ARITHMETIC =
  /^(plus|minus|less|more|times|multiplied|divided|than|sum|difference|percent|between|by|up|down|[-+−×*/÷=x])$/;
const VALUE_OF =
  "[the] [current|displayed] (value|text|number|count|amount|figure) [shown] (of|in|for|on|beside|next to)";
export const RECORD = /^(row|line|item|product|card|entry|result)$/;

const isPlural = ({ word, quote }: Token): boolean => !quote && singularOf(word) !== word;
const nameOf = (one: Target): string => looseName(showValue(one.whole?.name ?? one.phrase ?? one.name ?? []));
const literally = (text: string): Formula => ({ stated: [text] });

/** An element that shows a figure. Here the name of a remembered value stands for the element, not for what it showed. */
export function figure(tokens: Token[], context: Context): Target | undefined {
  if (tokens.some((token) => ARITHMETIC.test(token.word) && !isCapitalised(token))) return;
  const [rest] = after(VALUE_OF, tokens);
  const [named = tokens] = rest ? [rest] : after("the (new|current|updated|displayed)", tokens);
  const [first] = named;
  // "8 characters" is a quantity, and names nothing.
  if (!first || /^\d/.test(first.word) || number([first]) !== undefined) return;
  const hasNoun = named.at(-2)?.quote && fits("count|counter|number|value|figure|amount|total", named.slice(-1));
  const found = target(hasNoun ? named.slice(0, -1) : named, { ...context, remembered: [] });
  // "The number of rows in the table" counts them.
  const isCounted = rest && !found?.quoted && fits("(number|count) of", tokens.slice(-rest.length - 2, -rest.length));
  if (isCounted && (found?.within || rest.some(({ word }) => RECORD.test(singularOf(word))))) return;
  return found?.kind === "column" && !found.within ? undefined : found;
}

/** The same, where the words say that it is one: 'the number of open issues', 'the "Unread" count'. */
export function counter(tokens: Token[], context: Context): Target | undefined {
  const isSaid =
    after("[the] (number|count|amount) of|the current", tokens).length > 0 ||
    /" (count|counter|number|value|figure|amount|total)$/.test(wording(tokens));
  return isSaid ? figure(tokens, context) : undefined;
}

/** The latest value that was remembered of an element. */
export function rememberedOf(element: Target, { remembered }: Context): Context["remembered"][number] | undefined {
  const placeOf = ({ within, near, ordinal }: Target): string =>
    describeTarget({ within, near, ordinal }).toLowerCase();
  // 'The "Cart" count' and '"Cart"' are one.
  const namesOf = (one: Target): string[] => [
    nameOf(one),
    looseName(showValue(one.name ?? [])) || `${one.kind}${one.css}`,
  ];
  return remembered.findLast(
    ({ target }) =>
      target &&
      placeOf(target) === placeOf(element) &&
      namesOf(target).some((name) => name !== "" && namesOf(element).includes(name)),
  );
}

/** A number that the line gives: "$5", "two", "8 percent", a variable or a remembered value. */
export function statedNumber(tokens: Token[], context: Context): Value | undefined {
  const [percent] = after("percent|per cent", tokens.slice(1));
  const count = number(percent?.length === 0 ? tokens.slice(0, 1) : tokens);
  if (count !== undefined && (percent || !/\d/.test(written(tokens)))) return [`${count}${percent ? "%" : ""}`];
  const bare = tokens.map((token) => ({ ...token, word: token.text.toLowerCase() }));
  if (/^[^/:]*$/.test(written(tokens)) && amount(bare)) return toValue(tokens);
  const [earlier] = after("[the|its] (previous|earlier|old|original|initial|starting|former|remembered|noted)", tokens);
  const element = earlier && figure(earlier, context);
  const known = element && rememberedOf(element, context);
  if (known) return [{ variable: known.name }];
  const value =
    tokens.length === 1 && tokens[0]?.quote && !tokens[0].text.includes("{{") ? undefined : stated(tokens, context);
  // After "Remember the tax", "the tax" is still the one on the page.
  const isOwnName = context.remembered.some(
    ({ name, target }) =>
      target &&
      nameOf(target) === looseName(name) &&
      nameOf(target) === looseName(written(tokens).replace(/^the /i, "")),
  );
  return isOwnName && !written(tokens).includes("{{") ? undefined : value;
}

/** 'The "Amount" column', "the item prices", 'the "Price" of each product in the "Cart" list'. */
function parts(all: Token[], context: Context): Omit<Fold, "fold"> | undefined {
  const [tokens = all] = after(
    "[all [of]] [the] [(values|amounts|figures|numbers|cells) (in|of|under) [the]] [individual]",
    all,
  ).filter((rest) => rest.length > 0 && !fits("table|list", rest));
  for (let cut = 1; cut < tokens.length - 1; cut++) {
    const [head, tail] = [tokens.slice(0, cut), tokens.slice(cut)];
    const [place] = after("[shown|listed] (in|of|from|on)", tail);
    const within = place && target(place, context);
    const [owner] = after("(of|in|for|across) (each|every|all [of] [the]|the) [listed]", tail);
    const inner =
      (within && (isScope(within) || within.quoted)) || owner?.length === 1 ? parts(head, context) : undefined;
    if (!inner || inner.within) continue;
    if (within && (within.quoted || (isScope(within) && !RECORD.test(within.kind ?? "")))) return { ...inner, within };
    if (within?.ordinal === undefined && owner?.[0]?.word) return { ...inner, noun: singularOf(owner[0].word) };
  }
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last) return;
  const isColumnFirst = first.word === "column" && tokens.length > 1;
  const hasNoun = tokens.length > 1 && fits("column|values|cells|figures", [last]);
  const name = isColumnFirst ? tokens.slice(1) : hasNoun ? tokens.slice(0, -1) : tokens;
  if (name.length === 1 && name[0]?.quote) return { part: name[0].text };
  const isName = name.length <= 3 && name.every(({ word }) => /^\p{L}+$/u.test(word) && !ARITHMETIC.test(word));
  const plain = isName ? target(name, NO_CONTEXT) : undefined;
  if (!plain || plain.ordinal || plain.within || plain.near) return;
  if (hasNoun || isColumnFirst) return { part: written(name) };
  if (!isPlural(last)) return;
  if (RECORD.test(singularOf(last.word))) return tokens.length === 1 ? { noun: singularOf(last.word) } : undefined;
  return { part: singularOf(written(tokens.length === 2 && RECORD.test(first.word) ? [last] : tokens)) };
}

/** 'The "Price" column times the "Quantity" column', or the same with "in each row". */
function products(tokens: Token[], context: Context): Omit<Fold, "fold"> | undefined {
  const at = tokens.findIndex(({ word }) => /^(times|[x×*])$/.test(word));
  const [one, other] = at > 0 ? [tokens.slice(0, at), tokens.slice(at + 1)].map((side) => parts(side, context)) : [];
  const isEach = /\b(column|each|every|all)\b/.test(wording(tokens.slice(at)));
  return one?.part && other?.part && isEach && !one.within
    ? { ...other, part: one.part, times: other.part }
    : undefined;
}

/** 'A, B and C'. */
function listed(tokens: Token[], context: Context): Formula[] | undefined {
  const list = tokens.some(({ word }) => /^(,|and)$/.test(word))
    ? listOf(tokens, (part) => formula(part, context))
    : undefined;
  return list && !list.isEither && list.items.length > 1 ? list.items : undefined;
}

/** What "the sum of" takes: several figures, or a part of each item. */
export function summed(tokens: Token[], context: Context, fold: Fold["fold"] = "sum"): Formula | undefined {
  const of = listed(tokens, context);
  const op = FOLDS.find((one) => one[1] === fold)?.[2];
  if (of && op) return { op, of };
  const each = products(tokens, context) ?? parts(tokens, context);
  return each && { fold, ...each };
}

const unbracketed = (tokens: Token[]): Token[] =>
  tokens[0]?.word === "(" && depths(tokens).slice(0, -1).every(Boolean) && tokens.at(-1)?.word === ")"
    ? tokens.slice(1, -1)
    : tokens;

/** How many brackets are open after each token. */
function depths(tokens: Token[]): number[] {
  let depth = 0;
  return tokens.map(({ word }) => {
    depth += Number(word === "(") - Number(word === ")");
    return depth;
  });
}

function prefixed(all: Token[], context: Context): Formula | undefined {
  const [tokens = all] = after("the", all);
  const withRest = (pattern: string, make: (rest: Token[]) => Formula | undefined): Formula | undefined =>
    after(pattern, tokens)
      .map((rest) => (rest.length > 0 ? make(unbracketed(rest)) : undefined))
      .find(Boolean);
  const ofList =
    (op: Operator, most = Infinity) =>
    (rest: Token[]) => {
      const of = listed(rest, context);
      return of && of.length <= most ? { op, of } : undefined;
    };
  const times = (factor: Formula) => (rest: Token[]) => {
    const whole = formula(rest, context);
    return whole && { op: "times" as const, of: [factor, whole] };
  };
  for (const [pattern, fold] of FOLDS) {
    // "The total sales" and "the average ratings" are names.
    const isSaid = (rest: Token[]): boolean =>
      /^(of|in)$/.test(tokens.at(-rest.length - 1)?.word ?? "") ||
      tokens[1]?.word === "(" ||
      (fold !== "sum" && Boolean(rest[0]?.quote));
    const found = withRest(pattern, (rest) => (isSaid(rest) ? summed(rest, context, fold) : undefined));
    if (found) return found;
  }
  for (let cut = 1; cut <= 3; cut++) {
    const share = statedNumber(tokens.slice(0, cut), context);
    const [whole] = share && showValue(share).endsWith("%") ? after("of", tokens.slice(cut)) : [];
    if (share && whole) return times({ stated: share })(whole);
  }
  return (
    withRest("difference (between|of)", ofList("difference", 2)) ??
    withRest("product of", ofList("times")) ??
    withRest("twice|double", times(literally("2"))) ??
    withRest("triple", times(literally("3"))) ??
    withRest("half [of]", times(literally("0.5"))) ??
    withRest("(number|count) of", (rest) => {
      const [noun, ...place] = rest;
      const [scope] = after("in|on|of", place);
      const within = scope && target(scope, context);
      const isPlaced = fits("[shown|listed|displayed]", place) || (within && (isScope(within) || within.quoted));
      const isRecord = noun && isPlural(noun) && (within || RECORD.test(singularOf(noun.word)));
      return isRecord && isPlaced
        ? { fold: "number", noun: singularOf(noun.word), ...(within && { within }) }
        : undefined;
    })
  );
}

/** '5 more than "A"', '10% less than "A"'. */
function offset(tokens: Token[], context: Context): Formula | undefined {
  for (let cut = 1; cut <= 3; cut++) {
    const [above] = after("(more|greater|higher|larger) than", tokens.slice(cut));
    const [base = above] = after("(less|fewer|lower|smaller|cheaper) than|off", tokens.slice(cut));
    const [start, step] = base ? [formula(base, context), statedNumber(tokens.slice(0, cut), context)] : [];
    if (start && step) return { op: above ? "plus" : "minus", of: [start, { stated: step }] };
  }
}

function withBracketsApart(tokens: Token[]): Token[] {
  return tokens.flatMap((token) =>
    token.quote || !/[()]/.test(token.word) || token.word.length === 1
      ? token
      : (token.text.match(/[()]|[^()]+/g) ?? []).map((text) => ({ text, word: text.toLowerCase() })),
  );
}

export function formula(all: Token[], context: Context): Formula | undefined {
  const tokens = unbracketed(withBracketsApart(all));
  if (tokens.length === 0 || tokens.length > LONGEST_FORMULA) return;
  const open = depths(tokens);
  for (const infixes of INFIXES) {
    const [each] = infixes === INFIXES[1] ? after("[the] (sum|total) of", tokens) : [];
    const inEach = each && products(each, context);
    if (inEach) return { fold: "sum", ...inEach };
    for (let at = tokens.length - 2; at > 0; at--) {
      if (open[at] || isCapitalised(tokens[at])) continue;
      for (const [pattern, op] of infixes) {
        const words = pattern.exec(wording(tokens.slice(at)))?.[1]?.split(" ");
        if (!words) continue;
        const end = tokens[at - 1]?.word === "," ? at - 1 : at;
        const [left, right] = [tokens.slice(0, end), tokens.slice(at + words.length)].map((side) =>
          formula(side, context),
        );
        // With a comma before "times", the line does not mean the usual precedence.
        const isSure = op === "plus" || op === "minus" ? !/, (times|multiplied|divided)/.test(wording(tokens)) : true;
        return left && right && isSure ? { op, of: [left, right] } : undefined;
      }
    }
  }
  const value = statedNumber(tokens, context);
  if (value) return { stated: value };
  const made = prefixed(tokens, context) ?? offset(tokens, context);
  const element = made ? undefined : figure(tokens, context);
  return made ?? (element && { figure: element });
}
