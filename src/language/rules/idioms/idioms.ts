// Wordings of a deed that would be misread as they stand, since any words may be a name. Each is put plainly first.

import { memo } from "../memo";
import { fits } from "../pattern";
import type { Rewording } from "../rewording";
import { isCapitalised, keyOfTokens, say, type Token, wording } from "../tokens";
import { NEVER_IN_NAMES } from "../words";
import { CHOOSING, ENTERING } from "./entering";
import { AWAITING, GOING, SEARCHING } from "./going";
import { isWord, plainly } from "./plainly";
import { POINTING } from "./pointing";

/** "(do not save anything)", "(the arrow icon, on the right)": a remark on a deed, which expects nothing of it. */
const withoutClosingBrackets: Rewording = (tokens) => {
  const at = tokens.findIndex(({ text, quote }) => !quote && /^\(\p{L}/u.test(text));
  const remark = wording(tokens.slice(at)).slice(1, -1);
  const isLast = at > 1 && fits("<click>", tokens.slice(0, 1)) && /^[^)]* [^)]*\)$/.test(wording(tokens.slice(at)));
  if (!isLast || (/^\(\p{Lu}/u.test(tokens[at]?.text ?? "") && tokens[at - 1]?.word !== "icon")) return [];
  const isAdvice = /^(do not|don't) \w+( \w+)?$|^not (on )?the \w+$|^no \w+ is (needed|required)\b/.test(remark);
  const mayClaim = tokens
    .slice(at)
    .some(
      (token) =>
        !isCapitalised(token) &&
        (NEVER_IN_NAMES.has(token.word) ||
          /^\(?(not?|never|first|second|third|other|another|held|holding)\)?$|\d|(ed|[^su]s)\)?$|^$/.test(token.word)),
    );
  return isAdvice || (!mayClaim && !/^(top|bottom|upper|lower)[ -]/.test(remark)) ? [tokens.slice(0, at)] : [];
};

/** "She saves her changes". */
const withArticleForOwner: Rewording = (tokens) => {
  const isPossessive = ({ text, quote }: Token, at: number): boolean =>
    !quote &&
    /^(his|her|their)$/.test(text) &&
    /^\p{Ll}/u.test(tokens[at + 1]?.text ?? "") &&
    isWord(tokens[at + 1] as Token);
  return tokens.some(isPossessive)
    ? [tokens.flatMap((token, at) => (isPossessive(token, at) ? say("the") : token))]
    : [];
};

const OF_ANY_DEED: Rewording[] = [
  withoutClosingBrackets,
  withArticleForOwner,
  plainly("(choose*|opt*) to {rest}", "{rest}"),
  plainly("{deed:clause} (once more|one more time|a second time|instead [of {name}]) [{purpose}]", "{deed} {purpose}"),
  plainly("{deed:clause} to sort the other way", "{deed}"),
  plainly("{deed:clause} (in|from) the {side} (column|pane)", "{deed} at the {side}"),
  plainly("{deed:clause} the {bar} search (box|field|bar)", "{deed} the search box in the {bar}"),
  plainly("{deed:clause} in front of {rest}", "{deed} next to {rest}"),
];

const IDIOMS = [...OF_ANY_DEED, ...GOING, ...SEARCHING, ...AWAITING, ...ENTERING, ...CHOOSING, ...POINTING];

const known = memo<Token[]>(2_000);

export function withoutIdioms(tokens: Token[]): Token[] {
  return known(keyOfTokens(tokens), () => IDIOMS.reduce((said, idiom) => idiom(said)[0] ?? said, tokens));
}
