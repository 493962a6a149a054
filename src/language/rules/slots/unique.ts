// Unique values that a line asks for in words, and the words that refer to one later.
import { nounOfUnique, plainNoun, uniqueName } from "../../../model/unique";
import type { Value } from "../../../model/value";
import type { Context } from "../context";
import { after } from "../pattern";
import { type Token, wording } from "../tokens";
import { isReserved, ORDINALS } from "../words";

/** What any made-up text will do for. A date or a colour is not among them. */
const HEADS =
  /(^| )(email|username|name|surname|nickname|handle|login|password|number|uuid|id|identifier|key|code|slug|title|subject|label|tag|word|text|string|value|description|comment|message|note)$/;
/** "A random number" or "a random tag" is more likely one that the page allows. */
const MAY_BE_RANDOM = /^(email|username|password|string|uuid|((first|last|full) )?name)$/;
/** These ask for a value of some shape, which a made-up one need not have. */
const SHAPES = /^(long|short|empty|blank|weak|numeric|unicode|malformed|duplicate|illegal|bad|(upper|lower)-?case)$/;

function nounIn(tokens: Token[]): string | undefined {
  const noun = plainNoun(wording(tokens));
  const words = noun.replace(/^(first|last) (?=name$)/, "").split(" ");
  const isPlain = (word: string): boolean => /^\p{L}+$/u.test(word) && !SHAPES.test(word) && !isReserved(word);
  return HEADS.test(noun) && words.length <= 3 && words.every(isPlain) ? noun : undefined;
}

/** "A unique username". Asked for again, it is another one. */
export function uniqueAsked(tokens: Token[], { uniques = [] }: Context): Value | undefined {
  const [rest] = after(
    "[a|an|another|some|a second|a different] [new [,]|fresh|valid] (unique|random|randomly generated) [new|valid]",
    tokens,
  );
  const noun = rest && nounIn(rest);
  if (!noun || (!tokens.some(({ word }) => word === "unique") && !MAY_BE_RANDOM.test(noun))) return;
  let count = 1;
  while (uniques.includes(uniqueName(noun, count))) count++;
  return [{ variable: uniqueName(noun, count) }];
}

/** "That e-mail address", "the same username", "the first unique name". */
export function uniqueMeant(tokens: Token[], { uniques = [] }: Context): Value | undefined {
  if (uniques.length === 0) return;
  const position = tokens[2]?.word === "unique" ? ORDINALS.indexOf(tokens[1]?.word ?? "") : -1;
  const [rest] =
    position >= 0
      ? after("the", tokens).map((words) => words.slice(2))
      : after("(that|this|the same|that same) [unique|random]|(the|my) (unique|random|generated)", tokens);
  const noun = rest && (wording(rest) === "address" ? "email" : nounIn(rest));
  if (!noun) return;
  const exact = uniques.filter((name) => nounOfUnique(name) === noun);
  // "That name" may be the team name, unless there is a project name too.
  const fitting = exact.length > 0 ? exact : uniques.filter((name) => nounOfUnique(name).endsWith(` ${noun}`));
  const variable = new Set(fitting.map(nounOfUnique)).size === 1 ? fitting.at(position) : undefined;
  return variable === undefined ? undefined : [{ variable }];
}
