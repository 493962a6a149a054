import type { Browser } from "playwright-core";
import { type LaunchOptions, launchBrowser } from "./launch";
import { raceDeadline } from "./race-deadline";

/** A run's one browser: started when first needed, and again after a crash, which then costs only one test. */
export class SharedBrowser implements AsyncDisposable {
  #current?: Promise<Browser>;

  constructor(private readonly options: LaunchOptions) {}

  get(): Promise<Browser> {
    this.#current =
      this.#current?.then((browser) => (browser.isConnected() ? browser : launchBrowser(this.options))) ??
      launchBrowser(this.options);
    return this.#current;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const browser = await this.#current?.catch(() => undefined);
    if (browser) await raceDeadline(browser.close(), 5_000).catch(() => {});
  }
}
