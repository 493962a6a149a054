// A check that already holds before the action that it follows says little about that action.

import { definitionOf } from "../browser/steps/definitions";
import { History } from "../browser/steps/history";
import { type Setting, StepDriver } from "../browser/steps/step-driver";
import { isCheck, type Step } from "../model/step";
import { variablesIn } from "../model/value";
import type { Plan } from "./recordings/plan";

/** These read only what the action brings, or say themselves that nothing should change. */
const isAboutChange = (step: Step): boolean =>
  !/^(message|download|newTab)$/.test(step.kind) && !("still" in step && step.still);
const LEAVES_THE_PAGE = /^(pause|remember|scroll)$/;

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
  async before(action: Step, setting: Setting): Promise<void> {
    const at = this.#ahead.indexOf(action);
    if (at < 0 || isCheck(action) || LEAVES_THE_PAGE.test(action.kind) || action.kind === "open") return;
    const rest = this.#ahead.slice(at + 1);
    const end = rest.findIndex((step) => !step || !(isCheck(step) || LEAVES_THE_PAGE.test(step.kind)));
    for (const check of rest.slice(0, end < 0 ? undefined : end)) {
      if (!check || !isCheck(check) || !isAboutChange(check) || this.#held.has(check)) continue;
      const isAnswerable =
        !setting.browsing.question && variablesIn(check).every((name) => setting.variables.has(name));
      const driver = new StepDriver({ ...setting, history: new History(), healer: undefined }, check, true);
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
