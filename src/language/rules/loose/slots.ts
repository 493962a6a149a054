import { wordsOf } from "../../../model/name-key";
import type { Target } from "../../../model/target";
import { parseValue, showValue, type Value } from "../../../model/value";
import { PAGE_PART } from "../../likeness/likeness";
import type { Context } from "../context";
import { knownText } from "../context";
import { after, fits } from "../pattern";
import { isMarkedLiteral, isOwnNoun, isPlaceholder, tellsOfText, tellsOfValue } from "../slots/descriptions";
import { type List, listOf } from "../slots/listed";
import { objects } from "../slots/objects";
import { isScope, target } from "../slots/targets";
import { type Thing, thing, toneOf } from "../slots/things";
import { isCapitalised, type Token, toValue, wording, written } from "../tokens";
import { PREPOSITIONS, QUALIFIERS } from "../words";
import { bare } from "./admit";
import { looseTargets } from "./targets";

/** The ways to read one slot. */
export class Choices {
  constructor(readonly all: unknown[]) {}
}

/** The words of the clause on either side of a slot. */
type Around = { before: Token[]; after: Token[] };
type Reader = (tokens: Token[], context: Context, around: Around) => unknown[];

const LONGEST_VALUE = 20;
/** What a check says of its text is no part of that text. */
const PREDICATE =
  /^(is|are|was|were|should|must|will|be|been|not|no longer|says|reads|states)\b|\b(is|are|was|were|should|must|will|be|been|does|not|no|longer|still|that|which|shown|displayed|visible|present|appears?|hidden)$/;
/** A line that holds one of these is about its text, and not the text itself. */
const COMMENT =
  /\b(if|which|whatever|ought|unless|instead|without|verify|check|ensure|should|correctly|properly|works?|shows?|matche?s?)\b/;

/** What makes words a statement. Without one, "Password reset" and "Order" only say what a message is about. */
const STATING =
  /(ed|ful|fully)\b|\b(you|your|welcome|congratulations|not?|invalid|incorrect|wrong|empty|sent|found|missing|is|are)\b/;
const SHOWING = /\b(is|are|be|shown?|shows|display\w*|visible|appears?|sees?|contains?|lists?|present|has|have)\b/;
const STATEMENT =
  /\b((is|are|be) (not )?(shown|displayed|visible|listed|available|present)|shows?|displays?|contains?)\b/;
/** What has one of a few values, so that one word after it is that value: "the status is pending". */
const GRADED = /\b(status|state|role|priority|severity|category)\b/;
const ACTOR = /^(the )?(i|we|you|he|she|they|it|user)\b/;
const PAGE = /^(page|screen|view|homepage)$/;

