import { join } from "node:path";
import type { Browser, BrowserContext, Page } from "playwright-core";
import { DEFAULT_VIEWPORT } from "../base/project/config";
import { raceDeadline } from "../base/race-deadline";
import { Camera, QUALITY } from "./camera";
import { encodeWebm, type Film, type Size } from "./encode-webm";
import { FrameSpool } from "./frame-spool";

/** A page that has crashed, hangs or shows a native dialog does not answer, and is not waited for. */
const PATIENCE_MS = 1_500;
/** Players stop dead at the end, so the last picture is held for a moment. */
const CLOSING_MS = 1_000;

/** Films one page at a time. Frames wait on disk, so encoding can follow the verdict or be left out. */
export class Video {
  /** The video's time 0, in milliseconds since the epoch. */
  readonly startedAt: number = Date.now();
  readonly #spool: FrameSpool;
  #camera?: Camera;
  #size?: Size;
  #length?: number;

  private constructor(folder: string) {
    this.#spool = new FrameSpool(join(folder, "frames.tmp"));
  }

  /** Begins with the context's first page, if it has one yet. */
  static async start(context: BrowserContext, folder: string, size?: Size): Promise<Video> {
    const video = new Video(folder);
    video.#size = size;
    const [page] = context.pages();
    if (page) await video.show(page);
    return video;
  }

  /** Films this page from now on. Unless a size was given, the first page decides it; pages are fitted into it. */
  async show(page: Page): Promise<void> {
    if (page === this.#camera?.page || this.#length !== undefined) return;
    this.#leavePage();
    const size = page.viewportSize() ?? DEFAULT_VIEWPORT;
    this.#size ??= size;
    this.#camera = new Camera(page, size, (jpeg, at) => this.#spool.add(at - this.startedAt, jpeg));
    await raceDeadline(this.#camera.start(), PATIENCE_MS).catch(ignore);
  }

  async stop(): Promise<void> {
    if (this.#length !== undefined) return;
    this.#length = this.#now();
    // What the last action painted may not have arrived as a frame yet.
    const closing = await this.#camera?.page
      .screenshot({ type: "jpeg", quality: QUALITY, scale: "css", caret: "initial", timeout: PATIENCE_MS })
      .catch(ignore);
    this.#leavePage();
    this.#length = this.#now();
    if (closing) this.#spool.add(this.#length, closing);
    this.#spool.close();
  }

  /** Writes the .webm and removes the frames. After a failure they are kept, for another browser to try. */
  async save(browser: Browser, path: string): Promise<void> {
    await encodeWebm(browser, await this.film(), path);
    this.discard();
  }

  /** Ends the filming. Its frames can be read until it is discarded. */
  async film(): Promise<Film> {
    await this.stop();
    const length = (this.#length ?? 0) + CLOSING_MS;
    return { frames: this.#spool.frames(), size: this.#size ?? DEFAULT_VIEWPORT, length };
  }

  /** Ends the filming and removes the frames. It may be called at any time, and more than once. */
  discard(): void {
    this.#length ??= this.#now();
    this.#leavePage();
    this.#spool.remove();
  }

  #leavePage(): void {
    this.#camera?.stop();
    this.#camera = undefined;
  }

  #now(): number {
    return Date.now() - this.startedAt;
  }
}

function ignore(): undefined {}
