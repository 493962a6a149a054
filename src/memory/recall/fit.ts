// Whether the page has the element that a remembered step was made for.

import { isSameSort, placeOf, sortsOf } from "../../browser/steps/identity";
import { type Found, type StepContext, StepDriver } from "../../browser/steps/step-driver";
import { isSettled } from "../../browser/steps/waiting";
import { nameKey } from "../../model/name-key";
import { hashOf } from "../../model/neighbours";
import type { Purpose, Words } from "../../model/query";
import { type Step, targetsOf, traitsOf } from "../../model/step";
import type { Target } from "../../model/target";
import { Unmet } from "../../model/unmet";
import { goesAgainst } from "../learn/contradiction";
import { type Fingerprint, markOfPlace } from "../learn/lesson";

/** `hasOwnName` where the element's name is memory's, and not one of the line's values. */
export type Proposal = { step: Step; control?: Fingerprint; hasOwnName: boolean };

const purposeOf = (step: Step): Purpose => traitsOf(step).purpose ?? "point";
const PAUSE_MS = 40;

export class PageFit {
  constructor(private readonly context: StepContext) {}

  /** For whoever's turn it is. */
  get #driver(): StepDriver {
    return new StepDriver(this.context);
  }

  /** Tries until there is an answer or the page has settled, which is long before a step would give up. */
  async #soon<Answer>(attempt: () => Promise<Answer | undefined>): Promise<Answer | undefined> {
    const { browsing } = this.#driver;
    const deadline = Date.now() + browsing.options.timeouts.step;
    for (;;) {
      const isLast = Date.now() > deadline || (await isSettled(browsing, this.#driver.settle).catch(() => false));
      // A page that is on its way cannot be read.
      const answer = await attempt().catch(() => undefined);
      browsing.assertAlive();
      if (answer !== undefined || isLast || browsing.question) return answer;
      await Bun.sleep(PAUSE_MS);
    }
  }

  /** The address counts only once the action before has led where it leads. */
  async settled(): Promise<void> {
    await this.#soon(async () => undefined);
  }

  /** Several elements fit it, so which is meant depends on the test. */
  async isAmbiguous(step: Step, target: Target): Promise<boolean> {
    return this.#driver.search(target, purposeOf(step)).then(
      ({ matches }) => matches.length > 0,
      (error) => !(error instanceof Unmet) || error.problem.candidates !== undefined,
    );
  }

  /** What its element is called, or undefined where the page has no such element. */
  async wordsFor(proposal: Proposal, said: string): Promise<Words[] | undefined> {
    const driver = this.#driver;
    const [target] = targetsOf(proposal.step);
    if (!target) return [];
    return this.#soon(async () => {
      const [match, other] = (await driver.search(target, purposeOf(proposal.step))).matches;
      const found = match && !other ? await driver.examine(match) : undefined;
      if (!found || !(await this.#isSame(found, proposal, said))) return;
      return [await driver.ask(found, "wordsAround", found.id)];
    });
  }

  async #isSame(found: Found, { step, control, hasOwnName }: Proposal, said: string): Promise<boolean> {
    const { name = "", isControl, disabled, checked, expanded } = found.facts;
    if (disabled || (/^(click|tick)$/.test(purposeOf(step)) && goesAgainst(said, name))) return false;
    if (!control) return !isControl;
    const { names } = await this.#driver.ask(found, "neighbours", found.id, "");
    const others = names.filter((other) => nameKey(other) !== nameKey(name)).map(hashOf);
    const [target = {}] = targetsOf(step);
    if (control.place && control.place !== markOfPlace(await placeOf(found, target, this.#driver))) return false;
    // One address may show many views. Half of the controls around it must be those of before.
    const kept = control.others.filter((mark) => others.includes(mark));
    return (
      isSameSort(control, await sortsOf(found, this.#driver)) &&
      (control.name === undefined || nameKey(control.name) === nameKey(name)) &&
      !(hasOwnName && control.others.includes(hashOf(name))) &&
      (!traitsOf(step).onlyPresses || control.isOn === (checked ?? expanded)) &&
      kept.length * 2 >= Math.min(control.others.length, others.length)
    );
  }
}
