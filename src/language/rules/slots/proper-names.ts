// A name that its capital tells from the tester's own words.
import type { Value } from "../../../model/value";
import type { Context } from "../context";
import { fits } from "../pattern";
import { type Token, toValue, written } from "../tokens";
import { AUXILIARIES, isReserved, NUMBERS } from "../words";
import { tellsOfValue } from "./descriptions";
import { stated } from "./values";

const LONGEST_NAME = 5;
/** These pick a record out without naming it. */
const RANKING = /^((new|old|lat|earli|high|low|cheap|larg|small|bigg)est|most|least|recent)$/;

/** A quote, or a few words that start with a capital and hold nothing which ought to have been understood. */
export function proper(tokens: Token[], context: Context): Value | undefined {
  const isWord = ({ word, text }: Token): boolean =>
    !/^\p{Ll}+ly$/u.test(text) &&
    /^[\p{L}\p{N}][\p{L}\p{N}-]*$/u.test(word) &&
    !/^(the|an?|there|never|none|neither|nothing|listed|left)$/.test(word) &&
    !isReserved(word) &&
    !AUXILIARIES.has(word) &&
    !RANKING.test(word) &&
    !NUMBERS.includes(word);
  const isName = /^\p{Lu}/u.test(written(tokens)) && tokens.length <= LONGEST_NAME && tokens.every(isWord);
  return (
    stated(tokens, context) ??
    (isName && !tellsOfValue(tokens) && !fits("<message>", tokens) ? toValue(tokens) : undefined)
  );
}
