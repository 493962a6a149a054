import { type Token, tokenise, written } from "../tokens";

export type Brackets = { start: Token[]; inner: Token[]; end: Token[] };

/** The first brackets after a verb and its object, unless they hold a quote. */
export function bracketsIn(tokens: Token[]): Brackets | undefined {
  const opens = tokens.findIndex(({ word }) => word.startsWith("("));
  const closes = tokens.findIndex(({ word }, at) => at >= opens && word.endsWith(")"));
  const inside = tokens.slice(opens, closes + 1);
  if (opens < 2 || closes < 0 || inside.some(({ quote }) => quote)) return;
  return {
    start: tokens.slice(0, opens),
    inner: tokenise(written(inside).slice(1, -1)),
    end: tokens.slice(closes + 1),
  };
}
