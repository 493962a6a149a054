// One browser for all the test files that a process runs. Nobody closes it: it quits with the process.
import { afterAll } from "bun:test";
import { tmpdir } from "node:os";
import type { Browser } from "playwright-core";
import { temporaryFolder } from "../../src/base/temporary-folder";
import { SharedBrowser } from "../../src/browser/shared-browser";
import { needsSlowTier } from "./tiers";

class TestBrowser extends SharedBrowser {
  latest?: Browser;
  #starting?: Promise<Browser>;

  override async get(): Promise<Browser> {
    needsSlowTier("a browser");
    if (this.latest?.isConnected()) return this.latest;
    this.#starting ??= this.#start();
    this.latest = await this.#starting;
    return this.latest;
  }

  /** `bun test` runs no exit handler, so the profile goes where the next process will clear it away. */
  async #start(): Promise<Browser> {
    const usual = tmpdir();
    process.env.TMPDIR = temporaryFolder("browser");
    return await super.get().finally(() => {
      process.env.TMPDIR = usual;
      this.#starting = undefined;
    });
  }
}

const browser = new TestBrowser({ env: { ...process.env }, headless: true });

/**
 * Call it at the top of a file or a `describe`, at whose end any context that is still open is closed.
 * Each test takes a fresh context. One that crashes or reconfigures a browser launches its own.
 */
export function sharedBrowser(): SharedBrowser {
  afterAll(() => Promise.all(browser.latest?.contexts().map((context) => context.close()) ?? []));
  return browser;
}
