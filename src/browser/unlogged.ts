import type { BrowserContext } from "playwright-core";

/** Leaves the work's calls out of the trace. Playwright has no public way to do that. */
export function unlogged<Result>(context: BrowserContext, work: () => Promise<Result>): Promise<Result> {
  const owner = context as unknown as {
    _wrapApiCall(call: typeof work, options: { internal: true }): Promise<Result>;
  };
  return owner._wrapApiCall(work, { internal: true });
}
