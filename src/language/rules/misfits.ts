// A line is read in several passes, and each tries much the same wordings on the same forms. Most fit none.
import type { Context } from "./context";
import type { Token } from "./tokens";

const MOST_KEPT = 20_000;
const JOIN = /^(and|or|nor|but|then|,|&)$/;

const misfits = new Set<number | bigint>();
const hashes = new WeakMap<object, string>();

function hashOf(part: unknown): unknown {
  if (typeof part !== "object" || part === null) return part;
  if (!hashes.has(part)) hashes.set(part, String(Bun.hash(JSON.stringify(part))));
  return hashes.get(part);
}

/** How freely words are read matters only to those that it is about. */
function keyOf(tokens: Token[], { loose, restates, ...known }: Context): string {
  const joins = tokens.some(({ word }) => JOIN.test(word)) && [loose?.joinsNames, loose?.joinsValues];
  const freedom = loose && [hashOf(loose.known), joins, restates];
  return JSON.stringify([tokens, freedom, Object.keys(known), Object.values(known).map(hashOf)]);
}

/** What `fit` gives, unless it is known to give nothing for these forms and words. */
export function unlessMisfit<Fit>(
  forms: object,
  tokens: Token[],
  context: Context,
  fit: () => Fit | undefined,
): Fit | undefined {
  const key = Bun.hash(`${hashOf(forms)} ${keyOf(tokens, context)}`);
  if (misfits.has(key)) return;
  const result = fit();
  if (misfits.size >= MOST_KEPT) misfits.clear();
  if (!result) misfits.add(key);
  return result;
}
