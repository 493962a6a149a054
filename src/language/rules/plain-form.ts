// One spelling for a clause in any person and tense, by which a line is matched with a phrase's wording.
import { after, fits } from "./pattern";
import type { Token } from "./tokens";
import { isParticiple, stemOf, thirdPerson } from "./verbs";

const MODAL = /^(should|must|will|shall|does|do|did)$/;
const FINITE = /^(is|are|was|were|has|have|should|must|will|does|do)$|[^s]s$/;
const SAME: Record<string, string> = {
  ...Object.fromEntries(["am", "are", "was", "were", "be"].map((word) => [word, "is"])),
  ...Object.fromEntries(["your", "our", "his", "her", "their"].map((word) => [word, "my"])),
  have: "has",
};

const saying = (token: Token, word: string): Token => ({ ...token, word });

function withoutOpening(all: Token[]): Token[] {
  const [tokens = all] = after("<filler> [,]", all).filter(({ length }) => length > 0);
  if (tokens !== all) return withoutOpening(tokens);
  const [checked] = after("<verify>", tokens).filter((rest) => rest.slice(1).some(({ word }) => FINITE.test(word)));
  return checked ?? tokens;
}

/** "Should be" is "is", and "does not hold" is "not holds". */
function withoutModal(tokens: Token[]): Token[] {
  const at = tokens.findIndex(({ word }) => MODAL.test(word));
  const not = tokens.slice(at + 1, at + 2).filter(({ word }) => word === "not");
  const [verb, ...rest] = tokens.slice(at + 1 + not.length);
  if (at < 0 || !verb?.word) return tokens;
  const finite = saying(verb, thirdPerson(verb.word));
  return [...tokens.slice(0, at), ...(verb.word === "be" ? [finite, ...not] : [...not, finite]), ...rest];
}

/**
 * The tokens without "then", "verify that", who acts and a modal, and with a `word` that is the same in each person and
 * tense. `text` stays as it was written. A state stays a state: "I am signed in" does not become "sign in".
 */
export function plainForm(line: Token[]): Token[] {
  const opened = withoutOpening(fits(".", line.slice(-1)) ? line.slice(0, -1) : line);
  const [predicate = opened] = after("<actor>", opened).filter(({ length }) => length > 0);
  const isPerfect = fits("has|have|had", predicate.slice(0, 1)) && isParticiple(predicate[1]?.word);
  return withoutModal(isPerfect ? predicate.slice(1) : predicate).map((token, index) => {
    const word = Object.hasOwn(SAME, token.word) ? (SAME[token.word] as string) : token.word;
    return saying(token, index === 0 && /^[a-z-]+$/.test(word) ? stemOf(word) : word);
  });
}
