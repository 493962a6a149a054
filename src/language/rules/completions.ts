// A clause may lean on the one before it: 'and "B" into Email', 'and does not show "C"', "but not enabled".

import { plainSteps } from "../../model/readings";
import { isNegated, type Step } from "../../model/step";
import type { Clause } from "./clauses";
import { after, fits } from "./pattern";
import { isPlaceholder } from "./slots/descriptions";
import { isCapitalised, isLiteral, say, type Token } from "./tokens";
import { AUXILIARIES, PREPOSITIONS } from "./words";

const FINITE =
  /^(is|are|was|were|should|must|does|do|has|have|will|can|no|still|now|(show|contain|display|include|read|say|list|appear|offer|remain|stay|end|start|open|close|disappear|see|get|become|redirect)s)$/;
const HELPER = /^(is|are|was|were|should|must|does|do|will|can)$/;

function ofDeed(tokens: Token[], { tokens: before, steps }: Clause, isLoose: boolean): Token[][] {
  const last = plainSteps(steps).at(-1) as Step;
  // In 'Type "A" into Title and save as draft', "save" is a verb and no value.
  const isValue =
    tokens[1]?.word === "in" &&
    !fits("log|sign|check|opt|save|search|open|store|put|<type>|<fill>", tokens.slice(0, 1));
  const mayBeVerb =
    /^\p{Ll}+$/u.test(tokens[0]?.text ?? "") && !tokens[0]?.quote && !isValue && !isPlaceholder(tokens[0]?.word ?? "");
  if (
    mayBeVerb &&
    /^(for|as|to|on|in)$/.test(tokens[1]?.word ?? "") &&
    !(fits("as|to", tokens.slice(1, 2)) && tokens[2]?.quote)
  )
    return [];
  // "Trinidad and Tobago from Country" is one option, but "Red for Colour and Large for Size" are two.
  const hasList = (words: Token[]): boolean => words.some(({ text }) => /^(for|in|from|as)$/.test(text));
  const isLikeLast = last.kind === "select" ? hasList(before) && hasList(tokens) : tokens.length <= 3;
  const isNamed =
    tokens.some(({ quote }) => quote) ||
    last.kind === "fill" ||
    fits("the|on", tokens.slice(0, 1)) ||
    (isLoose && isCapitalised(tokens[0]) && isLikeLast);
  const [rest] = after(
    "<click>|<type>|<fill> [the form with]|set*|change*|update*|leave*|<select>|<tick>|<untick>|clear*",
    before,
  );
  if (!rest || !isNamed || !/^(click|fill|select|tick)$/.test(last.kind)) return [];
  const verb = before.slice(0, before.length - rest.length);
  const own = last.kind === "click" ? (after("[on]", tokens)[0] ?? tokens) : tokens;
  // After "Fill in the form: …" or "Enter the following details: …" come fields with their values.
  const isEntry = last.kind === "fill" && own.some((token) => isLiteral(token) || /^[:=]$/.test(token.word));
  return [[...verb, ...own], ...(isEntry ? [[...say("enter"), ...own]] : [])];
}

function negated(before: Token[], verb: number): Token[] {
  const [subject, finite] = [before.slice(0, verb), before[verb] as Token];
  if (HELPER.test(finite.word)) return [...subject, finite, ...say("not"), ...before.slice(verb + 1)];
  const base = finite.word === "has" ? "have" : finite.word.replace(/s$/, "");
  return [...subject, ...say(`does not ${base}`), ...before.slice(verb + 1)];
}

/** The statement with these tokens in place of each of its endings, the shortest first. */
function endingIn(tokens: Token[], statement: Token[], verb: number): Token[][] {
  const leadsOn = (word = ""): boolean =>
    AUXILIARIES.has(word) || PREPOSITIONS.has(word) || FINITE.test(word) || FINITE.test(`${word}s`);
  const isSeam = (at: number): boolean => isLiteral(statement[at]) || leadsOn(statement[at - 1]?.word);
  const cuts = statement.map((_, at) => at).filter((at) => at > verb && isSeam(at));
  return cuts.toReversed().map((at) => [...statement.slice(0, at), ...tokens]);
}

/** In '"A" is shown, and not "B"' the other thing takes the place of the subject. */
function denying(other: Token[], before: Token[], verb: number): Token[][] {
  const denial = negated(before, verb);
  const isThing = other.some(isLiteral) || (isCapitalised(other[0]) && fits("<shown>|<appear>", before.slice(-1)));
  const isSubject = isThing && !before.slice(verb).some(isLiteral) && !PREPOSITIONS.has(other[0]?.word ?? "");
  return isSubject ? [[...other, ...denial.slice(verb)]] : endingIn(other, denial, verb + 1);
}

function ofCheck(tokens: Token[], { tokens: before, steps }: Clause): Token[][] {
  const last = plainSteps(steps).at(-1) as Step;
  const verb = before.findIndex(
    ({ word }, index) => FINITE.test(word) && (index > 0 || HELPER.test(word) || word === "sees"),
  );
  if (verb < 0 || fits("including|excluding", tokens.slice(0, 1))) return [];
  // "Some row shows A and is B" is about one row, and "sorted by price and name" about one order.
  const isOneThought =
    last.kind === "each" ? last.which === "some" || last.not : "having" in last || "direction" in last;
  if (isOneThought) return [];
  if (fits("not", tokens.slice(-1)))
    return [[...tokens, ...before.slice(verb + 1).filter(({ word }) => word !== "not")]];
  // What is listed shows things in its row, which only a statement can say.
  if (before.at(-1)?.word === "listed" && fits("shows|displays|has", tokens.slice(0, 1))) return [];
  if (FINITE.test(tokens[0]?.word ?? "")) return [[...before.slice(0, verb), ...tokens]];
  // In "is A plus B and C", the last is part of the sum. "Is not A and B" could mean either.
  const isDenied = before.some(({ word }) => /^(not|no)$/.test(word)) || (isNegated(last) && last.kind !== "state");
  if ("formula" in last || isDenied) return [];
  if (tokens[0]?.word === "not") return denying(tokens.slice(1), before, verb);
  // Nothing is both "A" and "B".
  const takesSeveral = /^(text|url|title|download|value)$/.test(last.kind) && !("how" in last && last.how === "is");
  const isValue = !/^\p{Ll}+$/u.test(tokens[0]?.quote ?? tokens[0]?.text ?? "");
  return isValue && !takesSeveral ? [] : endingIn(tokens, before, verb);
}

/** The whole clauses that some tokens may stand for. */
export function completions(tokens: Token[], previous: Clause, isLoose = false): Token[][] {
  return previous.isCheck ? ofCheck(tokens, previous) : ofDeed(tokens, previous, isLoose);
}
