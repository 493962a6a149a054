// A check that nothing could settle has left the page as it was. With no agent to ask, the test goes on without it:
// it can no longer pass, but what follows may still fail.

import type { StepContext } from "../browser/steps/step-driver";
import { readableParts } from "../language/rules/unread-lines";
import { isCheck, keyOfSteps, type Step } from "../model/step";
import type { Test } from "../model/test";
import { Unmet } from "../model/unmet";
import type { Turn } from "./resolvers";
import { Settler } from "./settle/settler";

/** What follows a wait counts on it. */
const isIdle = (step?: Step): boolean => step !== undefined && isCheck(step) && !("patient" in step && step.patient);

/** What is left to do of some readings, if the step that they have stopped at can be left out. */
function beyond(readings: Step[][], done: Step[]): Step[][] | undefined {
  const stopped = readings
    .filter((steps) => keyOfSteps(steps.slice(0, done.length)) === keyOfSteps(done))
    .map((steps) => steps.slice(done.length));
  if (stopped.length === 0 || !stopped.every(([first]) => isIdle(first))) return;
  const [rest = [], ...others] = stopped.map((steps) => steps.slice(1));
  if (others.every((other) => keyOfSteps(other) === keyOfSteps(rest))) return [rest];
  // The step that was left out would have told which reading is meant.
  return stopped.flat().every(isIdle) ? [[]] : undefined;
}

async function perform(readings: Step[][] | undefined, turn: Turn, context: StepContext): Promise<boolean> {
  if (!readings) return false;
  const done: Step[] = [];
  try {
    await new Settler({ ...turn, done }, context, false).line(readings);
    return true;
  } catch (error) {
    if (!(error instanceof Unmet) || error.status === "failed") throw error;
    return perform(beyond(readings, done), turn, context);
  }
}

/** Performs the rest of an undecided line, and tells whether the test can go on. It throws where that rest fails. */
export async function goOn(test: Test, turn: Turn, context: StepContext): Promise<boolean> {
  const { line, index, plan, pending, done } = turn;
  // The test is not where it means to start from.
  if (line.section === "precondition" || line.keyword === "given" || context.browsing.question) return false;
  if (pending) return perform(beyond([pending], []), turn, context);
  if (plan.readings) return perform(beyond(plan.readings, done), turn, context);
  const parts = done.length === 0 ? readableParts(test, index) : undefined;
  for (const readings of parts ?? []) if (!(await perform(readings, turn, context))) return false;
  return parts !== undefined;
}
