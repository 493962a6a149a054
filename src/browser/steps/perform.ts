import type { Performed } from "../../model/performed";
import { changesPage, isCheck, type Step, traitsOf } from "../../model/step";
import { Unmet } from "../../model/unmet";
import { finishAnswering, hold, isEarly, outlasting } from "./answering";
import { noteKind } from "./checks/none-found";
import { definitionOf } from "./definitions";
import { explain } from "./misses/explain";
import { isOffPage } from "./network-values";
import { type StepContext, StepDriver } from "./step-driver";

/** Performs one step on the page, and tells how. It throws Unmet where the page does not allow the step. */
export async function perform(
  step: Step,
  context: StepContext,
  onStart?: (soFar: Performed) => void,
): Promise<Performed> {
  const driver = new StepDriver(context, step);
  onStart?.(driver.performed);
  context.history.unfilled.stepBegun();
  for (const value of traitsOf(step).credentials?.(step) ?? []) context.variables.hideTyped(value);
  if (changesPage(step)) {
    await finishAnswering(context, step);
    for (const check of context.checksAhead ?? []) await noteKind(check, driver);
  }
  if (!isCheck(step)) context.browsing.turn = undefined;
  const wasEarly = await isEarly(step, context);
  try {
    await definitionOf(step).perform(step, driver);
  } catch (error) {
    if (error instanceof Unmet && error.status === "failed" && context.history.unfilled.unworked)
      throw context.history.unfilled.unworked;
    if (error instanceof Unmet && error.options.miss)
      Object.assign(error.problem, await explain(error.options.miss, step, driver));
    const isPageBlamed =
      error instanceof Unmet && error.status === "failed" && isCheck(step) && !isOffPage(step, context);
    throw (isPageBlamed && context.network?.doubtAbout(error)) || error;
  }
  if (isCheck(step)) {
    const later = { ...context, boxTracker: undefined, cancelled: undefined };
    const again = (isGlance: boolean) => definitionOf(step).perform(step, new StepDriver(later, step, isGlance));
    // What must stay may be drawn anew, so it gets the usual time.
    const outlasts = outlasting(step, driver, () => again(false));
    hold(step, context, () => again(true), wasEarly ? outlasts : undefined);
  }
  context.history.unfilled.stepDone();
  const { findings = [], heals = [] } = context.healer ?? {};
  // A later step may still add to it.
  return Object.assign(driver.performed, context.browsing.standIns, {
    ...(findings.length > 0 && { found: findings }),
    ...(heals.length > 0 && { heals }),
  });
}
