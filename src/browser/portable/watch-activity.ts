import type { BrowserContext, Page, Request } from "playwright-core";

export type Activity = {
  /** Whether a navigation, script, fetch or XHR is in flight. */
  isBusy(): boolean;
  /** Milliseconds since the last request ended, the DOM changed or the page said that it is loading. */
  quietFor(page: Page): Promise<number>;
  settled(page: Page, quiet: number, timeout?: number): Promise<void>;
};

/** Tells when a page has settled. It also opens closed shadow roots, which would hide their content from every check. */
export async function watchActivity(context: BrowserContext): Promise<Activity> {
  // A request is awaited until a deadline, so that streams and long polls do not block for ever.
  const deadlines = new Map<Request, number>();
  let lastRequest = 0;
  const end = (request: Request) => {
    if (deadlines.delete(request)) lastRequest = Date.now();
  };
  context.on("request", (request) => {
    if (/^(document|script|fetch|xhr)$/.test(request.resourceType())) deadlines.set(request, Date.now() + 10_000);
  });
  context.on("response", (response) => {
    if (deadlines.has(response.request())) deadlines.set(response.request(), Date.now() + 2_000);
  });
  context.on("requestfinished", end).on("requestfailed", end);
  await context.addInitScript(() => {
    const state = { lastChange: performance.now(), hasClosedRoots: false };
    window.pageActivity = state;
    const observer = new MutationObserver(() => Object.assign(state, { lastChange: performance.now() }));
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (init) {
      state.hasClosedRoots ||= init.mode === "closed";
      const root = attachShadow.call(this, { ...init, mode: "open" });
      observer.observe(root, everything);
      return root;
    };
    observer.observe(document, everything);
  });

  const isBusy = () => [...deadlines.values()].some((deadline) => deadline > Date.now());
  const quietFor = async (page: Page) => {
    const inFrame = () => {
      const spinners = document.querySelectorAll("[aria-busy=true], [role=progressbar]:not([aria-valuenow])");
      const isLoading =
        [...spinners].some((spinner) => spinner.checkVisibility({ opacityProperty: true, visibilityProperty: true })) ||
        /^\s*loading(…|\.{3})?\s*$/im.test(document.body?.innerText ?? "");
      return isLoading ? 0 : performance.now() - (window.pageActivity?.lastChange ?? 0);
    };
    const frames = page.frames().filter((frame) => frame.url() !== "");
    const times = await Promise.all(frames.map((frame) => frame.evaluate(inFrame).catch(() => 0)));
    return isBusy() ? 0 : Math.min(Date.now() - lastRequest, ...times);
  };
  const settled = async (page: Page, quiet: number, timeout = 5_000) => {
    const start = Date.now();
    const waited = () => Date.now() - start;
    const sleep = (time: number) => new Promise((resolve) => setTimeout(resolve, time));
    while (Math.min(waited(), await quietFor(page)) < quiet) {
      // Time is up, but an answer that has just come still has to be drawn.
      if (waited() >= timeout + (isBusy() ? 10_000 : 0))
        return void (await sleep(Math.max(0, lastRequest + quiet - Date.now())));
      await sleep(50);
    }
  };
  return { isBusy, quietFor, settled };
}
