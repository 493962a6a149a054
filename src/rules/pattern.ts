// The notation of forms: words, (either|or), [optional], <synonyms> and {slots}.
import type { Token } from "./tokens";
import { WORDS } from "./words";

type Part = { words: string[] } | { slot: string; reader: string } | { either: Part[][] };
export type Slots = Record<string, unknown>;
/** Gives a slot's value, or undefined if these tokens are not of its sort. */
export type ReadSlot = (reader: string, tokens: Token[]) => unknown;

function inflect(word: string): string[] {
  const stem = word.slice(0, -1);
  return word.endsWith("*")
    ? [stem, /[^aeiou]y$/.test(stem) ? `${stem.slice(0, -1)}ies` : /(s|h|o|x)$/.test(stem) ? `${stem}es` : `${stem}s`]
    : [word];
}

const compiled = new Map<string, Part[]>();

function compile(source: string): Part[] {
  const pieces = source.match(/\{[^}]+\}|<\w+>|[()[\]|]|[^\s()[\]|]+/g) ?? [];
  const choices = (): Part[][] => {
    const all: Part[][] = [[]];
    for (let piece = pieces.shift(); piece && piece !== ")" && piece !== "]"; piece = pieces.shift()) {
      const [slot = "", reader = slot] = piece.slice(1, -1).split(":");
      if (piece === "|") all.push([]);
      else if (piece === "(" || piece === "[")
        all.at(-1)?.push({ either: [...choices(), ...(piece === "[" ? [[]] : [])] });
      else if (piece.startsWith("<")) all.at(-1)?.push(...compile(WORDS[slot as keyof typeof WORDS]));
      else all.at(-1)?.push(piece.startsWith("{") ? { slot, reader } : { words: inflect(piece) });
    }
    return all;
  };
  if (!compiled.has(source)) compiled.set(source, [{ either: choices() }]);
  return compiled.get(source) as Part[];
}

function* walk(
  [part, ...rest]: Part[],
  tokens: Token[],
  at: number,
  slots: Slots,
  read: ReadSlot,
): Generator<[end: number, Slots]> {
  if (!part) yield [at, slots];
  else if ("words" in part) {
    if (part.words.includes(tokens[at]?.word ?? "")) yield* walk(rest, tokens, at + 1, slots, read);
  } else if ("either" in part) {
    for (const choice of part.either) {
      for (const [end, filled] of walk(choice, tokens, at, slots, read)) yield* walk(rest, tokens, end, filled, read);
    }
  } else {
    for (let end = at + 1; end <= tokens.length; end++) {
      const value = read(part.reader, tokens.slice(at, end));
      if (value !== undefined) yield* walk(rest, tokens, end, { ...slots, [part.slot]: value }, read);
    }
  }
}

/** Each way in which all of the tokens fit a pattern. */
export function* matches(pattern: string, tokens: Token[], read: ReadSlot): Generator<Slots> {
  for (const [end, slots] of walk(compile(pattern), tokens, 0, {}, read)) if (end === tokens.length) yield slots;
}

/** What is left after each way in which the tokens start with a pattern of words, longest start first. */
export function after(pattern: string, tokens: Token[]): Token[][] {
  const ends = [...walk(compile(pattern), tokens, 0, {}, () => undefined)].map(([end]) => end);
  return [...new Set(ends)].sort((a, b) => b - a).map((end) => tokens.slice(end));
}

export function fits(pattern: string, tokens: Token[]): boolean {
  return after(pattern, tokens)[0]?.length === 0;
}
