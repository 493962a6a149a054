import { Unmet } from "../browser/unmet";
import type { Performed } from "./performed";
import { type Setting, Stage } from "./stage";
import { type Conditional, kindOf, type Step } from "./step";
import { isSettled, quietTime } from "./waiting";

async function holds({ condition }: Conditional, stage: Stage): Promise<boolean> {
  const start = Date.now();
  // Banners often come a moment after the page is quiet, so this waits as long as after typing.
  const settle = { since: stage.history.lastAction.at, quiet: quietTime(stage.scene.options.timeouts, true) };
  for (;;) {
    const isLast = Date.now() - start > stage.scene.options.timeouts.step || (await isSettled(stage.scene, settle));
    try {
      await kindOf(condition).perform(condition, new Stage({ ...stage.setting, guide: undefined }, condition, true));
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
  const stage = new Stage(setting, step);
  onStart?.(stage.performed);
  if (step.kind !== "if") await kindOf(step).perform(step, stage);
  else if (await holds(step, stage)) for (const click of step.clicks) await kindOf(click).perform(click, stage);
  const { findings = [], heals = [] } = setting.guide ?? {};
  return { ...stage.performed, ...(findings.length > 0 && { found: findings }), ...(heals.length > 0 && { heals }) };
}
