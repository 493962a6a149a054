// The part that each value plays in its line.
import { type Token, wording } from "../../language/rules/tokens";
import type { StepOf } from "../../model/step";
import type { Clause } from "./clauses";
import { ASIDES, DENIES, GIVES_EXAMPLE, HAPPENS, IS_GONE, SAYS, STATES } from "./lexicon";
import { type Found, valuesIn } from "./values";

export type Stated = Omit<Found, "at"> & {
  role: "entered" | "pressed" | "used" | "either" | "shown" | "absent" | "denied" | "place";
  /** No step may be able to hold it: a former value, a difference, a format. One that is in none is put up for review. */
  isLoose?: boolean;
  /** For a figure that is only a bound. */
  bound?: StepOf<"count">["how"] | "any";
  /** What the line says it of, which the same check must be about. */
  subject?: string;
  /** Values with the same choice are alternatives. */
  choice?: string;
  /** It says nothing until the line's action has begun. */
  followsAction?: boolean;
};

const BOUNDS: [RegExp, Stated["bound"]][] = [
  [/(at least|not? (less|fewer) than|>=)$/, "at least"],
  [/(at most|not? more than|up to|<=)$/, "at most"],
  [/((more|greater|higher) than|over|above|>)$/, "more than"],
  [/((less|fewer|lower|cheaper) than|under|below|<)$/, "fewer than"],
];
const HAS_VERB = new RegExp(`${STATES.source}|${HAPPENS.source}`, "iu");
const PLACE = /\b(in|on|for|from|under|inside|within|after|beside|next to)( the)?$/;
const EXCLUDES = /\b(instead of|rather than|other than|except( for)?|apart from|without|not)( the| an?)?$/;

/** 'Shows "A" or is hidden' has two alternatives, and only one of them denies. 'Does not show "A" or "B"' has one. */
function alternativeAround(at: number, tokens: Token[]): [before: string, after: string] {
  const cuts = tokens.flatMap(({ word }, index) =>
    word === "or" && HAS_VERB.test(wording(tokens.slice(index))) ? [index] : [],
  );
  return [
    wording(tokens.slice(cuts.findLast((cut) => cut < at) ?? 0, at)),
    wording(
      tokens.slice(
        at,
        cuts.find((cut) => cut > at),
      ),
    ),
  ];
}

/** The words that decide whether a value is denied: not those of a message that it is part of, nor of an aside after it. */
function predicateOf(at: number, tokens: Token[]): string {
  const [before, after] = alternativeAround(at, tokens);
  const words = `${before} ${after.split(ASIDES)[0]}`.replace(/\bnot? (more|less|fewer) than\b/, "");
  return words.split(SAYS)[0] ?? "";
}

const denies = (words: string): boolean => DENIES.test(words) || IS_GONE.test(words);

function roleOf({ at, form }: Found, isFirst: boolean, { tokens, sort }: Clause, predicate: string): Stated["role"] {
  const before = wording(tokens.slice(0, at));
  if (sort === "unclear") return "either";
  if (sort === "action") {
    if (/\b(click|tap|hit)(s|p?ing)?( on)?( the)?( button| link)?$/.test(before)) return "pressed";
    return /\b(type|enter|write|paste)s?( in)?( the text)?$/.test(before) ? "entered" : "used";
  }
  if (form !== "number" && PLACE.test(before) && (!isFirst || denies(predicate) || / the$/.test(before)))
    return "place";
  if (!denies(predicate)) return "shown";
  return isFirst && IS_GONE.test(predicate) ? "absent" : "denied";
}

function isLoose({ at, form }: Found, role: Stated["role"], { tokens, sort }: Clause): boolean {
  const [before, after] = [wording(tokens.slice(0, at)), wording(tokens.slice(at + 1))];
  const isFigure = form === "number" || form === "amount";
  if (
    /\b(like|format|pattern|form)( of)?$/.test(before) ||
    /^(format|pattern)\b/.test(after) ||
    (isFigure && /\bby$/.test(before))
  )
    return true;
  if (sort === "check")
    return (
      (/\bfrom$/.test(before) && /^to\b/.test(after)) ||
      /\breplaced\b/.test(after) ||
      (form === "name" && PLACE.test(before))
    );
  // In an action, "2" may mean two clicks and "German" the option "Deutsch".
  const isBound = BOUNDS.some(([words]) => words.test(before));
  return EXCLUDES.test(before) || form === "name" || (isFigure && isBound) || (form === "number" && role !== "entered");
}

/** In 'The "Lamp" order is "Shipped"' the first value is what the others are said of. */
function subjectOf(value: Found, [first]: Found[], tokens: Token[]): string | undefined {
  if (!first || first === value || !/^(quote|name)$/.test(first.form)) return;
  const between = wording(tokens.slice(first.at + 1, value.at));
  const isPage = /^(page|screen|view|tab|message|toast)\b/.test(between);
  return HAS_VERB.test(between) && !isPage && !/\b(or|replaced)\b/.test(between) ? first.text : undefined;
}

export function statedIn(clauses: Clause[], isEnglish: boolean): Stated[] {
  let isExample = false;
  let earlier = "";
  return clauses.flatMap((clause, index) => {
    const { tokens, sort } = clause;
    const words = wording(tokens);
    // The rest of a list shares the verb of its start: 'does not show "A", "B" or "C"'.
    const isListed = /^(,|and|und|et|y) "( (or|nor) ")*$/.test(words);
    if (!isListed) earlier = predicateOf(tokens.length, tokens);
    isExample &&= !tokens[0]?.startsLine;
    const found = valuesIn(tokens, isEnglish).filter(
      ({ at }) => !isExample && !GIVES_EXAMPLE.test(wording(tokens.slice(0, at))),
    );
    isExample ||= GIVES_EXAMPLE.test(words) && !words.includes(")");
    const isRange =
      !isEnglish ||
      /\bbetween\b|\bor (more|less|fewer)\b/.test(`${wording(clauses[index - 1]?.tokens ?? [])} ${words}`);
    const or = tokens.findIndex(({ word }) => /^(or|oder|ou)$/.test(word));
    const alternatives = or < 0 ? [] : [found.findLast(({ at }) => at < or), found.find(({ at }) => at > or)];
    return found.map((value, position): Stated => {
      const predicate = isListed ? earlier : predicateOf(value.at, tokens);
      const role = roleOf(value, position === 0 || isListed, clause, predicate);
      const before = wording(tokens.slice(0, value.at));
      return {
        text: value.text,
        form: value.form,
        role,
        isLoose: isLoose(value, role, clause),
        bound: BOUNDS.find(([words]) => words.test(before))?.[1] ?? (isRange ? "any" : undefined),
        subject: role === "shown" ? subjectOf(value, found, tokens) : undefined,
        choice: !denies(predicate) && alternatives.includes(value) ? `or ${index}` : undefined,
        followsAction: sort === "check" && clauses.slice(0, index).some((earlier) => earlier.sort === "action"),
      };
    });
  });
}
