export interface Deadline {
  signal: AbortSignal;
  ms: number;
  late(): Error;
  /** How long the work may go on once `signal` has aborted. Without it, until the deadline. */
  graceMs?: number;
}

/** Work that is late is told so through its signal, and is not waited for. */
export async function withDeadline<Result>(
  { signal, ms, late, graceMs }: Deadline,
  work: (signal: AbortSignal) => Result | Promise<Result>,
): Promise<Result> {
  const deadline = new AbortController();
  const givenUp = Promise.withResolvers<never>();
  const giveUp = (error: unknown): void => {
    givenUp.reject(error);
    deadline.abort(error);
  };
  const timers = [setTimeout(() => giveUp(late()), ms)];
  const beginGrace = (): void => {
    if (graceMs !== undefined) timers.push(setTimeout(() => giveUp(signal.reason), graceMs));
  };
  if (signal.aborted) beginGrace();
  signal.addEventListener("abort", beginGrace);
  try {
    return await Promise.race([givenUp.promise, work(AbortSignal.any([signal, deadline.signal]))]);
  } finally {
    signal.removeEventListener("abort", beginGrace);
    for (const timer of timers) clearTimeout(timer);
  }
}
