import { singularOf } from "../../../model/portable/singular-of";
import type { Term, Way } from "../../../model/steps/facts";
import { parseValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import { knownText } from "../context";
import { after, before, fits } from "../pattern";
import { day } from "../slots/days";
import { isOwnNoun } from "../slots/descriptions";
import { enteredValue } from "../slots/references";
import { amount, stated } from "../slots/values";
import { isCapitalised, say, type Token, toValue, wording, written } from "../tokens";
import { isParticiple } from "../verbs";
import { NUMBERS, ORDINALS } from "../words";
import {
  isAttribute,
  isGeneric,
  isGrammar,
  isPlainWord,
  isPlural,
  isRecordNoun,
  isSaidOfName,
  isScreenNoun,
  RECENT,
} from "./vocabulary";

const LONGEST_NAME = 10;
const MONTH = /^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?$/;

export const termOf = (text: Value, is: Term["is"]): Term => ({ ways: [{ text }], is });
export const withoutArticle = (tokens: Token[]): Token[] =>
  (isCapitalised(tokens[0]) ? undefined : after("the|a|an|its|their|his|her|my|your", tokens)[0]) ?? tokens;

/** A figure, an address or a code: what no tester's own words look like. */
const isCode = ({ text }: Token): boolean => /[\d@_#]|\p{L}[./:]\p{L}{2}|^\p{Ll}+\p{Lu}/u.test(text);
export const looksLiteral = (token?: Token): boolean =>
  token !== undefined && (Boolean(token.quote) || isCapitalised(token) || isCode(token) || token.text.includes("{{"));

/** "The task" is no name, though the test may have typed that word. */
function known(tokens: Token[], context: Context): Value | undefined {
  const text = knownText(tokens, context);
  return text === undefined ||
    (!/\p{Lu}/u.test(text) && tokens.every(isGeneric) && tokens.some(({ word }) => isRecordNoun(word)))
    ? undefined
    : parseValue(text);
}

function startsName(tokens: Token[]): boolean {
  const [first, second] = tokens as [Token, Token?];
  if (looksLiteral(first)) return !/^(i|\d+(st|nd|rd|th))$/.test(first.word) || MONTH.test(second?.word ?? "");
  if (!first.startsLine || !/^\p{Lu}/u.test(first.text)) return false;
  // "The Hobbit" and "Buy milk" are names, and "The task" and "Deleted task" are not.
  if (isGrammar(first) || [...NUMBERS, ...ORDINALS].includes(first.word)) return false;
  const last = tokens.at(-1) as Token;
  return tokens.slice(1).some(looksLiteral) || !(tokens.every(isGeneric) || (isGeneric(first) && isGeneric(last)));
}

const isMoney = ({ text }: Token): boolean => /\p{Sc}|^[-+]?\d+[.,]\d\d$/u.test(text);

/** "Created" and "Due" make a label with "on" or "by". */
export const isDeedLabel = (token?: Token): boolean => isParticiple(token?.word) || token?.word === "due";
const guessed = (term: Term): Term => ({ ...term, isGuess: true });

function goesOn(token: Token, index: number, tokens: Token[]): boolean {
  if (token.quote || isMoney(token)) return false;
  if (looksLiteral(token) || token.word === "&") return true;
  const [previous, rest] = [tokens[index - 1], tokens.slice(index)];
  if (token.text === ",") return /^\d\d?$/.test(previous?.word ?? "") && MONTH.test(tokens[index - 2]?.word ?? "");
  // "The Lord of the Rings".
  if (after("of [the|a]|the|a", rest).some(([next]) => isCapitalised(next))) return true;
  const isLast = index === tokens.length - 1;
  if (isLast && NUMBERS.includes(token.word)) return true;
  if (fits("log|sign|check", [previous as Token]) && fits("in|out|up|on|off", [token])) return true;
  // The column "Created on".
  if (isLast && index === 1 && fits("on|by|to|at", [token])) return isDeedLabel(previous);
  return (
    isPlainWord(token) &&
    !(isLast && (isScreenNoun(token.word) || isSaidOfName(token) || /^(back|empty|out)$/.test(token.word)))
  );
}

/** A text as it stands: a quote, a figure, what the test has entered, or words that start with a capital. */
export function literal(tokens: Token[], context: Context): Term | undefined {
  const quoted = stated(tokens, context);
  if (quoted) return quoted.length > 0 ? termOf(quoted, tokens[0]?.quote ? "quoted" : "stated") : undefined;
  // "The new title" is the one that the test has typed.
  const [field = []] = after("[the|my|its] (new|updated|edited|changed|same)", tokens);
  const typed = field.length > 0 ? enteredValue([...say("the same"), ...field], context) : undefined;
  if (fits("[the] asterisks", tokens)) return { ...termOf(["*"], "quoted"), isPart: true };
  // A page may write a day as "just now", so to miss it is no failure.
  const date = fits("date", tokens.slice(-1)) ? day(tokens) : undefined;
  if (date) return termOf(date, "described");
  const sure = typed ?? known(tokens, context) ?? amount(tokens);
  if (sure) return termOf(sure, "stated");
  if (tokens.length === 0 || tokens.length > LONGEST_NAME || tokens[0]?.quote || !startsName(tokens)) return;
  const isName = tokens.every((token, index) => index === 0 || goesOn(token, index, tokens));
  // "3 results" may be the page's words, or a count of what it lists.
  const isCount = /^\d+ \p{Ll}/u.test(written(tokens));
  return isName && !/[<>[\]]/.test(written(tokens))
    ? guessed(termOf(toValue(tokens), isCount ? "described" : "stated"))
    : undefined;
}

/** Any words at all as one name: "Death on the Nile", "Pride and Prejudice". */
export function longName(tokens: Token[]): Term | undefined {
  const isWord = (token: Token): boolean =>
    !token.quote &&
    !/^[()]$/.test(token.text) &&
    !isMoney(token) &&
    (looksLiteral(token) ||
      isPlainWord(token) ||
      /^(days|weeks|months|years|words|long|short)$/.test(token.word) ||
      /^(and|the|an?|of|on|in|to|for|at|with|from|by|my|your|our|one|two|three|four|five|,|-|&|»|›|>|\/)$/.test(
        token.word,
      ));
  const isName =
    !tokens[0]?.quote &&
    tokens.length > 2 &&
    tokens.length <= LONGEST_NAME &&
    startsName(tokens) &&
    tokens.slice(1).every(isWord);
  const last = tokens.at(-1) as Token;
  return isName && !isScreenNoun(last.text) && !isSaidOfName(last) && (looksLiteral(last) || !isGrammar(last))
    ? guessed(termOf(toValue(tokens), "stated"))
    : undefined;
}

/** Among other names, "Fix contact form" is one too, though it ends as a part of the page would. */
export function nameAmongOthers(tokens: Token[]): Term | undefined {
  const isName =
    tokens.length > 2 && tokens.length <= LONGEST_NAME && /^\p{Lu}/u.test(written(tokens)) && tokens.every(isPlainWord);
  return isName ? guessed(termOf(toValue(tokens), "described")) : undefined;
}

/** All the words that a line says something reads, with any quotes among them. */
export function verbatim(tokens: Token[]): Term | undefined {
  const [first, second] = tokens;
  if (!first || !(looksLiteral(first) || /^[»›>/|]$/.test(second?.text ?? "")) || tokens.length > 20) return;
  if (!second) return termOf(toValue(tokens), first.quote ? "quoted" : "stated");
  if (first.quote || tokens.some(({ text }) => /^(and|but|or|not|while|when|if|instead|should|\()$/.test(text))) return;
  // "A: 1, B: 2" is a list of values.
  if (tokens.some(({ text }, at) => text === "," && tokens.slice(at).some(({ word }) => word === ":"))) return;
  const marked = tokens.map((token) => (token.quote ? { ...token, text: `"${token.text}"` } : token));
  const isPlain = tokens.length <= 6 && !tokens.some(({ word }) => /^(in|on|at|with|under|from)$/.test(word));
  return guessed(termOf(toValue(marked), isPlain ? "stated" : "described"));
}

function nounIn(tokens: Token[]): Pick<Way, "noun" | "isPlain"> | undefined {
  const last = tokens.at(-1)?.word ?? "";
  const isNoun = (token: Token): boolean =>
    !isCapitalised(token) && isOwnNoun(singularOf(token.word)) && isPlainWord(token);
  if (
    tokens.length === 0 ||
    tokens.length > 2 ||
    !tokens.every(isNoun) ||
    (isScreenNoun(last) && !isRecordNoun(last) && !/^(file|folder)$/.test(last))
  )
    return;
  const isPlain = tokens.length === 1 && (isRecordNoun(last) || /^(name|title|comment)$/.test(last));
  return { noun: wording(tokens), ...(isPlain && { isPlain }) };
}

/** In "the overdue task Rent" the name says which, and the adjective only recalls what that is. */
function withoutAdjective(tokens: Token[]): Token[] | undefined {
  const [adjective, noun, name] =
    tokens[0]?.startsLine || fits("the", tokens.slice(0, 1)) ? withoutArticle(tokens) : [];
  const isState =
    isParticiple(adjective?.word) ||
    /^(open|overdue|(in)?active|existing|other|old|draft|(new|old|lat)est)$/.test(adjective?.word ?? "");
  const isRecalled =
    isState &&
    !isCapitalised(adjective) &&
    (isRecordNoun(noun?.text) || noun?.text === "comment") &&
    looksLiteral(name);
  return isRecalled ? tokens.slice(tokens.indexOf(noun as Token)) : undefined;
}

/** A name, with the app's own noun on either side: "the task Buy milk", "the Rent invoice", "a bill called Rope". */
export function nameWithNoun(all: Token[], context: Context): Term | undefined {
  const whole = literal(all, context);
  const bare = withoutAdjective(all) ?? withoutArticle(all);
  const [tokens = bare] = isCapitalised(bare[0]) ? [] : after(RECENT, bare);
  const own = whole ?? literal(tokens, context);
  const terms = own ? [own] : [];
  for (const cut of [1, 2]) {
    const [noun, [name = []]] = [
      nounIn(tokens.slice(0, cut)),
      after("[called|named|titled|entitled|with the (name|title)|,|:]", tokens.slice(cut)),
    ];
    const isCalled = /^(called|named|titled|entitled|with)$/.test(tokens[cut]?.word ?? "");
    const leading =
      noun &&
      (literal(name, context) ??
        (isCalled ? (longName(name) ?? lowerCaseName(name)) : noun.isPlain && cut === 1 ? longName(name) : undefined));
    if (leading && (noun.isPlain || isCalled || !amount(name)))
      terms.push({
        ...leading,
        ways: leading.ways.map((way) => ({ ...way, ...noun, ...(isCalled && { isPlain: true }) })),
      });
  }
  // "Menu Tools" and "Order 50002" may be a noun and a name.
  const [first, ...rest] = tokens;
  const isNoun = first?.startsLine && [isAttribute, isRecordNoun, isScreenNoun].some((test) => test(first.word));
  const afterNoun = isNoun && own && looksLiteral(rest[0]) ? literal(rest, context) : undefined;
  if (afterNoun && terms.length === 1)
    terms.push({ ...afterNoun, ways: [{ text: toValue(rest), noun: first?.word, isPlain: true }] });
  const noun = tokens.length > 1 ? nounIn(tokens.slice(-1)) : undefined;
  const trailing =
    noun && (tokens !== all || tokens[0]?.quote || noun.isPlain) ? literal(tokens.slice(0, -1), context) : undefined;
  if (trailing) terms.push({ ...trailing, ways: trailing.ways.map((way) => ({ ...way, ...noun })) });
  return terms[0] && { ...terms[0], ways: terms.flatMap(({ ways }) => ways) };
}

/** Words in lower case, which count only if the page has them. */
export function lowerCaseName(tokens: Token[]): Term | undefined {
  const [rest = tokens] = after("in|on|out of|to", tokens);
  // "The details" and "bookmarks" say what sort of thing is there, and not what it says.
  const isSort =
    isScreenNoun(rest.at(-1)?.word) ||
    isAttribute(rest.at(-1)?.word) ||
    (isRecordNoun(rest.at(-1)?.word) && isPlural(rest.at(-1)?.word));
  const isWords =
    !isSort &&
    !(rest.length > 1 && isSaidOfName(rest.at(-1))) &&
    !fits("me|myself|us|him|them|nobody|someone|anyone", rest) &&
    rest.length > 0 &&
    rest.length <= 3 &&
    rest.every((token) => isPlainWord(token) || token.word === "do");
  return isWords ? termOf(toValue(tokens), "described") : undefined;
}

/** What a value goes by: "status", 'the "Due" column', "Who paid?". */
export function label(all: Token[]): Pick<Way, "label" | "isPlain">[] | undefined {
  const named = withoutArticle(all);
  const [tokens = named] = before("column|value|cell|field|box|input|dropdown|label|line|figure", named).filter(
    ({ length }) => length > 0,
  );
  if (tokens.length === 1 && tokens[0]?.quote)
    return tokens[0].text.includes("{{") ? undefined : [{ label: tokens[0].text }];
  const isWord = (token: Token, index: number): boolean =>
    isPlainWord(token) ||
    (isCapitalised(token) && /^[\p{L}?-]+$/u.test(token.text) && !/^(not?|never)$/.test(token.word)) ||
    (token.startsLine === true && fits("in|on", [token]) && tokens.length === 2) ||
    (index > 0 && /^(of|by|to|at|on|much\??)$/.test(token.word));
  const last = tokens.at(-1)?.word ?? "";
  const isPlace =
    isScreenNoun(last) &&
    !isAttribute(last) &&
    !/^(counter|indicator|content|state|result|page)$/.test(last) &&
    !fits("column|group*", tokens);
  if (tokens.length === 0 || tokens.length > 4 || !tokens.every(isWord) || isPlace || last === "of") return;
  if (/^(of|by|to|at|on)$/.test(last) && !isDeedLabel(tokens.at(-2))) return;
  const wayOf = (words: Token[]): Pick<Way, "label" | "isPlain"> => {
    const [first, second, third] = words.map(({ word }) => word.replace(/'s$/, ""));
    const isPlain =
      !third &&
      (second
        ? isAttribute(second) && (isRecordNoun(first) || isAttribute(first))
        : isAttribute(first) || isRecordNoun(first));
    return { label: written(words), ...(isPlain && { isPlain }) };
  };
  // "The new title" is the title.
  const [rest = []] = after(`${RECENT}|current|default`, tokens);
  return [wayOf(tokens), ...(rest.length > 0 && !fits("by|at|on|date", rest) ? [wayOf(rest)] : [])];
}

export function labelled(value: Term, labels: Pick<Way, "label" | "isPlain">[]): Term {
  // "The status is pending" gives a value as surely as a capital would.
  const isGrade =
    /\b(status|state|role|priority|severity|category)\b|^(assigned to|\w+ by)$/i.test(labels[0]?.label ?? "") &&
    value.is === "described";
  return {
    ...value,
    ...(isGrade && { is: "stated" }),
    ways: labels.flatMap((one) => value.ways.map(({ text }) => ({ text, ...one }))),
  };
}
