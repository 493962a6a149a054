// A statement's words, made ready to be read by their parts.
import { after, before, fits } from "../pattern";
import { isCapitalised, say, type Token, wording, written } from "../tokens";
import { looksLiteral } from "./names";
import { isPlainWord, isRecordNoun } from "./vocabulary";

const ASIDE =
  "[,] (any more|anymore|any longer|again|in all|in total|altogether|by itself|by default|as well|too|also|now|to begin with|at first|immediately|straight away|right away|as expected|as before|instead)";
const ONLOOKER = "(to|for) (me|him|her|them|[the|this|a] [normal|regular|current] user)";

/** Brackets that give the reason for what is expected. */
function withoutGloss(tokens: Token[]): Token[] {
  const start = tokens.findIndex(({ word }) => word.startsWith("("));
  const end = tokens.findIndex(({ word }, at) => at >= start && word.endsWith(")"));
  const words = wording(tokens.slice(start, end + 1));
  const isGloss = /^\((because|since|as expected|by design)\b|\bcase[ -](in)?sensitive\)$/.test(words);
  return start > 0 && isGloss && !words.includes('"') ? tokens.toSpliced(start, end + 1 - start) : tokens;
}

/** Words that add nothing to what is checked, such as the reason for it. A "not" stays, where "any more" goes. */
function withoutAsides(whole: Token[]): Token[] {
  const all = withoutGloss(whole);
  const same = all.findIndex(
    ({ text }, at) => text === "not" && all[at + 1]?.text === "changed" && all.length === at + 2,
  );
  if (same > 0 && all[same - 1]?.word === "is") return [...all.slice(0, same), ...say("unchanged")];
  const reason = all.findIndex(({ text }) => text === "because");
  // Another expectation may follow the reason.
  const goesOn = all.slice(reason).some(({ text }) => /^(and|but|so|then|;)$/.test(text));
  const tokens = reason > 1 && !goesOn ? all.slice(0, all[reason - 1]?.word === "," ? reason - 1 : reason) : all;
  // "Visible to me" says no more than "visible", but "assigned to me" does.
  const seen = before(ONLOOKER, tokens).filter((words) => fits("<shown>|available|offered", words.slice(-1)));
  const [start] = isCapitalised(tokens.at(-1)) ? [] : [...before(ASIDE, tokens), ...seen];
  return start?.length ? start : tokens;
}

/** Brackets hold what a thing has, and are no part of the words in them. */
export function withBracketsApart(tokens: Token[]): Token[] {
  return tokens.flatMap((token) => {
    const [, opening, body = "", closing] = (!token.quote && /^(\()?([^()]*)(\))?$/.exec(token.text)) || [];
    if (!opening && !closing) return token;
    const inner = body ? [{ ...token, text: body, word: body.toLowerCase() }] : [];
    return [
      ...(opening ? [{ text: "(", word: "with" }] : []),
      ...inner,
      ...(closing ? [{ text: ")", word: "," }] : []),
    ];
  });
}

/** In "Ann Lee (ann)" the brackets may be part of the name. */
export function withBracketsJoined(tokens: Token[]): Token[] | undefined {
  const at = tokens.findIndex(({ word }) => /^\([^()]+\)$/.test(word));
  const [name, remark] = [tokens[at - 1], tokens[at]];
  if (!name || !remark || name.quote || !/^\p{Lu}/u.test(name.text)) return;
  const joined = tokens.toSpliced(at - 1, 2, {
    ...name,
    text: `${name.text} ${remark.text}`,
    word: `${name.word} ${remark.word}`,
  });
  return withBracketsJoined(joined) ?? joined;
}

/** In "Rent (paid) is not listed" the brackets only say why. */
function withoutReason(tokens: Token[]): Token[] {
  const at = tokens.findIndex(({ text }) => /^\(\p{Ll}+\)$/u.test(text));
  return at > 0 && after("(is|are|should|must|does) (not|no longer)", tokens.slice(at + 1))[0]
    ? tokens.toSpliced(at, 1)
    : tokens;
}

/** "The task now showing" is the task. */
function withoutSight(tokens: Token[]): Token[] {
  const [rest] = after(
    "[now|currently] (showing|on screen|on display)|(now|currently|that is) (shown|open)|that opens",
    tokens.slice(2),
  );
  return rest?.length && fits("the", tokens.slice(0, 1)) && isRecordNoun(tokens[1]?.word)
    ? [...tokens.slice(0, 2), ...rest]
    : tokens;
}

/** "A and then B" is an order. */
function withOrderLast(tokens: Token[]): Token[] {
  const isThen = (token: Token, at: number): boolean =>
    token.text === "then" && fits("and|,", tokens.slice(at - 1, at)) && looksLiteral(tokens[at + 1]);
  return tokens.some(isThen) ? [...tokens.filter((token, at) => !isThen(token, at)), ...say("in that order")] : tokens;
}

export const tidied = (tokens: Token[]): Token[] => withOrderLast(withoutSight(withoutReason(withoutAsides(tokens))));

/** "Work in progress" and "Ready for review" may be names, where the word after the link has no article. */
export function withNamesJoined(tokens: Token[]): Token[] | undefined {
  const at = tokens.findIndex(
    (token, index) =>
      isCapitalised(token) &&
      /^(in|of|for|on|to)$/.test(tokens[index + 1]?.text ?? "") &&
      /^(?!(bold|italics?|red|green|order|total|top|it)$)\p{Ll}+$/u.test(tokens[index + 2]?.text ?? "") &&
      isPlainWord(tokens[index + 2] as Token) &&
      /^(|,|and|is|are|has|shows|column|list|section|tab)$/.test(tokens[index + 3]?.text ?? ""),
  );
  if (at < 0) return;
  const name = tokens.slice(at, at + 3);
  const joined = tokens.toSpliced(at, 3, { text: written(name), word: wording(name) });
  return withNamesJoined(joined) ?? withBracketsApart(joined);
}
