import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export type SpooledFrame = { at: number; jpeg: Blob };

/** Ten frames a second show what a test did, and keep encoding short. */
export const SLOT_MS = 100;

/** JPEG frames on their way to a video. Only the newest is in memory; the others lie end to end in one file. */
export class FrameSpool {
  readonly #path: string;
  readonly #written: { at: number; start: number; end: number }[] = [];
  #descriptor?: number;
  #newest?: { at: number; jpeg: Buffer };
  #failure?: unknown;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.#path = path;
    this.#descriptor = openSync(path, "w");
  }

  /** Keeps the last frame of each slot. Never throws: a full disk is reported by `frames()`. */
  add(at: number, jpeg: Buffer): void {
    const newest = this.#newest;
    // Chromium now and then delivers a frame after its successor.
    if (newest && (at < newest.at || jpeg.equals(newest.jpeg))) return;
    if (newest && Math.floor(at / SLOT_MS) > Math.floor(newest.at / SLOT_MS)) this.#flush();
    this.#newest = { at, jpeg };
  }

  close(): void {
    this.#flush();
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  frames(): SpooledFrame[] {
    if (this.#failure) throw this.#failure;
    return this.#written.map(({ at, start, end }) => ({ at, jpeg: Bun.file(this.#path).slice(start, end) }));
  }

  remove(): void {
    this.close();
    rmSync(this.#path, { force: true });
  }

  #flush(): void {
    if (!this.#newest || this.#descriptor === undefined || this.#failure) return;
    const { at, jpeg } = this.#newest;
    const start = this.#written.at(-1)?.end ?? 0;
    try {
      writeFileSync(this.#descriptor, jpeg);
      this.#written.push({ at, start, end: start + jpeg.length });
    } catch (error) {
      this.#failure = error;
    }
  }
}
