// A line is read in several passes, and each tries much the same wordings on the same forms. Most fit none.
import type { Context } from "./context";
import { effortSoFar, isSpent, spend } from "./effort";
import { keyOfTokens, type Token } from "./tokens";

const MOST_KEPT = 20_000;
const JOIN = /^(and|or|nor|but|then|,|&)$/;

/** The effort that each took. It is spent again, so that a reading does not depend on what was read before. */
const misfits = new Map<number | bigint, number>();
const hashes = new WeakMap<object, string>();
const contextKeys = new WeakMap<Context, string>();

function hashOf(part: unknown): unknown {
  if (typeof part !== "object" || part === null) return part;
  if (!hashes.has(part)) hashes.set(part, String(Bun.hash(JSON.stringify(part))));
  return hashes.get(part);
}

function keyOfContext(context: Context): string {
  if (!contextKeys.has(context)) {
    const { loose, restates, ...known } = context;
    const parts = [loose && [hashOf(loose.known), restates], Object.keys(known), Object.values(known).map(hashOf)];
    contextKeys.set(context, String(Bun.hash(JSON.stringify(parts))));
  }
  return contextKeys.get(context) as string;
}

/** What `fit` gives, unless it is known to give nothing for these words. `attempt` names what it tries on them. */
export function unlessMisfit<Fit>(
  attempt: string,
  tokens: Token[],
  context: Context,
  fit: () => Fit | undefined,
): Fit | undefined {
  const { loose } = context;
  // How joins are read matters only to words that have one.
  const joins = loose && tokens.some(({ word }) => JOIN.test(word)) && `${loose.joinsNames} ${loose.joinsValues}`;
  const key = Bun.hash(`${attempt} ${joins} ${keyOfContext(context)} ${keyOfTokens(tokens)}`);
  const effort = misfits.get(key);
  if (effort !== undefined) return void spend(effort);
  const start = effortSoFar();
  const result = fit();
  if (misfits.size >= MOST_KEPT) misfits.clear();
  if (!result && !isSpent()) misfits.set(key, effortSoFar() - start);
  return result;
}
