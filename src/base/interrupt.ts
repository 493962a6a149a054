import { EXIT, ZibbyError } from "./errors";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Writing the session out takes a few seconds. A browser that hangs must not hold zibby for longer than this. */
const GRACE_MS = 20_000;
/** One Ctrl-C arrives several times through npm and the launcher. */
const ECHO_MS = 1_000;

let isInterrupted = false;

/** Whether a signal cut this process's work short, however late: a command may have chosen its exit code before. */
export function wasInterrupted(): boolean {
  return isInterrupted;
}

/**
 * Aborts on the first signal, so that the running test can still be written out, and exits on the next.
 * For a service, a signal is the usual end.
 */
export function interruptSignal({ isService = false } = {}): AbortSignal & Disposable & { holdExit(): Disposable } {
  const controller = new AbortController();
  let firstAt: number | undefined;
  let holds = 0;
  let grace: Timer | undefined;
  const startGrace = (): void => {
    clearTimeout(grace);
    if (controller.signal.aborted) grace = setTimeout(() => holds || process.exit(EXIT.interrupted), GRACE_MS).unref();
  };
  const onSignal = (): void => {
    isInterrupted = !isService;
    firstAt ??= Date.now();
    if (Date.now() - firstAt > ECHO_MS) process.exit(EXIT.interrupted);
    controller.abort(new ZibbyError("The run was interrupted.", "The lines that it had not reached were not run."));
    startGrace();
  };
  for (const name of SIGNALS) process.on(name, onSignal);
  return Object.assign(controller.signal, {
    holdExit(): Disposable {
      holds++;
      return {
        [Symbol.dispose]: () => {
          holds--;
          startGrace();
        },
      };
    },
    [Symbol.dispose]: () => {
      for (const name of SIGNALS) process.off(name, onSignal);
    },
  });
}
