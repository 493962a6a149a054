// The slots that an idiom's pattern can use.

import { nounsFor } from "../nouns";
import { before, fits } from "../pattern";
import { type Rewording, rule, type Spans } from "../rewording";
import { isOwnNoun } from "../slots/descriptions";
import { isCapitalised, isLiteral, type Token, wording, written } from "../tokens";
import { NEVER_IN_NAMES, NUMBERS, PREPOSITIONS } from "../words";

const FIELD = nounsFor("field", "searchBox", "editor", "dropdown");
const DATE =
  /^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|(\d\d?(st|nd|rd|th)? )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* (\d\d?(st|nd|rd|th)? ?,? )?\d{4})$/;

export const isWord = ({ word }: Token): boolean =>
  /^\p{L}[\p{L}-]*$/u.test(word) &&
  !NEVER_IN_NAMES.has(word) &&
  !PREPOSITIONS.has(word) &&
  !NUMBERS.includes(word) &&
  !/^(not?|never|\w{4,}ly)$/.test(word);
const isOneClause = (span: Token[]): boolean => !span.some(({ text }) => /^(,|and|then|is|are)$/.test(text));

const SPANS: Spans = {
  words: (span) => span.length <= 4 && span.every(isWord),
  label: (span) => (span.length <= 4 && span.every(isWord)) || (span.length <= 2 && isLiteral(span[0])),
  field: (span) => span.length <= 6 && isOneClause(span) && before(FIELD, span).length > 0,
  noun: (span) => fits("button|link|icon|option", span),
  name: (span) => span.length <= 2 && span.every(isCapitalised),
  item: (span) => isOneClause(span) && (isLiteral(span[0]) || isCapitalised(span[0])),
  figure: (span) => /^\d+$/.test(wording(span)),
  basket: (span) => fits("[shopping] (cart|basket|bag)|wishlist|wish list|favourites|favorites", span),
  literal: (span) => span.length === 1 && (isLiteral(span[0]) || /[\d@]/.test(written(span))),
  thing: (span) => span.length === 1 && isOwnNoun(written(span), true),
  bar: (span) => fits("sidebar|header|footer", span),
  side: (span) => fits("left|right", span),
  owner: (span) => /^[a-z]+'s$/.test(written(span)),
  attribute: (span) => fits("name|title|email|quantity|price|amount", span) && !isCapitalised(span[0]),
  purpose: (span) => span[0]?.text === "to",
  setting: (span) => isOneClause(span) && fits("set*|change*", span.slice(0, 1)),
  word: (span) => span.length === 1,
  date: (span) => DATE.test(span.length === 1 ? written(span).toLowerCase() : wording(span)),
  clause: isOneClause,
  control: (span) =>
    span.length <= 4 &&
    span.every((token) => isLiteral(token) || isCapitalised(token) || fits("the|ok|yes|no|button", [token])),
};
export const plainly = (pattern: string, template: string): Rewording => rule(pattern, template, SPANS);
