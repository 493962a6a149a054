import { parseValue, type Value } from "../../model/value";
import { NESTED_QUOTES } from "../spec/text";
import { jsonAt } from "./json-spans";

export type Token = {
  /** As written, without quote marks. */
  text: string;
  /** Lower case, for matching; empty for a quote, which never matches a word of a form. */
  word: string;
  /** The mark that opened a quote. Raw JSON is one quote, with its brackets, whose mark is `{`. */
  quote?: string;
  /** A capital here says nothing. */
  startsLine?: boolean;
  /** On the first word of a contraction: both words as they were written. */
  contraction?: string;
};

const QUOTES = [
  ...NESTED_QUOTES,
  String.raw`"((?:\\"|[^"])*)"`,
  '[“„]([^“”]*)[”“"]',
  "«\\s?([^»]*?)\\s?»",
  "`([^`]*)`",
  String.raw`\*\*(.+?)\*\*`,
  // An apostrophe inside or after a word closes nothing.
  String.raw`(?<![\p{L}\p{N}])['‘‚](.*?)['’‘](?![\p{L}\p{N}])`,
];
const CHUNK = String.raw`((?:\{\{[^{}]*\}\}|\$\{[\w.]+\}|[^\s"“„«${"`"}])+|\S)`;
const TOKEN = new RegExp([...QUOTES, CHUNK].join("|"), "gsu");

const CONTRACTIONS: Record<string, string> = {
  "can't": "can not",
  cannot: "can not",
  "won't": "will not",
  "i'm": "i am",
  "it's": "it is",
  "there's": "there is",
  "you're": "you are",
  "we're": "we are",
};

function words(chunk: string): Token[] {
  const [, body = "", marks = ""] = /^(.*?)([.,;:]*)$/su.exec(chunk) ?? [];
  const lower = body.toLowerCase().replaceAll("’", "'");
  const spelledOut = Object.hasOwn(CONTRACTIONS, lower)
    ? CONTRACTIONS[lower]
    : /^[a-z]+n't$|^(i|we|you|they)'(ll|ve)$/.test(lower)
      ? lower.replace("n't", " not").replace("'ll", " will").replace("'ve", " have")
      : undefined;
  const text = body.replace(/\$\{([\w.]+)\}/g, "{{$1}}");
  // Three dots belong to a name such as "Browse...".
  if (marks === "..." && body) return [{ text: chunk, word: chunk.toLowerCase() }];
  // The stop of "e.g." ends no sentence.
  const ending = /^\(?(e\.g|eg|ex)$/.test(lower) ? marks.replace(".", "") : marks;
  const main =
    spelledOut?.split(" ").map((word, at) => ({ text: word, word, ...(at === 0 && { contraction: body }) })) ??
    (body ? [{ text, word: lower }] : []);
  return [...main, ...[...new Set(ending)].map((mark) => ({ text: mark, word: mark }))];
}

function tokensOf([all, ...groups]: RegExpExecArray): Token[] {
  const index = groups.findIndex((group) => group !== undefined);
  const text = groups[index] ?? "";
  if (index === QUOTES.length) return words(text);
  // **"Save"** is one quote.
  const [inner, ...more] = all.startsWith("**") ? tokenise(text) : [];
  return inner?.quote && more.length === 0
    ? [inner]
    : [{ text: all.startsWith('"') ? text.replaceAll('\\"', '"') : text, word: "", quote: all.charAt(0) }];
}

/** A stop after one of these ends no sentence, where what follows shows that it goes on. */
const ABBREVIATED =
  /^(?:(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\. +\d|(?:Mrs?|Ms|Dr|Prof|St)\. +\p{Lu}|(?:[ap]\.m|Inc|Ltd|Co|Corp|Jr)\. +\p{Ll})/u;

export function tokenise(line: string): Token[] {
  // Each mark gives way to one other, so positions stay as they are.
  const evened = line.replaceAll("”", '"').replace(/“([^"]*)"/g, "“$1”");
  const tokens: Token[] = [];
  for (let at = 0; ; ) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(evened);
    if (!match) return tokens;
    const json = jsonAt(line, match.index);
    if (json) tokens.push({ text: json, word: "", quote: "{" });
    else if (ABBREVIATED.test(evened.slice(match.index))) tokens.push({ text: match[0], word: match[0].toLowerCase() });
    else tokens.push(...tokensOf(match));
    at = match.index + (json ?? match[0]).length;
  }
}

export function isCapitalised(token?: Token): boolean {
  return token !== undefined && !token.startsLine && /^\p{Lu}/u.test(token.text);
}

/** The words of some tokens, with `"` for each quote. */
export function wording(tokens: Token[]): string {
  return tokens.map(({ word }) => word || '"').join(" ");
}

/** The same for two runs of tokens only if nothing tells them apart. */
export function keyOfTokens(tokens: Token[]): string {
  return JSON.stringify(tokens);
}

/** A mark follows its word closely. Inside a quote all stays as it is, as in the French "Total : 12". */
export function written(tokens: Token[]): string {
  return tokens.map(({ text, word }, index) => (index === 0 || /^[.,;:]$/.test(word) ? text : ` ${text}`)).join("");
}

export function toValue(tokens: Token[]): Value {
  return parseValue(written(tokens));
}

export const isLiteral = (token?: Token): boolean => Boolean(token?.quote ?? token?.text.includes("{{"));

/** Tokens for the grammar's own words. */
export function say(words: string): Token[] {
  return words.split(" ").map((word) => ({ text: word, word }));
}

export const quoteToken = (text: string): Token => ({ text, word: "", quote: '"' });

/** The runs of tokens between those words. A run is empty where two of them meet. */
export function runsBetween(separator: RegExp, tokens: Token[]): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (separator.test(token.word)) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs;
}

export function sentencesOf(tokens: Token[]): Token[][] {
  return runsBetween(/^[.;]$/, tokens).flatMap(([first, ...rest]) =>
    first ? [[{ ...first, startsLine: true }, ...rest]] : [],
  );
}

/** "Ann's" and "the users'" without their ending. */
export function withoutPossessive(token?: Token): Token | undefined {
  const text = token && !token.quote && /^(.+?)(?:['’]s|(?<=s)['’])$/u.exec(token.text)?.[1];
  return token && text ? { ...token, text, word: text.toLowerCase() } : undefined;
}
