// Finds the values in a clause: quotes, variables, addresses, figures and names.

import { isCapitalised, type Token } from "../../language/rules/tokens";
import { NUMBERS } from "../../language/rules/words";
import { KINDS } from "../../model/element-kinds";

export type Found = {
  /** With its variables as placeholders. */
  text: string;
  /** A quote is stated beyond doubt. A name is only a run of capitalised words. */
  form: "quote" | "address" | "amount" | "number" | "name";
  /** Its first token. */
  at: number;
};

const PARTS_OF_A_PAGE = new Set([
  ...Object.values(KINDS).flatMap(({ nouns }) => nouns),
  ..."page homepage screen site website view mode app application window message".split(" "),
]);
const MEASURE = /^(ms|milliseconds?|s|secs?|seconds?|minutes?|px|pixels?|times)$/;

function valueAt(tokens: Token[], at: number): Omit<Found, "at"> | undefined {
  const { text: written, word, quote } = tokens[at] as Token;
  const [before, next] = [tokens[at - 1]?.word ?? "", tokens[at + 1]?.word ?? ""];
  if (quote) return written.trim() ? { text: written, form: "quote" } : undefined;
  const text = written.replace(/^\(+|[)!?]+$|['’]s$/g, "");
  if (/^(https?:\/\/|localhost\b|\/\w|\{\{.*\}\}\/)/.test(text)) return { text, form: "address" };
  if (/\{\{|\S@\S/.test(text)) return { text: /\{\{.*\}\}/.exec(text)?.[0] ?? text, form: "quote" };
  if (MEASURE.test(next) || before === "step" || /^\d+(st|nd|rd|th|s|ms|px)$/.test(word)) return;
  if (/^[-+]?(\p{Sc}\d[\d.,]*|\d[\d.,]*[%\p{Sc}])$/u.test(text)) return { text, form: "amount" };
  if (/^[-+#]?\d+([.,]\d+)*$/.test(text)) return { text: text.replace("#", ""), form: "number" };
  // "One" is mostly a pronoun, and "zero" is checked as an absence.
  if (NUMBERS.indexOf(word) > 1 || (word === "one" && /^(only|exactly|just)$/.test(before)))
    return { text: String(NUMBERS.indexOf(word)), form: "number" };
  if (/\d/.test(text) && /^\p{ASCII}+$/u.test(text)) return { text, form: "name" };
}

/** Capitals mark a name only in English, and not in a line that has them everywhere. */
function namesIn(tokens: Token[]): Found[] {
  const isPart = (token?: Token): boolean =>
    !token?.quote && isCapitalised(token) && /^\p{Lu}\p{Ll}[\p{L}'’-]*[)!?]?$/u.test(token?.text ?? "");
  if (tokens.some(({ text }, index) => index > 0 && /^(Is|Are|The|Should|That)$/.test(text))) return [];
  return tokens.flatMap((token, at) => {
    if (!isPart(token) || isPart(tokens[at - 1])) return [];
    const end = tokens.findIndex((other, index) => index > at && !isPart(other));
    const run = tokens.slice(at, end < 0 ? undefined : end);
    // "The Login page" may show no such word.
    if (
      [run.at(-1), tokens[end]].some((last) => PARTS_OF_A_PAGE.has(last?.word ?? "")) ||
      /^(Enter|Escape|Tab)$/.test(token.text)
    )
      return [];
    return [
      {
        text: run
          .map(({ text }) => text)
          .join(" ")
          .replace(/['’]s$|[)!?]$/, ""),
        form: "name" as const,
        at,
      },
    ];
  });
}

export function valuesIn(tokens: Token[], isEnglish: boolean): Found[] {
  const values = tokens.flatMap((_, at) => [valueAt(tokens, at)].flatMap((value) => (value ? { ...value, at } : [])));
  return [...values, ...(isEnglish ? namesIn(tokens) : [])].sort((a, b) => a.at - b.at);
}
