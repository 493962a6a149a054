import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { action } from "../kind";

export const pause = action({
  schema: z.object({
    kind: z.literal("pause"),
    /** Left out to wait until the page has settled. */ ms: z.number().nonnegative().optional(),
  }),
  describe: ({ ms }) => (ms === undefined ? "wait for the page to settle" : `wait ${ms / 1000} s`),
  async perform({ ms }, driver) {
    if (ms === undefined) await driver.until(async () => {}, { settled: true });
    else
      await setTimeout(Math.min(ms, driver.browsing.options.timeouts.test), undefined, {
        signal: AbortSignal.any(
          [driver.browsing.options.signal, driver.setting.cancelled].filter((one) => one !== undefined),
        ),
      });
    // What came and went during a wait is missed by a script too.
    if (!driver.browsing.question)
      await driver.browsing.read(async () => driver.browsing.passingTexts?.restart(driver.page));
  },
  print: ({ ms }, _, printer) => (ms === undefined ? printer.settled() : [`await page.waitForTimeout(${ms});`]),
});
