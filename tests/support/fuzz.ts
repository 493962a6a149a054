import { assert, type IRawProperty } from "fast-check";

/** The same inputs in every run, so that a failure is never a flake. FUZZ_SEED and FUZZ_RUNS look further. */
export async function fuzz<Inputs>(property: IRawProperty<Inputs>, runs: number): Promise<void> {
  const { FUZZ_SEED = 1, FUZZ_RUNS = runs } = process.env;
  await assert(property, { seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS) });
}
