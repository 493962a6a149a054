// The words that compare two figures.
import type { Comparison } from "../../../model/steps/kind";
import type { Value } from "../../../model/value";
import { after, before, fits } from "../pattern";
import type { Token } from "../tokens";

const MORE = "(more|greater|higher|larger|bigger)";
const LESS = "(less|fewer|lower|smaller|cheaper)";
const BOUNDS: [pattern: string, how: Comparison][] = [
  [`${MORE} than|over|above`, "more than"],
  [`${LESS} than|under|below`, "fewer than"],
  [`at least|no ${LESS} than|${MORE} [than] or equal to|equal to or ${MORE} than|≥|a minimum of`, "at least"],
  [`at most|no ${MORE} than|${LESS} [than] or equal to|equal to or ${LESS} than|≤|a maximum of`, "at most"],
];

export function bound(tokens: Token[]): { how: Comparison; mayBePlace?: boolean } | undefined {
  const how = BOUNDS.find(([pattern]) => fits(pattern, tokens))?.[1];
  return how && { how, mayBePlace: fits("over|above|under|below", tokens) };
}

/** Each with the words that it takes. A number with none before it is exact. */
export const COMPARISONS: typeof BOUNDS = [["[exactly|only|just|a total of]", "exactly"], ...BOUNDS];

/** Before a number alone, "not" belongs to no verb, and "up to" to no change. */
const OF_NUMBER: typeof BOUNDS = [
  ...COMPARISONS,
  [`not (${LESS} than|under|below)`, "at least"],
  [`not (${MORE} than|over|above)|up to`, "at most"],
];

/** "At least 3", "3 or more", "3". `read` gives the number. */
export function bounded(tokens: Token[], read: (number: Token[]) => Value | undefined): Bound | undefined {
  const ways: [Token[] | undefined, Comparison][] = [
    [before("or (more|higher|above)", tokens)[0], "at least"],
    [before("or (less|fewer|lower|below)", tokens)[0], "at most"],
    ...OF_NUMBER.map(([words, how]): [Token[] | undefined, Comparison] => [after(words, tokens)[0], how]),
  ];
  for (const [rest, how] of ways) {
    const number = rest?.length ? read(rest) : undefined;
    if (number) return { how, number };
  }
}

/** The same, with its sides changed. */
export const MIRRORED: Record<Comparison, Comparison> = {
  exactly: "exactly",
  "more than": "fewer than",
  "fewer than": "more than",
  "at least": "at most",
  "at most": "at least",
};

export type Bound = { how: Comparison; number: Value };
