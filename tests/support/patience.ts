/**
 * After this, a test or a process that it started counts as hanging. The longest test takes three minutes, and several
 * times that on a busy machine. Speed is for the benchmarks, so no test sets a shorter limit of its own.
 */
export const HANG_MS = 900_000;
