import { rmSync } from "node:fs";
import type { Page } from "playwright-core";
import { explain } from "../base/errors";
import type { Capture } from "../base/project/config";
import { raceDeadline } from "../base/race-deadline";
import { temporaryFolder } from "../base/temporary-folder";
import type { Browsing } from "../browser/browsing";
import { saveTrace, startTrace } from "../browser/trace";
import { Video } from "../browser/video";
import type { BrowserResult, Failure } from "../model/results";
import { FILES } from "../sessions/format";
import type { Handles } from "./handles";

type Saved = Pick<BrowserResult, "videoPath" | "tracePath" | "notes">;

/** A session's video, trace and screenshot, and what its pages complained of. */
export class Evidence {
  /** The video's time 0, in milliseconds since the epoch. */
  readonly startedAt: number;

  private constructor(
    private readonly browsing: Browsing,
    private readonly handles: Handles,
    private readonly video?: Video,
    /** The temporary folder in which the video's frames wait. */
    private readonly frames?: string,
  ) {
    this.startedAt = video?.startedAt ?? Date.now();
  }

  static async start(browsing: Browsing, handles: Handles): Promise<Evidence> {
    const { session, settings } = handles;
    // A node that is run again must not leave the evidence of the run before.
    session.remove(FILES.video, FILES.trace, FILES.screenshot, FILES.pageErrors);
    if (settings.video === "off") return new Evidence(browsing, handles);
    const frames = temporaryFolder("frames");
    return new Evidence(browsing, handles, await Video.start(browsing.context, frames), frames);
  }

  film = (page: Page): void => void this.video?.show(page);

  async startTrace(title: string): Promise<void> {
    if (this.handles.settings.trace !== "off") await startTrace(this.browsing.context, title);
  }

  /** What the page looked like and complained of when the test stopped. */
  async ofFailure(): Promise<Partial<Failure>> {
    const { page, log } = this.browsing;
    const picture =
      page.url() === "about:blank" ? undefined : await page.screenshot({ timeout: 2_000 }).catch(() => undefined);
    if (picture) this.handles.session.writePicture(FILES.screenshot, picture);
    return {
      url: page.url(),
      screenshotPath: picture && FILES.screenshot,
      consoleErrors: log.consoleErrors,
      failedRequests: log.failedRequests,
    };
  }

  /** Closes the context and keeps what the settings ask for. A full disk is an error; a lost trace only a note. */
  async finish(hasPassed: boolean): Promise<Saved> {
    const { session, settings, browser } = this.handles;
    const saved: Saved = { notes: [] };
    const keep = async (
      what: "video" | "trace",
      capture: Capture,
      save: (path: string) => Promise<void> | undefined,
    ): Promise<void> => {
      if (capture === "off" || (capture === "on-failure" && hasPassed)) return;
      try {
        await save(session.file(FILES[what]));
        saved[`${what}Path`] = FILES[what];
      } catch (error) {
        if (/ENOSPC|EDQUOT/.test(String(error))) throw error;
        saved.notes.push(`The ${what} could not be saved: ${explain(error).message}`);
      }
    };
    try {
      await this.browsing.credentials.catchUp();
      const errors = this.browsing.log.errors.map((error) => ({ ...error, at: error.at - this.startedAt }));
      if (errors.length > 0) session.write(FILES.pageErrors, errors);
      if (settings.video === "on" || !hasPassed) await this.video?.stop();
      await keep("trace", settings.trace, (path) => saveTrace(this.browsing.context, path, session.secrets));
      await raceDeadline(this.browsing.context.close(), 5_000).catch(() => {});
      await keep("video", settings.video, async (path) => this.video?.save(await browser.get(), path));
      return saved;
    } finally {
      this.video?.discard();
      if (this.frames) rmSync(this.frames, { recursive: true, force: true });
    }
  }
}
