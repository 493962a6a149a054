// A message that has stops or quotes of its own is given without quotes round it: 'Message Task "A" was added. is shown'.
import { after, before } from "./pattern";
import { isCapitalised, quoteToken, type Token, written } from "./tokens";

const IS_SHOWN = "(is|was|(should|must|will) be) <shown>|[should|must|will] appear*";

function startOf(lead: Token[]): number | undefined {
  const afterNoun = lead.findLastIndex(
    (token, at) =>
      isCapitalised(token) && before("(message|error|warning|notification|text) [:]", lead.slice(0, at))[0],
  );
  const hasStop = /[.!]$/.test(lead.at(-1)?.word ?? "");
  const words = lead.slice(afterNoun);
  const isPlain = !words.some(({ text }) => /^(shown|displayed|visible|appears|and|,)$/.test(text));
  const holdsQuote = words.slice(2, -1).some(({ quote }) => quote) && /ed$|ly$/.test(words.at(-1)?.word ?? "");
  if (afterNoun > 0 && isPlain && (hasStop || holdsQuote)) return afterNoun;
  const start = lead.length - (after("[<verify>]", lead)[0]?.length ?? 0);
  const isWhole = lead
    .slice(start, -1)
    .every(({ word, text }) => /^\p{L}/u.test(word) && !/^(shown|displayed)$/.test(text));
  return lead.at(-1)?.word === "." && isWhole && /^\p{Lu}/u.test(lead[start]?.text ?? "") ? start : undefined;
}

export function withMessageQuoted(tokens: Token[]): Token[] {
  for (const [end, { text }] of tokens.entries()) {
    const isVerb = /^\p{Ll}/u.test(text) && after(IS_SHOWN, tokens.slice(end)).length > 0;
    const start = isVerb ? startOf(tokens.slice(0, end)) : undefined;
    if (start === undefined) continue;
    const words = tokens.slice(start, end).map((one) => (one.quote ? { ...one, text: `"${one.text}"` } : one));
    return tokens.toSpliced(start, end - start, quoteToken(written(words).replace(/\.$/, "")));
  }
  return tokens;
}
