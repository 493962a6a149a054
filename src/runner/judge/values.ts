// Whether a step's text holds the value that a claim states.
import { numberIn } from "../../browser/portable/number-in";
import { textPattern } from "../../browser/portable/text-pattern";
import { isFigure } from "../../language/claims/literals";
import { NUMBERS } from "../../language/rules/words";
import { KINDS } from "../../model/element-kinds";
import { wordsOf } from "../../model/name-key";
import type { Comparison } from "../../model/steps/kind";
import { WILDCARD } from "../../model/value";

/** What people write for a part that varies: "Tax: $X", "N items", "Hello <name>". */
const PLACEHOLDER = new RegExp(
  String.raw`${WILDCARD.source}|(?<=[\p{Sc}#])[XN]+(?:[.,]X+)*\b|\b(?:X{2,}(?:[.,]X+)*|[XN](?=%| \p{Ll}))(?!\p{L})|<[\p{L} _]+>|\[[\p{L} _]+\]`,
  "u",
);
const FIGURES = /(?<![\p{L}\d])[-−]?\p{Sc}?\d+(?:[.,]\d+)*(?: ?\p{Sc})?/gu;

const lettersOf = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}]/gu, "");
const currencyOf = (figure: string): string | undefined => /\p{Sc}/u.exec(figure)?.[0];

/** NaN for a text that is not just one number. */
export function figureOf(text: string): number {
  const word = NUMBERS.indexOf(text.trim().toLowerCase());
  return word >= 0 ? word : isFigure(text.trim()) ? numberIn(text) : Number.NaN;
}

/** A figure is the same however it is written, and a placeholder stands for anything. */
export function holds(text: string, value: string, { isExact = false } = {}): boolean {
  if (/^(https?:\/\/|\/\w)\S*$/.test(value)) return text.includes(value.replace(/\/$/, ""));
  // A pattern takes milliseconds to compile, and most texts are plainly the value or plainly not.
  const isNear = (): boolean => lettersOf(text).includes(lettersOf(value));
  if (text === value || (isNear() && textPattern(value, "part", isExact ? "" : "i").test(text))) return true;
  const figure = figureOf(value);
  if (!Number.isNaN(figure)) {
    const isSame = (one: string): boolean =>
      numberIn(one) === figure && (currencyOf(one) ?? currencyOf(value)) === (currencyOf(value) ?? currencyOf(one));
    return (text.match(FIGURES) ?? []).some(isSame) || figureOf(text) === figure;
  }
  const pieces = value.split(PLACEHOLDER).filter((piece) => piece.trim());
  return PLACEHOLDER.test(value) && pieces.every((piece) => holds(text, piece, { isExact }));
}

const COMMON = ["the", "and", "for", "from", "that", "with", ...KINDS.text.nouns];

/** Whether two texts have a word in common, going by its first four letters. Short words say too little. */
export function sharesWord(one: string, other: string): boolean {
  const stems = (text: string): string[] =>
    wordsOf(text).flatMap((word) => (word.length > 2 && !COMMON.includes(word) ? word.slice(0, 4) : []));
  return stems(one).some((stem) => stems(other).includes(stem));
}

export type Bound = { how: Comparison; figure: number };

function meets(number: number, { how, figure }: Bound): boolean {
  const outcomes = {
    exactly: number === figure,
    "at least": number >= figure,
    "at most": number <= figure,
    "more than": number > figure,
    "fewer than": number < figure,
  };
  return outcomes[how];
}

/** Whether every number that is within `checked` is `wanted`. Trying each side of both figures settles it. */
export function implies(checked: Bound, wanted: Bound & { not?: boolean }, { isWhole = false } = {}): boolean {
  const step = isWhole ? 1 : 1e-6;
  return [checked.figure, wanted.figure]
    .flatMap((figure) => [figure - step, figure, figure + step])
    .filter((number) => meets(number, checked) && !(isWhole && number < 0))
    .every((number) => meets(number, wanted) !== Boolean(wanted.not));
}
