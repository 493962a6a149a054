import { ZibbyError } from "../../../base/errors";
import type { CurrentStep } from "./outcome";
import type { LineReply } from "./protocol";

/** The `zibby step` lines of one shell step. Those that a script starts side by side go one after the other. */
export class ShellLines {
  readonly #lines: LineReply[] = [];
  readonly #over = new AbortController();
  #busy: Promise<unknown> = Promise.resolve();

  constructor(readonly current: CurrentStep) {}

  take(perform: (current: CurrentStep) => Promise<LineReply>, callerGone: AbortSignal): Promise<LineReply> {
    const signal = AbortSignal.any([this.current.signal, this.#over.signal, callerGone]);
    const reply = this.#busy.then(() => perform({ ...this.current, signal }));
    this.#busy = reply.then((line) => this.#lines.push(line));
    return reply;
  }

  /** Cuts short a line that is still running. */
  async end(): Promise<LineReply[]> {
    this.#over.abort(
      new ZibbyError("The step ended before this line did.", "Do not run zibby step in the background."),
    );
    await this.#busy;
    return this.#lines;
  }
}
