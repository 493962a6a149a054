// A line with very many ways to be cut and reworded is declined, after a fixed amount of work and not of time.

/** The most words, in all the wordings tried, that may fail to fit in one pass over a sentence. */
const MOST_MISSES = 6_000;

let spent = 0;
let limit = Number.POSITIVE_INFINITY;

/** What is spent inside counts against an outer limit too. */
export function withLimitedEffort<Result>(read: () => Result, passes = 1): Result {
  const outer = limit;
  limit = Math.min(outer, spent + passes * MOST_MISSES);
  try {
    return read();
  } finally {
    limit = outer;
  }
}

export const isSpent = (): boolean => spent >= limit;

export const effortSoFar = (): number => spent;

export function spend(words: number): void {
  spent += words;
}

/** Only a try that fails counts, so a long line of plain clauses is no trouble. */
export function trying<Result>(words: number, fit: () => Result | undefined): Result | undefined {
  const result = isSpent() ? undefined : fit();
  if (!result) spend(words);
  return result;
}
