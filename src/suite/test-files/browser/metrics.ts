// After each of its screenshots, Chromium puts back the screen that Playwright's own session asked for.
import type { Page } from "playwright-core";
import { z } from "zod";

const Metrics = z.looseObject({
  width: z.number(),
  height: z.number(),
  deviceScaleFactor: z.number(),
  mobile: z.boolean(),
});

/** Playwright can change a page's scale, and whether it is mobile, only through these. Its version is pinned. */
type OwnSession = { _client: { send(method: string, params: object): Promise<unknown> }; _metricsOverride: object };
type Internals = { _connection: { toImpl?(page: Page): { delegate: { _mainFrameSession: OwnSession } } } };

/** Makes Playwright ask for the screen that another client is about to set, so that it lasts. */
export async function keepMetrics(page: Page, params: unknown): Promise<void> {
  const metrics = Metrics.parse(params);
  const { width, height, deviceScaleFactor, mobile } = metrics;
  const own = (page as unknown as Internals)._connection.toImpl?.(page).delegate._mainFrameSession;
  if (!own && (mobile || deviceScaleFactor > 1))
    throw new Error("On a Playwright server only the size can be set. Set device in .zibby.config.mjs.");
  if (width > 0 && height > 0) await page.setViewportSize({ width, height });
  if (!own) return;
  await own._client.send("Emulation.setDeviceMetricsOverride", metrics);
  own._metricsOverride = metrics;
}
