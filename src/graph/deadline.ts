import { addAbortListener } from "node:events";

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
  using timers = new DisposableStack();
  timers.use(setTimeout(() => giveUp(late()), ms));
  const beginGrace = (): unknown => timers.disposed || timers.use(setTimeout(() => giveUp(signal.reason), graceMs));
  if (graceMs !== undefined) timers.use(addAbortListener(signal, beginGrace));
  return await Promise.race([givenUp.promise, work(AbortSignal.any([signal, deadline.signal]))]);
}
