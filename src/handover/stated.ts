// The values that a clause states, and the part that each plays.
import { KINDS } from "../page/kinds";
import { isCapitalised, type Token, wording } from "../rules/tokens";
import { NUMBERS } from "../rules/words";
import type { Clause } from "./clauses";
import { DENIES, GIVES_EXAMPLE, HAPPENS, IS_GONE, SAYS, STATES } from "./lexicon";

export type Stated = {
  /** With its variables as placeholders. */
  text: string;
  /** A quote is stated beyond doubt. A name is only a run of capitalised words. */
  form: "quote" | "address" | "amount" | "number" | "name";
  role: "entered" | "pressed" | "used" | "either" | "shown" | "absent" | "denied" | "place";
  /** For a number: that it is only a lower or an upper bound, or may be either. */
  bound?: "lower" | "upper" | "any";
  /** Values with the same choice are alternatives. */
  choice?: number;
  /** It says nothing until the line's action has begun. */
  followsAction?: boolean;
};

const PARTS_OF_A_PAGE = new Set([
  ...Object.values(KINDS).flatMap(({ nouns }) => nouns),
  ..."page homepage screen site website view mode app application window message".split(" "),
]);
const MEASURE = /^(ms|milliseconds?|s|secs?|seconds?|minutes?|px|pixels?|times)$/;
const BOUNDS = {
  lower: /(least|(more|greater|higher) than|over|above|>=?)$/,
  upper: /(most|(less|fewer|lower) than|under|below|up to|<=?)$/,
};

const HAS_VERB = new RegExp(`${STATES.source}|${HAPPENS.source}`, "iu");

type Found = Pick<Stated, "text" | "form"> & { at: number };

