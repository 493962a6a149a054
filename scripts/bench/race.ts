// Interleaved rounds, their medians, and how a result is printed.
import type { Sample, Side } from "./timed";

type Target = { atLeast: number } | { atMost: number };
export type Race = {
  title: string;
  /** The ratio is the first one's median over the second's. */
  sides: Record<string, Side>;
  /** What is compared, if not the time. */
  by?: "peakMb";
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

/** A side that is in several of the races runs once in each round, for them all. */
export async function runRaces(races: Race[], rounds: number): Promise<Result[]> {
  const samples = new Map(races.flatMap(({ sides }) => Object.values(sides)).map((side) => [side, [] as Sample[]]));
  for (let round = 1; round <= rounds; round++) {
    console.error(`${races[0]?.title}: round ${round} of ${rounds}`);
    // Taking turns to go first, so that neither a busy moment nor the order favours one side.
    for (const [run, taken] of round % 2 ? samples : [...samples].toReversed()) taken.push(await run());
  }
  return races.map(({ title, sides, by, target }) => {
    const timings = Object.entries(sides).map(([name, side]) => timingOf(name, samples.get(side) ?? []));
    const [first = Number.NaN, second = Number.NaN] = timings.map((timing) => timing[by ?? "medianMs"]);
    const ratio = first / second;
    const isMet = target && ("atLeast" in target ? ratio >= target.atLeast : ratio <= target.atMost);
    return { title, sides: timings, ratio, target, isMet };
  });
}

export async function runRace(race: Race, rounds: number): Promise<Result> {
  return (await runRaces([race], rounds))[0] as Result;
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
