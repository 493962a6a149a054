// The records that a test's preconditions name, so that a step may say no more than "Open the task".

import { describeStep } from "../../model/step";
import type { Line } from "../../model/test";
import type { Value } from "../../model/value";
import type { Context } from "./context";
import { after, matches } from "./pattern";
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

export function mentionedIn(lines: Line[]): Mentioned[] {
  return lines.flatMap(({ section, keyword, text }) => {
    if (section !== "precondition" && keyword !== "given") return [];
    const tokens = tokenise(text).map((token, at) => ({ ...token, startsLine: at === 0 }));
    if (tokens.length > LONGEST || /\b(not?|never)\b/.test(wording(tokens))) return [];
    return PATTERNS.flatMap((pattern) => matches(pattern, tokens, read)).slice(0, 1) as Mentioned[];
  });
}

/** The one record of that sort, until the test begins to make another. */
export function mentionedAs(noun: string, { mentioned = [], done = [] }: Context): Mentioned | undefined {
  const [only, other] = mentioned.filter((one) => one.noun === noun);
  const makesOne = (deed: string): boolean => /\b(new|add|create)\b/.test(deed) && deed.includes(noun);
  return only && !other && !done.some((step) => makesOne(describeStep(step).toLowerCase())) ? only : undefined;
}