function mayBeText(tokens: Token[], { loose, restates }: Context): boolean {
  // A statement is read by its parts, and the plain reading has tried it as the page's own words.
  if (restates && STATEMENT.test(wording(tokens))) return false;
  const isJoin = ({ word }: Token): boolean => /^(and|or|but|then|,)$/.test(word);
  const join = tokens.findIndex(isJoin);
  // "John in Name and …" has had its field already.
  const joinsClauses = join >= 0 && (!loose?.joinsValues || /\b(in|into)\b/.test(wording(tokens.slice(0, join))));
  const isWord = ({ word }: Token): boolean => word !== "" && !/^[.;:]$/.test(word);
  // "<name>" and "[your name]" hold a place for a value.
  if (/^[(<[]/.test(tokens[0]?.word ?? "")) return false;
  const last = tokens.at(-1) as Token;
  return tokens.length <= LONGEST_VALUE && tokens.every(isWord) && !joinsClauses && !isJoin(last);
}

function known(tokens: Token[], context: Context): Value | undefined {
  const text = knownText(tokens, context);
  return text === undefined ? undefined : parseValue(text);
}

function toEnter(all: Token[], context: Context): Value[] {
  const [named] = after("the (text|value|word|words|phrase) [:]", all).filter(({ length }) => length > 0);
  const tokens = named ?? all;
  const holdsItsField = /\b(in|into) the\b|\b(field|textbox|input)\b/.test(wording(tokens));
  const endsOpen = PREPOSITIONS.has(tokens.at(-1)?.text ?? "");
  const isChoice = tokens.length === 3 && tokens[1]?.word === "or";
  // "Sesame-1 (twice)": the brackets may tell the tester something, and be no part of the value.
  const endsInRemark = /\s\(\p{Ll}[^()]*\)$/u.test(written(tokens));
  if (holdsItsField || endsOpen || isChoice || endsInRemark) return [];
  if (!mayBeText(tokens, context) || tellsOfValue(tokens)) return [];
  return [bare(tokens, isMarkedLiteral(tokens) ? "stated" : "whole")];
}

const introduces = (before: Token[]): boolean =>
  fits("<say>|saying|reading|stating|containing|:|message|text", before.slice(-1));

/** Text that a check looks for. It is introduced by a word such as "message" or "says". */
function toSee(tokens: Token[], context: Context, around: Around, isIntroduced = introduces(around.before)): Value[] {
  const seen = known(tokens, context);
  if (seen) return [seen];
  const isPredicate = PREDICATE.test(tokens.map(({ text }) => text).join(" "));
  if (!mayBeText(tokens, context) || isPredicate || tellsOfText(tokens)) return [];
  const hasVerb = SHOWING.test(wording([...around.before, ...around.after]));
  const words = wording(tokens);
  const isOfTester = COMMENT.test(words) || (ACTOR.test(words) && !/^(you|user) (?!is|can|gets?)\w/.test(words));
  // "Verify successful login" quotes nothing, but "Your cart is empty" may.
  const isLowerCase = !/^[\p{Lu}\d]/u.test(written(tokens));
  if (!isIntroduced && (isOfTester || (isLowerCase && (!hasVerb || SHOWING.test(words))))) return [];
  const [isSentence, last] = [tokens.length >= 3, tokens.at(-1)?.word ?? ""];
  // A tester's own words may have a capital too: "Verify Error Message is shown", "Verify User gets in".
  const isAbout =
    fits("<message>|page|screen|list|details", tokens.slice(-1)) ||
    PAGE_PART.test(last) ||
    tokens.length > 5 ||
    (!isSentence && tellsOfValue(tokens)) ||
    !hasVerb;
  if (isMarkedLiteral(tokens) && (isIntroduced || !isAbout)) return [bare(tokens, "stated")];
  // A heading "Products" does not show that products are listed.
  if (!isIntroduced && !isSentence && /[^s]s$/.test(last) && around.after[0]?.word !== "is") return [];
  return [bare(tokens, isIntroduced || isSentence ? "opening" : "whole")];
}

/** "The message Order placed", "the Order placed message". */
function calledTexts(tokens: Token[], context: Context, around: Around): Thing[] {
  const leading = after("(<message>) [<saying>]", tokens).filter(({ length }) => length > 0);
  const cut = tokens.findIndex((_, at) => at > 0 && fits("<message>", tokens.slice(at)));
  const parts = [...leading.slice(0, 1), ...(cut > 0 ? [tokens.slice(0, cut)] : [])];
  return parts.flatMap((part) => {
    // "An error message" has no text of its own.
    if (fits("<message>|success|validation|failure|alert", part)) return [];
    const noun = tokens.filter((token) => !part.includes(token));
    // "A message with the user name" and "an error about the password" tell of their text.
    const isTold = /\b(with|containing)( the)?$/.test(wording(noun)) || fits("about|regarding", part.slice(0, 1));
    if (part === leading[0] && isTold && !isMarkedLiteral(part) && !known(part, context)) return [];
    const isOwnWords = part === leading[0] || (isCapitalised(part[0]) && part.length > 1);
    // At the start of a line a capital says nothing, but "Order placed successfully" is too long to be a description.
    const isSentence = part.length >= 3 && /^\p{Lu}/u.test(written(part)) && !tellsOfValue(part);
    if (
      !isOwnWords &&
      isSentence &&
      !known(part, context) &&
      mayBeText(part, context) &&
      !PREDICATE.test(wording(part))
    )
      return [{ text: bare(part, /^(the|an?)$/.test(part[0]?.word ?? "") ? "opening" : "stated"), ...toneOf(noun) }];
    const texts = isOwnWords || known(part, context) ? toSee(part, context, around, true) : [];
    const mayBeSaid = mayBeText(part, context) && !PREDICATE.test(wording(part)) && !fits("the|a|an", part.slice(0, 1));
    const guesses = mayBeSaid && part !== leading[0] && STATING.test(wording(part)) ? [bare(part, "opening")] : [];
    return (texts.length > 0 ? texts : guesses).map((text) => ({ text, ...toneOf(noun) }));
  });
}

/** "The task Buy milk", "the Buy milk task": the app's own noun beside what the test has entered. */
function knownWithNoun(tokens: Token[], context: Context): Thing[] {
  const text =
    (isOwnNoun(tokens[0]?.text ?? "") && known(tokens.slice(1), context)) ||
    (isOwnNoun(tokens.at(-1)?.text ?? "", true) && known(tokens.slice(0, -1), context));
  return text ? [{ text }] : [];
}

/** "The Rent invoice" may be the row for Rent. Any page lacks a row that is only guessed at. */
function recordWithNoun(tokens: Token[], context: Context, around: Around): Thing[] {
  const [name, noun] = [tokens.slice(0, -1), tokens.at(-1) as Token];
  const isAffirmed =
    fits("[is|should be] [still|now] (<shown>|appears)", around.after) && !/\bno/.test(wording(around.before));
  const isRecord =
    isCapitalised(name[0]) &&
    isOwnNoun(noun.text, true) &&
    !PAGE_PART.test(noun.word) &&
    !target([noun], context)?.kind;
  return isAffirmed && isRecord ? [{ element: { name: toValue(name), kind: "row" } }] : [];
}

function looseThings(all: Token[], context: Context, around: Around): Thing[] {
  const [tokens = all] = after("the|a|an", isCapitalised(all[0]) ? [] : all);
  const [seen, last] = [known(tokens, context), tokens.at(-1)?.word ?? ""];
  if (tokens.length === 0 || seen) return seen ? [{ text: seen }] : [];
  if (ACTOR.test(wording(tokens)) && tokens.length === 1) return [];
  const called = calledTexts(tokens, context, around);
  if (called.length > 0) return called;
  const elements = looseTargets(fits("the", all.slice(0, 1)) ? all : tokens, context);
  // "The new issue" is not the page that is headed "New Issue".
  const isNarrowed = tokens.some(({ text }) => QUALIFIERS.has(text));
  const plain = elements.flatMap((element): Thing[] => {
    if (element.kind) return [{ element }];
    if (element.quoted || element.near || isNarrowed) return [];
    if (PAGE_PART.test(wordsOf(showValue(element.name ?? [])).at(-1) ?? ""))
      return [{ element: { ...element, kind: "text" } }];
    const isTitle = !element.within && !PAGE.test(last) && !/[^s]s$/.test(last) && !introduces(around.before);
    return isTitle ? [{ element: { ...element, kind: "heading" } }] : [];
  });
  const hasNoun = elements.some(({ kind, within, near }) => kind && !within && !near) || PAGE.test(last);
  const mayBeOwnWords = !hasNoun && (tokens === all || isCapitalised(tokens[0]));
  const texts = mayBeOwnWords ? toSee(tokens, context, around).map((text) => ({ text })) : [];
  const records = tokens === all ? [] : recordWithNoun(tokens, context, around);
  // The noun may be no part of the page's text, so its absence is no failure.
  const said = records.length > 0 && texts.length > 0 ? [{ text: bare(tokens, "opening") }] : texts;
  return [...knownWithNoun(tokens, context), ...plain, ...records, ...said];
}

function things(tokens: Token[], context: Context, around: Around): List<Thing>[] {
  if (thing(tokens, context) && tokens.some(({ quote }) => quote)) return [];
  const one = (part: Token[]): Thing | undefined => thing(part, context) ?? looseThings(part, context, around).at(-1);
  const list = listOf(tokens, one);
  // In "A and B in the cart" the place may be meant for both.
  const isList = list && list.items.length > 1 && !tokens.some(({ word }) => /^(in|on|under|for)$/.test(word));
  const single = looseThings(tokens, context, around).map((item) => ({ items: [item], isEither: false }));
  // "A is gone and B remains" is two clauses, and no list of texts.
  if (tokens.some(({ text }) => /^(is|are|shows|remains)$/.test(text))) return single;
  // Only a text can be absent.
  const texts = listOf(tokens, (part) => looseThings(part, context, around).findLast((item) => "text" in item));
  return [...single, ...(isList ? [list, ...(texts ? [texts] : [])] : [])];
}

function places(tokens: Token[], context: Context): Target[] {
  return after("in|inside|within|on|from", tokens)
    .filter((rest) => !fits("<page>", rest))
    .flatMap((rest) => looseTargets(rest, context))
    .filter((place) => !place.near && (isScope(place) || (!place.kind && !PAGE.test(tokens.at(-1)?.word ?? ""))));
}

function isGrade(tokens: Token[]): boolean {
  const word = wording(tokens);
  const isRemark =
    PREDICATE.test(word) ||
    /^(updated|changed|unchanged|set|reset|kept|retained|preserved|highlighted|empty)$/.test(word);
  return /^(active|new|available)$/.test(word) || (/^\p{L}+$/u.test(word) && !isRemark && !tellsOfValue(tokens));
}

/** The list itself says whether it has such an option. */
function toChoose(tokens: Token[], context: Context): Value[] {
  const isOpen = /^(the|an?|any|some|one)$/.test(tokens[0]?.text ?? "");
  return mayBeText(tokens, context) && !isOpen ? [toValue(tokens)] : [];
}

/** With no word between them, a value is told from more of the name by a capital, a figure, or a well-known field. */
function followsName(tokens: Token[], before: Token[]): boolean {
  if (before.some(({ word }) => /^(in|into)$/.test(word)) || fits("the|a|an", before.slice(-1))) return false;
  const isOneWord = tokens.length === 1 && !/(ly|ed|ing|here|there)$/.test(tokens[0]?.word ?? "");
  return isMarkedLiteral(tokens) || (isOneWord && isPlaceholder(before.at(-1)?.word ?? ""));
}

const LOOSE_READERS: Record<string, Reader> = {
  target: (tokens, context) => looseTargets(tokens, context),
  targets: (tokens, context) => looseTargets(tokens, context).map((one) => ({ items: [one], isEither: false })),
  region: (tokens, context) => looseTargets(tokens, context).filter(isScope),
  place: places,
  things,
  value: toEnter,
  ownValue: toEnter,
  guessedObjects: (tokens, context) => [objects(tokens, context)].filter(Boolean),
  options: (tokens, context) => toChoose(tokens, context).map((option) => [{ option, quoted: false }]),
  text(tokens, context, around) {
    const seen = known(tokens, context);
    if (seen || introduces(around.before)) return toSee(tokens, context, around);
    if (fits("for|as|with|to|<select>", around.before.slice(-1))) return toEnter(tokens, context);
    return followsName(tokens, around.before) ? toEnter(tokens, context) : [];
  },
  expected(tokens, context, around) {
    if (fits("<select> [the]", around.before)) return /\bfrom\b/.test(wording(tokens)) ? [] : toChoose(tokens, context);
    if (known(tokens, context) || introduces(around.before)) return toSee(tokens, context, around);
    if (tokens.length === 1 && GRADED.test(wording(around.before)) && isGrade(tokens)) return [bare(tokens, "stated")];
    // "The order is pending" may give a value. "The cart is cleared after the order" does not.
    const isDeed = /^\p{Ll}+ed\b/u.test(written(tokens)) && (tokens.length > 1 || ACTOR.test(wording(around.before)));
    const isRemark = !isMarkedLiteral(tokens) && (tokens.length > 3 || PREDICATE.test(wording(tokens)));
    return isDeed || isRemark ? [] : toEnter(tokens, context);
  },
};

/** All that a span may be in a slot. `sure` is what it is beyond doubt, if anything. */
export function readLoosely(reader: string, span: Token[], sure: unknown, clause: Token[], context: Context): unknown {
  const mayBeMore = sure === undefined || /^(target|place|things)$/.test(reader);
  const start = clause.indexOf(span[0] as Token);
  const around = { before: clause.slice(0, start), after: clause.slice(start + span.length) };
  const others = (mayBeMore && LOOSE_READERS[reader]?.(span, context, around)) || [];
  return others.length > 0 ? new Choices([...(sure === undefined ? [] : [sure]), ...others]) : sure;
}
