// The arithmetic of a cost report: sums that keep "unknown" apart from zero, and the two estimates.
import type { Prices } from "../../base/project/prices";
import { COUNTS, type Count, type Spend } from "./spend";

export type CostFigures = {
  /** Sessions: every attempt at a test, and logins and workflows. */
  tests: number;
  /** Those for which the agent reported no count. */
  unknownTests: number;
  /** Those for which it reported only some of the four. */
  partialTests: number;
  inputTokens: number | null;
  outputTokens: number | null;
  cacheReadTokens: number | null;
  cacheWriteTokens: number | null;
  totalTokens: number | null;
  estimatedCostUsd: number | null;
  /** Those whose cost is missing from the estimate, wholly or in part. */
  unpricedTests: number;
  sparedLines: number;
  estimatedSavedTokens: number | null;
};

/** A sum with gaps is a lower bound, and a lower bound of zero says nothing. */
const unlessUnknown = (total: number, hasGaps: boolean): number | null => (hasGaps && total === 0 ? null : total);

const tokensOf = ({ input, output, cacheRead, cacheWrite }: Record<Count, number | null>): number =>
  (input ?? 0) + (output ?? 0) + (cacheRead ?? 0) + (cacheWrite ?? 0);

/** One pass with plain loops: the process ends before the JIT would make anything else fast. */
export function figuresOf(parts: Spend[], prices: Prices, perLine: number | null): CostFigures {
  const tests = { all: 0, unknown: 0, partial: 0, unpriced: 0 };
  const sums = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, microUsd: 0, sparedLines: 0 };
  const gaps = new Set<Count>();
  for (const part of parts) {
    const price = priceOf(part, prices);
    let missing = 0;
    let isPriced = true;
    for (const count of COUNTS) {
      const tokens = part[count];
      if (tokens === null) {
        missing++;
        gaps.add(count);
      } else sums[count] += tokens;
      if (part.microUsd !== null || tokens === 0 || price?.[count] === 0) continue;
      if (price && tokens !== null) sums.microUsd += tokens * price[count];
      else isPriced = false;
    }
    sums.microUsd += part.microUsd ?? 0;
    sums.sparedLines += part.sparedLines;
    tests.all += part.sessions;
    if (missing > 0) tests[missing === COUNTS.length ? "unknown" : "partial"] += part.sessions;
    if (!isPriced) tests.unpriced += part.sessions;
  }
  return {
    tests: tests.all,
    unknownTests: tests.unknown,
    partialTests: tests.partial,
    inputTokens: unlessUnknown(sums.input, gaps.has("input")),
    outputTokens: unlessUnknown(sums.output, gaps.has("output")),
    cacheReadTokens: unlessUnknown(sums.cacheRead, gaps.has("cacheRead")),
    cacheWriteTokens: unlessUnknown(sums.cacheWrite, gaps.has("cacheWrite")),
    totalTokens: unlessUnknown(tokensOf(sums), gaps.size > 0),
    estimatedCostUsd: unlessUnknown(Math.round(sums.microUsd) / 1e6, tests.unpriced > 0),
    unpricedTests: tests.unpriced,
    sparedLines: sums.sparedLines,
    estimatedSavedTokens: unlessUnknown(sums.sparedLines * (perLine ?? 0), sums.sparedLines > 0),
  };
}

function priceOf({ model, agent }: Spend, prices: Prices): Prices[string] | undefined {
  const name = Object.hasOwn(prices, model) ? model : agent;
  return Object.hasOwn(prices, name) ? prices[name] : undefined;
}

/** What a line has taken when an agent worked it out and said what that took. */
export function tokensPerLine(spend: Spend[]): number | null {
  let [tokens, lines] = [0, 0];
  for (const part of spend) {
    if (part.kind === "workflow" || part.input === null || part.output === null || tokensOf(part) === 0) continue;
    tokens += tokensOf(part);
    lines += part.agentLines;
  }
  return lines > 0 ? Math.round(tokens / lines) : null;
}
