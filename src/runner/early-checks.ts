// A check that already holds before the action that it follows says little about that action.

import { definitionOf } from "../browser/steps/definitions";
import { History } from "../browser/steps/history";
import { type StepContext, StepDriver } from "../browser/steps/step-driver";
import { enters, isCheck, type Step, traitsOf } from "../model/step";
import { variablesIn } from "../model/value";
import type { Plan } from "./recordings/plan";

/** These read only what the action brings, or say themselves that nothing should change. */
const isAboutChange = (step: Step): boolean => traitsOf(step).reads !== "effect" && !("still" in step && step.still);
const changesPage = (step: Step): boolean => !isCheck(step) && traitsOf(step).changes !== "nothing";

export class EarlyChecks {
  readonly #ahead: (Step | undefined)[];
  readonly #held = new Map<Step, boolean>();

  constructor(plans: Plan[]) {
    // Nothing is known of what lies beyond a line that an agent has yet to take.
    this.#ahead = plans.flatMap(({ steps }): (Step | undefined)[] => steps ?? [undefined]);
  }

  heldBefore(check: Step): boolean | undefined {
    return this.#held.get(check);
  }

  /** Tries the checks that follow an action once. A replay does so too: the app may have changed. */
  async before(action: Step, context: StepContext): Promise<void> {
    const at = this.#ahead.indexOf(action);
    if (at < 0 || !changesPage(action) || enters(action, "address")) return;
    const rest = this.#ahead.slice(at + 1);
    const end = rest.findIndex((step) => !step || changesPage(step));
    for (const check of rest.slice(0, end < 0 ? undefined : end)) {
      if (!check || !isCheck(check) || !isAboutChange(check) || this.#held.has(check)) continue;
      const isAnswerable =
        !context.browsing.question && variablesIn(check).every((name) => context.variables.has(name));
      const driver = new StepDriver({ ...context, history: new History(), healer: undefined }, check, true);
      this.#held.set(
        check,
        isAnswerable &&
          (await definitionOf(check)
            .perform(check, driver)
            .then(
              () => true,
              () => false,
            )),
      );
    }
  }
}
