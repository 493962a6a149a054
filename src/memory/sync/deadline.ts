/** Around a test run, where nobody asked for a sync. */
const BRIEF_MS = 10_000;
/** For a command that a person gave. */
export const PATIENT_MS = 120_000;

/** One deadline for all the steps of a sync. */
export class SyncDeadline {
  readonly signal: AbortSignal;
  private readonly ends: number;

  constructor(private readonly ms: number = BRIEF_MS) {
    this.signal = AbortSignal.timeout(ms);
    this.ends = performance.now() + ms;
  }

  /** What is left, in the shape that Dolt's calls take. */
  get left(): { timeoutMs: number } {
    return { timeoutMs: Math.max(1, Math.ceil(this.ends - performance.now())) };
  }

  get exhausted(): boolean {
    return this.signal.aborted || this.left.timeoutMs <= 1;
  }

  get seconds(): number {
    return this.ms / 1000;
  }
}
