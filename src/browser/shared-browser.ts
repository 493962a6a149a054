import type { Browser } from "playwright-core";
import { raceDeadline } from "../base/race-deadline";
import { connectBrowser } from "./connect";
import { type LaunchOptions, launchBrowser } from "./launch";

export interface BrowserOptions extends LaunchOptions {
  /** The address of a Playwright server or a CDP endpoint, whose browser is used and left running. */
  connect?: string;
}

/** A run's one browser: started when first needed, and again after a crash, which then costs only one test. */
export class SharedBrowser implements AsyncDisposable {
  #current?: Promise<Browser>;

  constructor(private readonly options: BrowserOptions) {}

  get(): Promise<Browser> {
    this.#current =
      this.#current?.then((browser) => (browser.isConnected() ? browser : this.#start())) ?? this.#start();
    return this.#current;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const browser = await this.#current?.catch(() => undefined);
    if (browser) await raceDeadline(browser.close(), 5_000).catch(() => {});
  }

  #start(): Promise<Browser> {
    const { connect, timeoutMs } = this.options;
    return connect === undefined ? launchBrowser(this.options) : connectBrowser(connect, timeoutMs);
  }
}
