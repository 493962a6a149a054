import { raceAbort } from "./race-deadline";

/** Lets one at a time through, in the order in which they came. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  /** Resolves when those before are done. Disposing of the result lets the next one in. */
  async take(signal: AbortSignal): Promise<Disposable> {
    const [before, done] = [this.#last, Promise.withResolvers<void>()];
    this.#last = Promise.all([before, done.promise]);
    await raceAbort(before, signal).catch(() => {});
    if (signal.aborted) done.resolve();
    signal.throwIfAborted();
    return { [Symbol.dispose]: done.resolve };
  }
}