function valueAt(tokens: Token[], at: number): Omit<Found, "at"> | undefined {
  const { text: written, word, quote } = tokens[at] as Token;
  const [before, next] = [tokens[at - 1]?.word ?? "", tokens[at + 1]?.word ?? ""];
  if (quote) return written.trim() ? { text: written, form: "quote" } : undefined;
  const text = written.replace(/^\(+|[)!?]+$|['’]s$/g, "");
  if (/^(https?:\/\/|localhost\b|\/\w|\{\{.*\}\}\/)/.test(text)) return { text, form: "address" };
  if (/\{\{|\S@\S/.test(text)) return { text: /\{\{.*\}\}/.exec(text)?.[0] ?? text, form: "quote" };
  if (MEASURE.test(next) || before === "step" || /^\d+(st|nd|rd|th|s|ms|px)$/.test(word)) return;
  if (/^[-+]?(\p{Sc}\d[\d.,]*|\d[\d.,]*[%\p{Sc}])$/u.test(text)) return { text, form: "amount" };
  if (/^[-+#]?\d+([.,]\d+)*$/.test(text)) return { text: text.replace("#", ""), form: "number" };
  // "One" is mostly a pronoun, and "zero" is checked as an absence.
  if (NUMBERS.indexOf(word) > 1 || (word === "one" && /^(only|exactly|just)$/.test(before)))
    return { text: String(NUMBERS.indexOf(word)), form: "number" };
  if (/\d/.test(text) && /^\p{ASCII}+$/u.test(text)) return { text, form: "name" };
}

/** Capitals mark a name only in English, and not in a line that has them everywhere. */
function namesIn(tokens: Token[]): Found[] {
  const isPart = (token?: Token): boolean =>
    !token?.quote && isCapitalised(token) && /^\p{Lu}\p{Ll}[\p{L}'’-]*[)!?]?$/u.test(token?.text ?? "");
  if (tokens.some(({ text }, index) => index > 0 && /^(Is|Are|The|Should|That)$/.test(text))) return [];
  return tokens.flatMap((token, at) => {
    if (!isPart(token) || isPart(tokens[at - 1])) return [];
    const end = tokens.findIndex((other, index) => index > at && !isPart(other));
    const run = tokens.slice(at, end < 0 ? undefined : end);
    // "The Login page" may show no such word.
    if (
      [run.at(-1), tokens[end]].some((last) => PARTS_OF_A_PAGE.has(last?.word ?? "")) ||
      /^(Enter|Escape|Tab)$/.test(token.text)
    )
      return [];
    return [
      {
        text: run
          .map(({ text }) => text)
          .join(" ")
          .replace(/['’]s$|[)!?]$/, ""),
        form: "name" as const,
        at,
      },
    ];
  });
}

function roleOf({ at, form }: Found, isFirst: boolean, { tokens, sort }: Clause, isDenied: boolean): Stated["role"] {
  const before = wording(tokens.slice(0, at));
  if (sort === "unclear") return "either";
  if (sort === "action") {
    if (/\b(click|tap|hit)s?( on)?( the)?( button| link)?$/.test(before)) return "pressed";
    return /\b(type|enter|write|paste)s?( in)?( the text)?$/.test(before) ? "entered" : "used";
  }
  if (
    form !== "number" &&
    /\b(in|on|for|from|under|inside|within|after|beside|next to)( the)?$/.test(before) &&
    (!isFirst || isDenied || / the$/.test(before))
  )
    return "place";
  if (!isDenied) return "shown";
  return isFirst && IS_GONE.test(wording(tokens)) ? "absent" : "denied";
}

function deniesOf(tokens: Token[]): boolean {
  const words = wording(tokens).replace(/\b(no|not) (more|less|fewer) than\b/, "");
  return DENIES.test(words.split(SAYS)[0] ?? "");
}

/** 'Shows "A" or is hidden' has two alternatives, and only one of them denies. 'Does not show "A" or "B"' has one. */
function alternativeAround(at: number, tokens: Token[]): Token[] {
  const cuts = tokens.flatMap(({ word }, index) =>
    word === "or" && HAS_VERB.test(wording(tokens.slice(index))) ? [index] : [],
  );
  return tokens.slice(
    cuts.findLast((cut) => cut < at) ?? 0,
    cuts.find((cut) => cut > at),
  );
}

function boundOf(before: string, isRange: boolean): Stated["bound"] {
  const side = BOUNDS.lower.test(before) ? "lower" : BOUNDS.upper.test(before) ? "upper" : undefined;
  if (side && /\b(no|not) \w+ than$/.test(before)) return side === "lower" ? "upper" : "lower";
  return side ?? (isRange ? "any" : undefined);
}

export function statedIn(clauses: Clause[], isEnglish: boolean): Stated[] {
  let isExample = false;
  let wasDenied = false;
  return clauses.flatMap((clause, index) => {
    const { tokens, sort } = clause;
    const words = wording(tokens);
    // The rest of a list shares the denial of its start: 'does not show "A", "B" or "C"'.
    const isListed = /^(,|and|und|et|y) "( (or|nor) ")*$/.test(words);
    const sharesDenial = wasDenied && isListed;
    wasDenied = sharesDenial || deniesOf(tokens);
    isExample &&= !tokens[0]?.startsLine;
    const values = tokens.flatMap((_, at) => [valueAt(tokens, at)].flatMap((value) => (value ? { ...value, at } : [])));
    const found = [...values, ...(isEnglish ? namesIn(tokens) : [])]
      .filter(({ at }) => !isExample && !GIVES_EXAMPLE.test(wording(tokens.slice(0, at))))
      .sort((a, b) => a.at - b.at);
    isExample ||= GIVES_EXAMPLE.test(words) && !words.includes(")");
    const isRange =
      !isEnglish ||
      /\bbetween\b|\bor (more|less|fewer)\b/.test(`${wording(clauses[index - 1]?.tokens ?? [])} ${words}`);
    return found.map((value, position): Stated => {
      const isDenied = sharesDenial || deniesOf(alternativeAround(value.at, tokens));
      return {
        text: value.text,
        form: value.form,
        role: roleOf(value, position === 0 || isListed, clause, isDenied),
        bound: boundOf(wording(tokens.slice(0, value.at)), isRange),
        choice: !isDenied && /\b(or|oder|ou)\b/.test(words) ? index : undefined,
        followsAction: sort === "check" && clauses.slice(0, index).some((earlier) => earlier.sort === "action"),
      };
    });
  });
}
