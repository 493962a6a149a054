// Interleaved rounds, their medians, and how a result is printed.
import type { Sample, Side } from "./stage";

export type Target = { atLeast: number } | { atMost: number };
export type Race = {
  title: string;
  /** The ratio is the first one's median over the second's. */
  sides: Record<string, Side>;
  target?: Target;
};

type Timing = { name: string; medianMs: number; roundsMs: number[]; peakMb?: number };
export type Result = { title: string; sides: Timing[]; ratio: number; target?: Target; isMet?: boolean };

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

function timingOf(name: string, samples: Sample[]): Timing {
  const roundsMs = samples.map(({ ms }) => Math.round(ms));
  const peaks = samples.flatMap(({ peakMb }) => peakMb ?? []);
  return { name, medianMs: median(roundsMs), roundsMs, peakMb: peaks.length ? Math.round(median(peaks)) : undefined };
}

export async function runRace({ title, sides, target }: Race, rounds: number): Promise<Result> {
  const lanes = Object.entries(sides).map(([name, run]) => ({ name, run, samples: [] as Sample[] }));
  for (let round = 1; round <= rounds; round++) {
    console.error(`${title}: round ${round} of ${rounds}`);
    // Taking turns to go first, so that neither a busy moment nor the order favours one side.
    for (const { run, samples } of round % 2 ? lanes : lanes.toReversed()) samples.push(await run());
  }
  const timings = lanes.map(({ name, samples }) => timingOf(name, samples));
  const ratio = (timings[0]?.medianMs ?? Number.NaN) / (timings[1]?.medianMs ?? Number.NaN);
  const isMet = target && ("atLeast" in target ? ratio >= target.atLeast : ratio <= target.atMost);
  return { title, sides: timings, ratio, target, isMet };
}

function timingRow({ name, medianMs, roundsMs, peakMb }: Timing): string {
  const range = `${Math.min(...roundsMs)} to ${Math.max(...roundsMs)}`;
  const memory = peakMb === undefined ? "" : `, peak memory ${peakMb} MB`;
  return `  ${name.padEnd(18)}${medianMs.toFixed(0).padStart(7)} ms (${range})${memory}`;
}

export function describeResult({ title, sides, ratio, target, isMet }: Result): string {
  const bound = target && ("atLeast" in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`);
  const verdict = bound ? `${bound}: ${isMet ? "met" : "MISSED"}` : "no target";
  return [
    title,
    ...sides.map(timingRow),
    `  ${"ratio".padEnd(18)}${ratio.toFixed(2).padStart(7)}    (${verdict})`,
  ].join("\n");
}
