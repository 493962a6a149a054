// Whether unquoted words are the text itself, or only tell of one, as "a valid password" and "the correct total" do.

import { isCapitalised, type Token, written } from "../tokens";
import { isReserved, NUMBERS, ORDINALS, PLACEHOLDERS, PREPOSITIONS, QUALIFIERS, wordSet } from "../words";

/** These judge a value, with a capital too: "Valid Email". */
const JUDGING = wordSet(
  "valid invalid correct incorrect wrong proper appropriate relevant corresponding respective desired expected random " +
    "arbitrary dummy existing nonexistent non-existent non-existing registered unregistered duplicate unique " +
    "matching mismatched mismatching malformed blank empty accurate suitable necessary mandatory numeric " +
    "non-numeric alphanumeric alphabetic negative positive uppercase lowercase maximum minimum leading trailing",
);
const DETERMINERS = wordSet(
  "a an the some any each every all both no my your his her their its our this that these those",
);
/** These measure a value, or point to another. */
const MEASURING = wordSet(
  "than least most characters chars character digits digit letters words spaces exceeding exceeds longer shorter " +
    "long short weak strong future past same earlier previously entered typed again twice times then if unless until " +
    "correctly incorrectly properly accordingly e.g eg etc such like containing without only not nothing something " +
    "next last week weeks month months year years day days ago now",
);
const DATA_NOUNS = wordSet(
  "amount quantity price total string input content subject id url link phone mobile zip postcode city country " +
    "surname firstname lastname pin otp token note notes body count fields info time format e-mail user",
);

export const isPlaceholder = (word: string): boolean =>
  [word, word.replace(/s$/, "")].some((one) => PLACEHOLDERS.has(one) || DATA_NOUNS.has(one));

/**
 * Things that go by a name of their own. After a name, any other noun may be something that the named thing has, as in
 * 'the "Lamp" review', and then the name alone is no evidence for it.
 */
const NAMED_THINGS = wordSet(
  "account album appointment article asset bill board book booking bookmark branch campaign category channel chapter " +
    "client company contact course customer department document employee entry event expense file folder goal group " +
    "invoice issue job lead lesson meeting member milestone movie note order organisation organization participant " +
    "patient payment person plan playlist post product project question quiz recipe record reminder report repository " +
    "request reservation role room rule song story student supplier survey tag task team template ticket to-do todo " +
    "topic transaction user vendor workspace",
);

/** Whether a word may be the app's own noun for what a name stands for: 'the "Milk" task'. */
export function isOwnNoun(word: string, followsName = false): boolean {
  return (
    /^[a-z]+$/.test(word) &&
    !isReserved(word) &&
    ![...NUMBERS, ...ORDINALS].includes(word) &&
    !/^(an?|never|none|neither)$/.test(word) &&
    !/(ly|ed|s)$|^(page|screen|view|step|state|mode|window|count|colou?r|alert|error|warning|message)$/.test(word) &&
    (!followsName || NAMED_THINGS.has(word))
  );
}

/** A capital in mid-line, a figure or a sign marks words as the app's own. */
export function isMarkedLiteral(tokens: Token[]): boolean {
  return isCapitalised(tokens[0]) || /[\d@_]/.test(tokens[0]?.text ?? "");
}

export const isVague = (word: string): boolean => JUDGING.has(word) || MEASURING.has(word);

function startsAsDescription({ word }: Token): boolean {
  const isColour = /^(red|green|blue)$/.test(word);
  return DETERMINERS.has(word) || PREPOSITIONS.has(word) || isVague(word) || (QUALIFIERS.has(word) && !isColour);
}

/** For words that the page itself must bear out, such as a message. They may say "Invalid password". */
export function tellsOfText([first]: Token[]): boolean {
  return !first || (!/^\p{Lu}/u.test(first.text) && startsAsDescription(first));
}

/** For words that would be typed or compared with, which nothing on the page can bear out. */
export function tellsOfValue(tokens: Token[]): boolean {
  const words = tokens.map(({ word }) => word);
  const [first = ""] = words;
  if (tellsOfText(tokens) || JUDGING.has(first)) return true;
  if (/^(red|green|blue|Active|Enabled|Disabled|Available)$/.test(written(tokens))) return false;
  if (words.every((word) => isPlaceholder(word) || QUALIFIERS.has(word) || DETERMINERS.has(word))) return true;
  // "Some Text" and "A Random Name" are descriptions in title case, but "This is a test comment" is a sentence.
  const isNounPhrase = isPlaceholder(words.at(-1) ?? "") && (words.some(isVague) || /^(some|any|an?)$/.test(first));
  if (isCapitalised(tokens[0])) return isNounPhrase || words.some((word) => /^(characters|chars|digits)$/.test(word));
  return words.some((word) => isVague(word) || DETERMINERS.has(word)) || isPlaceholder(words.at(-1) ?? "");
}
