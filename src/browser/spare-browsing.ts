import type { Project } from "../base/project/project";
import { Browsing } from "./browsing";
import { openContext } from "./context";
import type { SharedBrowser } from "./shared-browser";

/** Keeps one unused context and tab ready, so that the next test does not wait for its own. Each is used once. */
export class SpareBrowsing {
  /** How many tests have yet to start. None is opened after the last. */
  upcoming = 0;
  #next?: Promise<Browsing | undefined>;

  constructor(
    private readonly browser: SharedBrowser,
    private readonly project: Project,
  ) {}

  prepare(): void {
    this.#next ??= this.#open().catch(() => undefined);
  }

  /** Undefined where none was ready, or its browser has crashed since. */
  async take(): Promise<Browsing | undefined> {
    const ready = this.#next;
    this.#next = undefined;
    if (--this.upcoming > 0) this.prepare();
    const browsing = await ready;
    return browsing?.fault() ? undefined : browsing;
  }

  async #open(): Promise<Browsing> {
    const context = await openContext(await this.browser.get(), this.project);
    return Browsing.open(context, { timeouts: this.project.config.timeouts });
  }
}
