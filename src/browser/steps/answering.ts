// What must be over before a test goes on or ends: the app's answer to the last action, and what that puts in doubt.
import {
  changesPage,
  describeStep,
  enters,
  isCheck,
  isNegated,
  type Step,
  saysStill,
  traitsOf,
} from "../../model/step";
import { failed, final, Unmet, undecided } from "../../model/unmet";
import type { Wanted } from "../portable/await-answers";
import type { Outlasting } from "../portable/watch-answers";
import { serverError } from "./checks/error-pages";
import type { StepContext, StepDriver } from "./step-driver";

const leavesPage = (step: Step): boolean => traitsOf(step).changes === "address";

/** The longest timers behind which an action's own work may be waiting. Pages take longer over what is typed. */
const timersAfter = (hasTyped: boolean): number => (hasTyped ? 2_000 : 1_000);

/** What a step, or the test's end, waits for besides writes and navigations. */
export function wantedBefore(next: Step | "end", hasTyped: boolean): Wanted {
  // Pages save what is typed after a pause, and leaving must not cut that off.
  if (next === "end") return hasTyped ? { timers: timersAfter(hasTyped) } : {};
  if (leavesPage(next)) return { timers: timersAfter(hasTyped) };
  // What arrives late in a new view would overwrite a form, but it takes nothing from a click.
  return { wiring: enters(next, "text", "option", "files") || traitsOf(next).isChoice ? "route" : "document" };
}

/** The same for a check and its opposite. */
function subjectOf(step: Step): string {
  return describeStep({ ...step, not: undefined } as Step);
}

/** Whether a later check says that the state which this one found has ended, as the test then means it to. */
export function isOpposite(step: Step, later: Step): boolean {
  return isNegated(step) !== isNegated(later) && subjectOf(step) === subjectOf(later);
}

/** Whether a check that is about to be made could hold on the page as it was before the action, and not on its answer. */
export async function isEarly(step: Step, { browsing, history, heldBefore }: StepContext): Promise<boolean> {
  if (!heldBefore || !holdsAtOnce(step) || browsing.question) return false;
  return browsing.read(() => browsing.answers.isPending(browsing.page, timersAfter(history.lastAction.typed)));
}

/** The other checks wait for the page to settle anyway. */
const holdsAtOnce = (step: Step): boolean => isCheck(step) && !isNegated(step) && !saysStill(step);

/**
 * A check that held before the action too says that something stays, as after a search or beside a deleted row. The old
 * page is no evidence for that, so an early check must be made `again` after the answer.
 */
export function outlasting(
  step: Step,
  { context, history, performed }: StepDriver,
  again: () => Promise<void>,
): Outlasting | undefined {
  const { heldBefore } = context;
  // A message that the action has written again is its answer, and may go.
  if (!heldBefore || !holdsAtOnce(step) || /^(repeat|notice)$/.test(performed.way ?? "")) return;
  const timers = timersAfter(history.lastAction.typed);
  if (heldBefore === true) performed.outlasts = timers;
  const check = async (): Promise<void> => {
    if (heldBefore !== true && !(await heldBefore())) return;
    performed.outlasts = timers;
    await named(step, again);
  };
  return { timers, check };
}

/** Makes a check, whose failure then only says which check it was. */
function named(step: Step, check: () => Promise<void>): Promise<void> {
  return check().catch((error) => {
    if (!(error instanceof Unmet)) throw error;
    throw new Unmet(error.status, { ...error.problem, reason: describeStep(step) });
  });
}

/** Keeps a check that has held, to be made `again` if a write is refused. */
export function hold(
  step: Step,
  { browsing, history }: StepContext,
  again: () => Promise<void>,
  outlasts?: Outlasting,
): void {
  for (const [earlier, release] of history.held) if (isOpposite(earlier, step)) release();
  history.held.set(
    step,
    browsing.answers.hold(browsing.page, () => named(step, again), outlasts),
  );
}

async function checkAgain({ browsing }: StepContext): Promise<void> {
  const { answers, page } = browsing;
  const doubts = await browsing.read(() => answers.inDoubt(page));
  for (const { since, check } of doubts)
    await check().catch((error) => {
      if (!(error instanceof Unmet)) throw error;
      throw (error.status === "failed" ? failed : undecided)(
        `The check that ${error.message} held only until ${since}.`,
        {
          expected: error.problem.expected,
          actual: error.problem.actual,
          hint: 'If that is meant, add a line that says so, as in: Verify "Saving" disappears.',
        },
      );
    });
}

/** Waits until the last action has been answered. It throws if the answer undoes a check, or is a server error. */
export async function finishAnswering(context: StepContext, next: Step | "end"): Promise<void> {
  const { browsing, history } = context;
  const { answers } = browsing;
  // A native dialog freezes the page until a step answers it.
  if (browsing.question) return;
  try {
    context.network?.assertNoRefusal();
    const { page, turn } = browsing;
    const turnAt = turn?.page === page ? turn.at : undefined;
    await browsing.read(() => answers.wait(page, { ...wantedBefore(next, history.lastAction.typed), turnAt }));
    browsing.turn = { page, at: Date.now() };
    await checkAgain(context);
    const status = answers.unexpectedStatus(browsing.page) ?? 0;
    if (status < 500) return;
    answers.accept(browsing.page);
    throw serverError(status);
  } catch (error) {
    if (browsing.question) return;
    if (!(error instanceof Unmet)) throw error;
    history.undone = final(error);
    throw history.undone;
  }
}

/** `next` is the first step of the next line, where that is known. What the answer undoes then counts against this line. */
export async function afterLine(context: StepContext, next: Step | "end" | undefined): Promise<void> {
  const { browsing, history } = context;
  // An agent is told of it once, and could otherwise carry on as if nothing had happened.
  const { undone } = history;
  history.undone = undefined;
  if (undone) throw undone;
  if (!next || (next !== "end" && !changesPage(next))) return;
  context.network?.assertNoRefusal();
  const { answers } = browsing;
  const hasWritten = answers.activity.requests.sinceAction().some(({ purpose }) => purpose === "write");
  if (next === "end" || hasWritten || answers.holdsEarlyChecks() || answers.unexpectedStatus(browsing.page))
    await browsing.untilStopped(finishAnswering(context, next)).finally(() => {
      history.undone = undefined;
    });
  const status = answers.unexpectedStatus(browsing.page);
  if (status && !browsing.question && (next === "end" || leavesPage(next)))
    throw undecided(`The page answered with HTTP ${status}, and no line says that it should.`, {
      hint: `If that is expected, check what the page says, or write: Verify the HTTP status is ${status}.`,
    });
  if (next !== "end") return;
  history.unfilled.assertNone();
  await context.network?.assertMocksAsked();
}
