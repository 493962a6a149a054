import type { BrowserContext, Page } from "playwright-core";

/** A context's tabs, in the order they opened. As for a person, a new one comes to the front. */
export class Tabs {
  readonly all: Page[] = [];
  /** Tabs that were in front, the current one last. */
  #history: Page[] = [];

  constructor(
    context: BrowserContext,
    private readonly onFront: (page: Page) => void,
  ) {
    context.on("page", (page) => {
      this.all.push(page);
      this.show(page);
      page.on("close", () => {
        if (this.open.length > 0) this.onFront(this.front);
      });
    });
  }

  get open(): Page[] {
    return this.all.filter((page) => !page.isClosed());
  }

  get front(): Page {
    return this.#history.findLast((page) => !page.isClosed()) ?? (this.#history.at(-1) as Page);
  }

  get previous(): Page | undefined {
    return this.#history.findLast((page) => !page.isClosed() && page !== this.front);
  }

  show(page: Page): void {
    this.#history = [...this.#history.filter((other) => other !== page), page];
    this.onFront(page);
  }
}
