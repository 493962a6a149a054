// One browser for all the test files that a process runs. Nobody closes it: it quits with the process.
import { afterAll } from "bun:test";
import type { Browser } from "playwright-core";
import { SharedBrowser } from "../../src/browser/shared-browser";
import { needsSlowTier } from "./tiers";

class TestBrowser extends SharedBrowser {
  latest?: Browser;

  override async get(): Promise<Browser> {
    needsSlowTier("a browser");
    this.latest = await super.get();
    return this.latest;
  }
}

const browser = new TestBrowser({ env: process.env, headless: true });

/**
 * Call it at the top of a file or a `describe`, at whose end any context that is still open is closed.
 * Each test takes a fresh context. One that crashes or reconfigures a browser launches its own.
 */
export function sharedBrowser(): SharedBrowser {
  afterAll(() => Promise.all(browser.latest?.contexts().map((context) => context.close()) ?? []));
  return browser;
}
