import type { Comparison } from "../../../model/steps/kind";

export const COMPARISONS: Record<Comparison, { holds(actual: number, wanted: number): boolean; matcher: string }> = {
  exactly: { holds: (actual, wanted) => actual === wanted, matcher: "toBe" },
  "at least": { holds: (actual, wanted) => actual >= wanted, matcher: "toBeGreaterThanOrEqual" },
  "at most": { holds: (actual, wanted) => actual <= wanted, matcher: "toBeLessThanOrEqual" },
  "more than": { holds: (actual, wanted) => actual > wanted, matcher: "toBeGreaterThan" },
  "fewer than": { holds: (actual, wanted) => actual < wanted, matcher: "toBeLessThan" },
};
