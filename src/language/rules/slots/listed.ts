// "A, B and C".
import { after } from "../pattern";
import { runsBetween, type Token } from "../tokens";

/** `isEither` is set for "A or B", which only an absence can use. */
export type List<Item> = { items: Item[]; isEither: boolean };

export function listOf<Item>(tokens: Token[], read: (tokens: Token[]) => Item | undefined): List<Item> | undefined {
  const [all = tokens] = after("both", tokens);
  const parts = runsBetween(/^(,|and|or|nor)$/, all);
  // Two joins meet in ", and". The list does not end in one.
  const items = parts
    .filter(({ length }, at) => length > 0 || at === parts.length - 1)
    .map((part) => (part.length ? read(part) : undefined));
  return items.every((item) => item !== undefined)
    ? { items, isEither: all.some(({ word }) => /^n?or$/.test(word)) }
    : undefined;
}
