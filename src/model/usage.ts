import { z } from "zod";

const Count = z.number().nullable();

/** Tokens by one measure for every agent: `input` leaves out both cache counts. Null is a count that was not reported. */
export const Usage = z.object({
  input: Count,
  output: Count,
  cacheRead: Count,
  cacheWrite: Count,
  costUsd: z.number().optional(),
});
export type Usage = z.infer<typeof Usage>;

export const NO_TOKENS: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
export const UNREPORTED: Usage = { input: null, output: null, cacheRead: null, cacheWrite: null };

/** A count is null only where no part reported it. */
export function sumUsage(parts: Usage[]): Usage {
  if (parts.length === 0) return NO_TOKENS;
  const sum = (key: keyof Usage): number | null => {
    const known = parts.flatMap((part) => part[key] ?? []);
    return known.length ? known.reduce((a, b) => a + b) : null;
  };
  const costUsd = sum("costUsd");
  return {
    input: sum("input"),
    output: sum("output"),
    cacheRead: sum("cacheRead"),
    cacheWrite: sum("cacheWrite"),
    ...(costUsd !== null && { costUsd }),
  };
}

/** What agents have spent. `agent` is left out where none was started, and is "a+b" for several. */
export type Spending = { tokens: Usage; agent?: string };

export function sumSpending(parts: Spending[]): Spending {
  const names = new Set(parts.flatMap(({ agent }) => agent ?? []));
  return { tokens: sumUsage(parts.map(({ tokens }) => tokens)), agent: [...names].sort().join("+") || undefined };
}

export function totalOf({ input, output, cacheRead, cacheWrite }: Usage): number {
  return (input ?? 0) + (output ?? 0) + (cacheRead ?? 0) + (cacheWrite ?? 0);
}

export function describeUsage(usage: Usage): string {
  const { input, output, cacheRead, cacheWrite, costUsd } = usage;
  const counts = Object.entries({
    in: input,
    out: output,
    "read from cache": cacheRead,
    "written to cache": cacheWrite,
  });
  const known = counts.flatMap(([name, count]) => (count === null ? [] : `${count.toLocaleString("en")} ${name}`));
  if (known.length === 0) return "tokens not reported";
  return `tokens: ${known.join(", ")}${costUsd === undefined ? "" : ` ($${costUsd.toFixed(4)})`}`;
}
