import { addAbortListener } from "node:events";

/** Settles as `work` does, or rejects after `ms`. For calls that take no timeout. */
export async function raceDeadline<T>(work: Promise<T>, ms: number): Promise<T> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  using _ = setTimeout(() => reject(new Error(`No answer came in ${ms / 1000} s.`)), ms);
  return await Promise.race([work, late]);
}

/** Settles as `work` does, or rejects with the signal's reason. For calls that take no signal. */
export async function raceAbort<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  const { promise: stopped, reject } = Promise.withResolvers<never>();
  using _ = signal && addAbortListener(signal, () => reject(signal.reason));
  return await Promise.race([work, stopped]);
}
