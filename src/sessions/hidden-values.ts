// Finds values again where a page has reshaped them: in another case, as a slug, cut short or inside a longer name.
import { unescape as decode } from "node:querystring";

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
/** A shorter value counts only as whole words, since it turns up inside others by chance. */
const SHORTEST_INSIDE = 4;
/** A stretch of this many letters gives a longer value away. */
const STRETCH = 12;

const fold = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Every string in some data. */
export function stringsIn(data: unknown): string[] {
  if (typeof data === "string") return [data];
  return typeof data === "object" && data !== null ? Object.values(data).flatMap(stringsIn) : [];
}

export class HiddenValues {
  readonly #keys = new Set<string>();
  readonly #lengths: number[];
  /** Values with no letter or digit. */
  readonly #symbols: string[];

  constructor(values: string[]) {
    this.#symbols = values.map((value) => value.trim()).filter((value) => value.length > 1 && !fold(value));
    for (const key of values.map(fold).filter(Boolean))
      for (let at = 0; at <= Math.max(0, key.length - STRETCH); at++) this.#keys.add(key.slice(at, at + STRETCH));
    this.#lengths = [...new Set([...this.#keys].map(({ length }) => length))];
  }

  areIn(data: unknown): boolean {
    return stringsIn(data).some((text) => this.mask(text) !== decode(text));
  }

  /** The text, with "…" for each word that holds a part of a value. */
  mask(encoded: string): string {
    const text = this.#symbols.reduce((rest, symbols) => rest.replaceAll(symbols, "…"), decode(encoded));
    const words = (text.match(WORD) ?? []).map(fold);
    const letters = words.join("");
    const wordAt = words.flatMap((word, index) => Array<number>(word.length).fill(index));
    const isBreak = (at: number): boolean => wordAt[at - 1] !== wordAt[at];
    const hidden = new Set<number>();
    for (const length of this.#lengths) {
      for (let at = 0; at + length <= letters.length; at++) {
        const counts = length >= SHORTEST_INSIDE || (isBreak(at) && isBreak(at + length));
        if (counts && this.#keys.has(letters.slice(at, at + length)))
          for (const index of wordAt.slice(at, at + length)) hidden.add(index);
      }
    }
    let index = 0;
    return hidden.size ? text.replace(WORD, (word) => (hidden.has(index++) ? "…" : word)) : text;
  }
}
