import { z } from "zod";

export const COMPARISONS = {
  exactly: { holds: (actual: number, wanted: number) => actual === wanted, matcher: "toBe" },
  "at least": { holds: (actual: number, wanted: number) => actual >= wanted, matcher: "toBeGreaterThanOrEqual" },
  "at most": { holds: (actual: number, wanted: number) => actual <= wanted, matcher: "toBeLessThanOrEqual" },
  "more than": { holds: (actual: number, wanted: number) => actual > wanted, matcher: "toBeGreaterThan" },
  "fewer than": { holds: (actual: number, wanted: number) => actual < wanted, matcher: "toBeLessThan" },
};

export const Comparison = z.enum(Object.keys(COMPARISONS) as (keyof typeof COMPARISONS)[]);
