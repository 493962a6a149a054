// The records that a test's earlier lines name, so that a step may say no more than "Open the task".

import { describeStep } from "../../model/step";
import type { Line } from "../../model/test";
import type { Value } from "../../model/value";
import type { Context } from "./context";
import { after, matches } from "./pattern";
import { isOwnNoun } from "./slots/descriptions";
import { isCapitalised, type Token, tokenise, toValue, wording } from "./tokens";

/** `holder` is where it is kept: "Hardware" in 'Task "Cables" is in the Hardware list'. */
export type Mentioned = { noun: string; name: Value; holder?: Value };

const LONGEST = 30;
const SUBJECT = "[there is] [a|an|the] {noun} [named|called|titled] {name}";
const PATTERNS = [
  `${SUBJECT} [exists|is|is listed|is present] (in|on|under) [the] [{sort:noun}] {holder:name} [{kind:noun}] [{predicate}]`,
  `${SUBJECT} [{predicate}]`,
];

function read(reader: string, span: Token[]): unknown {
  const [first] = span as [Token];
  if (reader === "predicate") return after("exists|is|has|was|with|contains|belongs|.", span)[0];
  const isWord = span.length === 1 && /^[a-z]{3,}$/.test(first.word) && !/^(the|there)$/.test(first.word);
  if (reader === "noun") return isWord && !isCapitalised(first) ? first.word : undefined;
  const isUnquoted =
    (isCapitalised(first) || /^#?\d/.test(first.text)) &&
    span.every(({ word }) => word && !/^(in|on|under|exists|is|has|was|with|and|list|[.,])$/.test(word));
  return (first.quote ? span.length === 1 : isUnquoted) ? toValue(span) : undefined;
}

/** 'The "Apollo" project' and 'the project "Apollo"'. */
function quotedIn(tokens: Token[]): Mentioned[] {
  return tokens.flatMap(({ word }, at) => {
    const pair = word === "the" ? tokens.slice(at + 1, at + 3) : [];
    const [name, noun] = [pair.find(({ quote }) => quote), pair.find(({ quote }) => !quote)];
    return name && noun && isOwnNoun(noun.text, true) ? { noun: noun.text, name: toValue([name]) } : [];
  });
}

export function mentionedIn({ section, keyword, text }: Line): Mentioned[] {
  const tokens = tokenise(text).map((token, at) => ({ ...token, startsLine: at === 0 }));
  if (tokens.length > LONGEST || /\b(not?|never)\b/.test(wording(tokens))) return [];
  const isGiven = section === "precondition" || keyword === "given";
  const [stated] = isGiven ? (PATTERNS.flatMap((pattern) => matches(pattern, tokens, read)) as Mentioned[]) : [];
  return stated ? [stated] : quotedIn(tokens);
}

/** The one record of that sort, until the test begins to make another. */
export function mentionedAs(noun: string, { mentioned = [], done = [] }: Context): Mentioned | undefined {
  const [only, ...others] = mentioned.filter((one) => one.noun === noun);
  const other = others.find(({ name }) => !Bun.deepEquals(name, only?.name));
  const makesOne = (deed: string): boolean => /\b(new|add|create)\b/.test(deed) && deed.includes(noun);
  return only && !other && !done.some((step) => makesOne(describeStep(step).toLowerCase())) ? only : undefined;
}
