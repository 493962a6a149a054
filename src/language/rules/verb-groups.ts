// What comes before a check's verb or adjective. Tense and modal change nothing; "not", "no longer" and "still" do.
import type { Showing } from "./slots/things";
import { type Token, wording } from "./tokens";

const ADVERBS =
  "(?: (?:not|no longer|still|now|also|then|immediately|instantly|already|again|successfully|automatically|clearly|currently))*";
const MODAL = `(?: (?:should|must|will|shall|would|to|ought to|ha(?:s|ve) to|needs? to|(?:is|are)${ADVERBS} (?:expected|supposed) to|does|do|did))`;
const COPULA = "(?: (?:be|get|become|remain|stay))";
const ABLE = `(?: (?:can|could)|(?: (?:am|is|are|was|were)|${MODAL}?${ADVERBS} be)?${ADVERBS} (?:un)?able to)`;
const CONTINUES = "(?: continues? to)?";

const AUXILIARY = new RegExp(`^${ADVERBS}(?:${MODAL}|${ABLE})?${ADVERBS}${CONTINUES}$`);
const PERFECT = new RegExp(`^${MODAL}?${ADVERBS}(?: (?:has|have|had))?${ADVERBS}$`);
// "Cannot be empty" states a rule, and nothing about the field as it is.
const BE = new RegExp(
  `^${ADVERBS}(?:${[
    ` (?:am|is|are|was|were)(?:${ADVERBS} (?:getting|being))?`,
    " (?:gets?|got|becomes?|became|remain(?:s|ed)?|stay(?:s|ed)?)",
    `${MODAL}?${ADVERBS} (?:has|have|had)${ADVERBS} (?:been|become|remained|stayed)`,
    `${MODAL}${ADVERBS}${CONTINUES}${COPULA}`,
    ` continues? to${COPULA}`,
  ].join("|")})${ADVERBS}$`,
);

function modifiers(pattern: RegExp, tokens: Token[]): Showing | undefined {
  const words = ` ${wording(tokens)}`;
  if (!pattern.test(words)) return;
  const negations = words.match(/ (not|no longer|unable)/g)?.length ?? 0;
  // What is "not successfully" shown may still be there.
  if (negations > 1 || (negations === 1 && /immediately|instantly|successfully|automatically|clearly/.test(words)))
    return;
  return {
    ...(negations === 1 && { not: true }),
    ...(words.includes("no longer") && { fades: true }),
    ...(/still|remain|stay|continue/.test(words) && { still: true }),
  };
}

export const VERB_GROUPS = {
  /** "Is", "should no longer be". */
  be: (tokens: Token[]) => modifiers(BE, tokens),
  /** "Should", "does not", "is able to": what comes before a verb. */
  aux: (tokens: Token[]) => modifiers(AUXILIARY, tokens),
  /** "Has not", "should have": what comes before "gone up" or "changed". */
  perfect: (tokens: Token[]) => modifiers(PERFECT, tokens),
};
