import { setTimeout } from "node:timers/promises";
import type { Definition } from "../definition";

export const pause: Definition<"pause"> = {
  async perform({ ms }, driver) {
    if (ms === undefined) await driver.until(async () => {}, { settled: true });
    else
      await setTimeout(Math.min(ms, driver.browsing.options.timeouts.test), undefined, {
        signal: AbortSignal.any(
          [driver.browsing.options.signal, driver.context.cancelled].filter((one) => one !== undefined),
        ),
      });
    // What came and went during a wait is missed by a script too.
    if (!driver.browsing.question)
      await driver.browsing.read(async () => driver.browsing.passingTexts?.restart(driver.page));
  },
  print: ({ ms }, _, printer) => (ms === undefined ? printer.settled() : [`await page.waitForTimeout(${ms});`]),
};
