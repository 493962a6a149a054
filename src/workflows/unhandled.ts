// Faults of a user's code that nothing is waiting for: a throw in a timer, a promise that is dropped or never settles.

import type { EventEmitter } from "node:events";
import { EXIT, ZibbyError } from "../base/errors";
import { messages } from "../base/messages";

/** Such a fault cannot be traced to its workflow, so it breaks each that is running. */
const watchers = new Set<(error: unknown) => void>();
let restores: (() => void)[] = [];

function takeOverListeners(): (() => void)[] {
  const tell = (error: unknown): void => {
    for (const watcher of watchers) watcher(error);
  };
  const idle = (): void =>
    tell(new ZibbyError("The workflow waits for a promise that nothing can settle.", "Resolve or reject it."));
  const events: EventEmitter = process;
  return Object.entries({ uncaughtException: tell, unhandledRejection: tell, beforeExit: idle }).map(
    ([event, listener]) => {
      const others = events.rawListeners(event) as (() => void)[];
      events.removeAllListeners(event).on(event, listener);
      return () => others.reduce((all, other) => all.on(event, other), events.off(event, listener));
    },
  );
}

/** Until it is disposed they reject `fault`, where they would end the process and leave its session half written. */
export function catchUnhandled(): Disposable & { fault: Promise<never> } {
  const { promise: fault, reject } = Promise.withResolvers<never>();
  fault.catch(() => {});
  if (watchers.size === 0) restores = takeOverListeners();
  watchers.add(reject);
  return {
    fault,
    [Symbol.dispose]() {
      if (watchers.delete(reject) && watchers.size === 0) for (const restore of restores) restore();
    },
  };
}

/** A node's process.exit(0) would look like a run that passed. */
export function refuseEarlyExit(): Disposable {
  const refuse = (code: number): void => {
    if (code !== EXIT.passed) return;
    messages.error("The workflow called process.exit() before its end. Return from the node, and route to END.");
    process.exitCode = EXIT.error;
  };
  process.once("exit", refuse);
  return { [Symbol.dispose]: () => void process.off("exit", refuse) };
}
