// A value that a line only describes, where the test's data gives it or any made-up one will do.

import type { Target } from "../../../model/target";
import type { Value } from "../../../model/value";
import type { Context } from "../context";
import { after, fits } from "../pattern";
import { say, type Token, toValue, wording } from "../tokens";
import { datumFor } from "./data";
import { madeUpFor, madeUpWrong, purposeOfForm } from "./made-up";
import { uniqueAsked } from "./unique";

/** `field` is what the words call the field, where the line names no other. */
export type Given = { value: Value; field?: Target };

const GOOD = "valid|correct|registered|existing";
const BAD = "invalid|incorrect|wrong";
const ARTICLE = "[a|an|the|my|your|his|her|their]";
const FREE_TEXT = "description|comment|message|note|title|subject|text";

function madeUp(all: Token[], context: Context): { value?: Value; noun: Token[] } {
  const [unique] = after(`${ARTICLE} [new] (unique|random) [new|valid]`, all);
  if (unique) return { value: uniqueAsked(all, context), noun: unique };
  const [free] = after("a [new]", all).filter((noun) => fits(FREE_TEXT, noun));
  const [wrong] = after("[a|an] (wrong|incorrect)", all).filter((noun) => fits("password", noun));
  const noun = after("(any|some) [random|sample|test]", all)[0] ?? free ?? wrong ?? [];
  // Any e-mail address or number may have to be one that the app knows.
  const isFree = wrong !== undefined || fits(`[first|last|full] name|${FREE_TEXT}`, noun);
  return { value: isFree ? uniqueAsked([...say("a unique"), ...noun], context) : undefined, noun };
}

/** "A valid postal code", "an unknown username". A bare "name" may be that of something which the app has. */
function ofSort(all: Token[], context: Context): { value?: Value; noun: Token[] } {
  const [words = all] = after("a|an|your|the", all);
  const [noun = words] = after("valid [,] [unique]|unique [,] valid", words).toSorted((a, b) => a.length - b.length);
  const wrong = madeUpWrong(wording(words), context);
  if (wrong)
    return { value: wrong, noun: words.filter((token) => fits("user|name|username|email|e-mail|password", [token])) };
  const isNew = purposeOfForm(context) === "signUp";
  const isOwn = fits("name", all.slice(-1)) && words.length === 1 && !isNew;
  return { value: isOwn ? undefined : madeUpFor(wording(noun), isNew), noun };
}

const LONGEST_MADE_UP = 10_000;

/** "256 characters", "more than 50 characters", "only spaces". */
function ofShape(tokens: Token[]): Value | undefined {
  if (fits("[only|just|a few|some] (spaces|whitespace|blank spaces) [only]", tokens)) return ["   "];
  const [, more, count] =
    /^(?:an? (?:string|text|value) (?:of|with) )?(more than |over )?(\d+) (?:characters|chars|letters)$/.exec(
      wording(tokens),
    ) ?? [];
  const length = Number(count) + (more ? 1 : 0);
  return length > 0 && length <= LONGEST_MADE_UP ? ["a".repeat(length)] : undefined;
}

function fieldCalled(noun: Token[]): Target | undefined {
  const own = fits("(new|old|current) password", noun) ? noun : (after(`[${GOOD}|${BAD}|new|given]`, noun)[0] ?? noun);
  return own.length === 0 || fits("text|value|[test] data", own) ? undefined : { name: toValue(own) };
}

export function given(all: Token[], context: Context): Given | undefined {
  const shaped = ofShape(all);
  if (shaped) return { value: shaped };
  if (all.length > 9 || all.some(({ quote }) => quote)) return;
  const { value, noun = [] } =
    datumFor(all, context) ?? [madeUp(all, context), ofSort(all, context)].find((one) => one.value) ?? {};
  return value && { value, field: fieldCalled(noun) };
}

/** Any words for a datum, which only the field that follows them may tell. */
export function pointer(tokens: Token[]): Token[] | undefined {
  return tokens.length <= 3 && tokens.every(({ text, quote }) => !quote && /^[a-z]+$/.test(text)) ? tokens : undefined;
}
