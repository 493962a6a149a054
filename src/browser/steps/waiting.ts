// How long a step keeps trying, and when a page counts as settled.

import { messageOf } from "../../base/errors";
import { failed, Unmet } from "../../model/unmet";
import type { Browsing } from "../browsing";
import { isUnsteady } from "../find";

export type Patience = {
  timeout: number;
  /** The line stated the timeout, so a request in flight does not stretch it. */
  isExact?: boolean;
  /** Set for checks that are true too early: the quiet time that must have passed since `since`, and whether timers count. */
  settle?: { quiet: number; since: number; timers?: boolean };
};

/** The longest waits between tries, for the changes of which a page gives no sign. */
const PAUSES = [10, 20, 40, 60, 100];
const DRAWING_MS = 300;
const REDRAW_MS = 2_000;
const LONGEST_TIMER_MS = 2_000;

/** Pages debounce typing, so that needs a longer quiet time. */
export function quietTime({ quiet }: { quiet: number }, hasTyped: boolean): number {
  return quiet * (hasTyped ? 2.5 : 1);
}

function isTimerDue(browsing: Browsing): Promise<boolean> {
  return browsing.read(() => browsing.activity.isTimerDue(browsing.page));
}

export async function isSettled(
  browsing: Browsing,
  { quiet, since, timers }: NonNullable<Patience["settle"]>,
): Promise<boolean> {
  if (browsing.requests.isHolding()) return true;
  if (Date.now() - since < quiet || browsing.isBusy) return false;
  if (timers && (await isTimerDue(browsing))) return false;
  return (await browsing.read(() => browsing.activity.quietFor(browsing.page))) >= quiet;
}

/** A choice often has the server draw the form anew, which would swallow what is typed meanwhile. True if it asked for anything. */
export async function awaitRedraw(browsing: Browsing, settle: NonNullable<Patience["settle"]>): Promise<boolean> {
  if (!browsing.isBusy)
    return browsing.requests.sinceAction().some(({ purpose }) => purpose === "read" || purpose === "write");
  const deadline = Date.now() + REDRAW_MS;
  while (Date.now() < deadline && !(await isSettled(browsing, settle))) await Bun.sleep(20);
  return true;
}

/**
 * Tells, each time it is asked, whether a request is in flight or its answer may not have been drawn yet.
 * A page that polls is never idle for long, so answers count only for `limit` after the first lull past `limit`.
 */
function answerWatch(browsing: Browsing, limit: number, drawing: number): () => boolean {
  const start = Date.now();
  let wasBusy = false;
  let answeredAt = 0;
  let lull: number | undefined;
  return () => {
    const now = Date.now();
    if (wasBusy) answeredAt = now;
    wasBusy = browsing.isBusy;
    if (wasBusy) return true;
    if (now - start >= limit) lull ??= now;
    return now - answeredAt < drawing && now - (lull ?? now) < limit;
  };
}

/** Waits for the page to change, after a try that began at `triedAt`. One that always changes gets most of the time. */
export async function pauseAfter(browsing: Browsing, round: number, triedAt: number): Promise<void> {
  const longest = PAUSES[round] ?? 100;
  await Promise.all([browsing.nextChange(longest), Bun.sleep(Math.min(longest, 5 + 2 * (Date.now() - triedAt)))]);
}

/**
 * Repeats an attempt until it holds. It gives up at the timeout, but not while a request may still bring the answer.
 * With `settle` it must hold on a settled page or, where the page never settles, for the whole timeout.
 */
export async function retry<Result>(
  browsing: Browsing,
  { timeout, isExact, settle }: Patience,
  attempt: (isLate: boolean) => Promise<Result>,
): Promise<Result> {
  const { step, navigation } = browsing.options.timeouts;
  const start = Date.now();
  let heldSince: number | undefined;
  const isAnswerDue = settle ? answerWatch(browsing, step, settle.quiet) : answerWatch(browsing, timeout, DRAWING_MS);
  for (let round = 0; ; round++) {
    const waited = Date.now() - start;
    // Asked before the attempt, which says nothing of an answer that arrives while it reads.
    const isAwaiting = isAnswerDue();
    const isLate = waited >= timeout && (isExact || !isAwaiting || waited >= Math.max(timeout, navigation));
    try {
      const wasSettled = !settle || (await isSettled(browsing, settle));
      const result = await attempt(isLate);
      heldSince ??= Date.now();
      const needed = isAwaiting || browsing.isBusy ? Math.max(step, navigation) : step;
      const overtime = Date.now() - heldSince - needed;
      if (wasSettled || overtime >= LONGEST_TIMER_MS) return result;
      if (overtime >= 0 && !(settle?.timers && (await isTimerDue(browsing)))) return result;
    } catch (error) {
      browsing.assertAlive();
      const unmet = error instanceof Unmet ? error : unsteadiness(error);
      if (unmet.options.final || isLate) throw unmet;
      heldSince = undefined;
    }
    // Once it holds, it only waits for the page to stay as it is.
    await (heldSince ? Bun.sleep(PAUSES[round] ?? 100) : pauseAfter(browsing, round, start + waited));
    browsing.assertAlive();
  }
}

function unsteadiness(error: unknown): Unmet {
  if (!isUnsteady(error)) throw error;
  return failed("The page kept changing, so it could not be read.", { actual: messageOf(error).split("\n")[0] });
}
