import { EventEmitter } from "node:events";
import { Refusal } from "../../base/hub/refusal";
import type { Limits } from "../limits";
import type { JobResult } from "../store/jobs";

const LOOK_MS = 100;

/** Where the routes leave word for the queue, and wait for it. */
export class JobNotifier extends EventEmitter<{ queued: []; stop: [id: string, result: JobResult] }> {
  /** Set when the hub stops, which no waiting request may hold up. */
  isClosed = false;

  async until(holds: () => boolean, seconds: number, signal: AbortSignal): Promise<void> {
    const deadline = performance.now() + seconds * 1000;
    while (!this.isClosed && !signal.aborted && !holds() && performance.now() < deadline) await Bun.sleep(LOOK_MS);
  }
}

export function refuseIfOff({ jobsAtOnce }: Limits): void {
  if (jobsAtOnce === 0)
    throw new Refusal(409, "This hub runs no workflows.", "Its operator has started it with --no-workflows.");
}
