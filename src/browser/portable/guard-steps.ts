import type { Page } from "playwright-core";
import type { Wanted } from "./await-answers";
import { isUnloaded } from "./is-unloaded";
import type { Answers } from "./watch-answers";

type CheckOptions = {
  /** That of an error page which the test expects. */
  status?: number;
  /** The check is of a state that will end. */
  isPassing?: boolean;
  /** The check held before the last action too, so it must outlast the answer, and timers of up to this length. */
  outlasts?: number;
};

export type Guard = {
  /** Waits until the last action has been answered, and makes again the checks that the answer puts in doubt. */
  answered(page: Page, wanted?: Wanted): Promise<void>;
  /** The same, and then marks the start of the next action. */
  beforeAction(page: Page, wanted?: Wanted): Promise<void>;
  check(page: Page, check: () => Promise<unknown>, options?: CheckOptions): Promise<void>;
  /** Waits until an absence means something, and throws if it does not. */
  beforeAbsence(page: Page, quiet: number): Promise<void>;
  end(page: Page, wanted?: Wanted): Promise<void>;
};

/** Keeps a script from passing on a page that has not finished answering, or that answered with an error. */
export function guardSteps(answers: Answers): Guard {
  const assertExpected = (page: Page, from: number) => {
    const status = answers.unexpectedStatus(page) ?? 0;
    if (status >= from) throw new Error(`The page answered with HTTP ${status}.`);
  };
  const answered = async (page: Page, wanted?: Wanted) => {
    await answers.wait(page, wanted);
    for (const { check } of await answers.inDoubt(page)) await check();
    assertExpected(page, 500);
  };
  return {
    answered,
    async beforeAction(page, wanted) {
      await answered(page, wanted);
      await answers.begin(page);
    },
    async check(page, check, { status, isPassing, outlasts } = {}) {
      const isEarly = outlasts && (await answers.isPending(page, outlasts));
      await check();
      if (answers.statusOf(page) === status) answers.accept(page);
      assertExpected(page, 400);
      if (!isPassing) answers.hold(page, check, isEarly ? { timers: outlasts, check } : undefined);
    },
    async beforeAbsence(page, quiet) {
      await answers.activity.settled(page, quiet, { timers: true });
      if (isUnloaded(page)) throw new Error("The page did not load.");
      const lost = answers.activity.requests.lostData();
      if (lost) throw new Error(`An absence proves nothing, since ${lost.description}.`);
    },
    async end(page, wanted) {
      await answered(page, wanted);
      assertExpected(page, 400);
    },
  };
}
