// Faults of a user's code that nothing is waiting for: a throw in a timer, a promise that is dropped or never settles.
import type { EventEmitter } from "node:events";
import { EXIT, ZibbyError } from "../errors";

/** Until it is disposed they reject `fault`, where they would end the process and leave its session half written. */
export function catchStrays(): Disposable & { fault: Promise<never> } {
  const { promise: fault, reject } = Promise.withResolvers<never>();
  fault.catch(() => {});
  const idle = (): void =>
    reject(new ZibbyError("The workflow waits for a promise that nothing can settle.", "Resolve or reject it."));
  const events: EventEmitter = process;
  const restores = Object.entries({ uncaughtException: reject, unhandledRejection: reject, beforeExit: idle }).map(
    ([event, listener]) => {
      const others = events.rawListeners(event) as (() => void)[];
      events.removeAllListeners(event).on(event, listener);
      return () => others.reduce((all, other) => all.on(event, other), events.off(event, listener));
    },
  );
  return {
    fault,
    [Symbol.dispose]() {
      for (const restore of restores) restore();
    },
  };
}

/** A node's process.exit(0) would look like a run that passed. */
export function refuseEarlyExit(): Disposable {
  const refuse = (code: number): void => {
    if (code !== EXIT.passed) return;
    console.error("The workflow called process.exit() before its end. Return from the node, and route to END.");
    process.exitCode = EXIT.error;
  };
  process.once("exit", refuse);
  return { [Symbol.dispose]: () => void process.off("exit", refuse) };
}
