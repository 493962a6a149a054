import type { Page } from "playwright-core";

/** Nearly everything is absent from a server's error page, so an absence there proves nothing. */
export function isErrorPage(page: Page): Promise<boolean> {
  return page.evaluate(() => {
    const [{ responseStatus = 200 } = {}] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return location.protocol === "chrome-error:" || responseStatus === 404 || responseStatus >= 500;
  });
}
