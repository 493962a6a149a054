import type { Performed } from "../../model/performed";
import { type Conditional, kindOf, type Step } from "../../model/step";
import { Unmet } from "../../model/unmet";
import { type Setting, StepDriver } from "./step-driver";
import { isSettled, quietTime } from "./waiting";

async function holds({ condition }: Conditional, driver: StepDriver): Promise<boolean> {
  const start = Date.now();
  // Banners often come a moment after the page is quiet, so this waits as long as after typing.
  const settle = { since: driver.history.lastAction.at, quiet: quietTime(driver.browsing.options.timeouts, true) };
  for (;;) {
    const isLast =
      Date.now() - start > driver.browsing.options.timeouts.step || (await isSettled(driver.browsing, settle));
    try {
      await kindOf(condition).perform(
        condition,
        new StepDriver({ ...driver.setting, healer: undefined }, condition, true),
      );
      return true;
    } catch (error) {
      if (!(error instanceof Unmet) || error.options.final) throw error;
      if (isLast) return false;
    }
    await Bun.sleep(50);
  }
}

/** Performs one step on the page, and tells how. It throws Unmet where the page does not allow the step. */
export async function perform(step: Step, setting: Setting, onStart?: (soFar: Performed) => void): Promise<Performed> {
  const driver = new StepDriver(setting, step);
  onStart?.(driver.performed);
  if (step.kind !== "if") await kindOf(step).perform(step, driver);
  else if (await holds(step, driver)) for (const click of step.clicks) await kindOf(click).perform(click, driver);
  const { findings = [], heals = [] } = setting.healer ?? {};
  return { ...driver.performed, ...(findings.length > 0 && { found: findings }), ...(heals.length > 0 && { heals }) };
}
