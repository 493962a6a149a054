import type { Page } from "playwright-core";
import type { Size } from "./encode-webm";
import { SLOT_MS } from "./frame-spool";
import { unlogged } from "./unlogged";

export const QUALITY = 80;
/** A page that is between two documents may refuse to be filmed, and Playwright does not pass that on. */
const FIRST_RETRY_MS = 500;

/**
 * Takes a page's pictures as it changes. The browser copies and compresses every frame that it draws, at several times
 * the cost of drawing it, and has no setting for fewer. So while a page keeps changing, filming rests for one slot
 * of the video after each picture. It resumes with a picture of the page as it is by then, so no change that lasts is missed.
 */
export class Camera {
  #last?: Buffer;
  /** A new picture before this time shows that the page keeps changing. */
  #busyUntil = 0;
  #timer?: Timer;
  #isOff = false;

  /** `onPicture` is told the time in milliseconds since the epoch. */
  constructor(
    readonly page: Page,
    private readonly size: Size,
    private readonly onPicture: (jpeg: Buffer, at: number) => void,
  ) {}

  start(retryMs: number = FIRST_RETRY_MS): Promise<unknown> {
    if (this.#isOff || this.page.isClosed()) return Promise.resolve();
    const startedAt = Date.now();
    this.#after(retryMs, () => {
      this.#pause();
      this.start(2 * retryMs);
    });
    const onFrame = ({ data, timestamp }: { data: Buffer; timestamp: number }): void =>
      this.#take(data, Math.max(startedAt, timestamp));
    return this.#call(() => this.page.screencast.start({ size: this.size, quality: QUALITY, onFrame }));
  }

  stop(): void {
    this.#isOff = true;
    this.#pause();
  }

  #take(jpeg: Buffer, at: number): void {
    clearTimeout(this.#timer);
    const isNew = !this.#last?.equals(jpeg);
    const isBusy = isNew && at < this.#busyUntil;
    this.#last = jpeg;
    this.#busyUntil = isBusy ? Number.POSITIVE_INFINITY : isNew ? at + SLOT_MS : 0;
    if (isNew) this.onPicture(jpeg, at);
    // A still page sends nothing more, so filming it costs nothing.
    if (!isBusy) return;
    this.#pause();
    this.#after(SLOT_MS, () => this.start());
  }

  #pause(): void {
    clearTimeout(this.#timer);
    this.#call(() => this.page.screencast.stop());
  }

  #after(ms: number, work: () => void): void {
    this.#timer = setTimeout(work, ms).unref();
  }

  #call(call: () => Promise<unknown>): Promise<unknown> {
    return unlogged(this.page.context(), call).catch(() => {});
  }
}
