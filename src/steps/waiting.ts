// How long a step keeps trying, and when a page counts as settled.
import type { Scene } from "../browser/scene";
import { failed, Unmet } from "../browser/unmet";
import { messageOf, ZibbyError } from "../errors";

export type Patience = {
  timeout: number;
  /** The line stated the timeout, so a request in flight does not stretch it. */
  isExact?: boolean;
  /** Set for checks that are true too early: the quiet time that must have passed since `since`. */
  settle?: { quiet: number; since: number };
};

/** A navigation or a re-render took the ground from under a look at the page. */
const UNSTEADY =
  /context was destroyed|Cannot find context|detached|navigat|has been closed|changed while it was being read|zibbyProbe|reading '\w+'/i;
const PAUSES = [10, 20, 40, 60, 100];
const DRAWING_MS = 300;
const REDRAW_MS = 2_000;

/** Pages debounce typing, so that needs a longer quiet time. */
export function quietTime({ quiet }: { quiet: number }, hasTyped: boolean): number {
  return quiet * (hasTyped ? 2.5 : 1);
}

export async function isSettled(scene: Scene, { quiet, since }: NonNullable<Patience["settle"]>): Promise<boolean> {
  if (Date.now() - since < quiet || scene.isBusy) return false;
  return (await scene.read(() => scene.activity.quietFor(scene.page))) >= quiet;
}

/** A choice often has the server draw the form anew, which would swallow what is typed meanwhile. True if it waited. */
export async function awaitRedraw(scene: Scene, settle: NonNullable<Patience["settle"]>): Promise<boolean> {
  if (!scene.isBusy) return false;
  const deadline = Date.now() + REDRAW_MS;
  while (Date.now() < deadline && !(await isSettled(scene, settle))) await Bun.sleep(20);
  return true;
}

/**
 * Tells, each time it is asked, whether a request is in flight or its answer may not have been drawn yet.
 * A page that polls is never idle for long, so answers count only for `limit` after the first lull past `limit`.
 */
function answerWatch(scene: Scene, limit: number, drawing: number): () => boolean {
  const start = Date.now();
  let wasBusy = false;
  let answeredAt = 0;
  let lull: number | undefined;
  return () => {
    const now = Date.now();
    if (wasBusy) answeredAt = now;
    wasBusy = scene.isBusy;
    if (wasBusy) return true;
    if (now - start >= limit) lull ??= now;
    return now - answeredAt < drawing && now - (lull ?? now) < limit;
  };
}

/**
 * Repeats an attempt until it holds. It gives up at the timeout, but not while a request may still bring the answer.
 * With `settle` it must hold on a settled page or, where the page never settles, for the whole timeout.
 */
export async function retry<Result>(
  scene: Scene,
  { timeout, isExact, settle }: Patience,
  attempt: (isLate: boolean) => Promise<Result>,
): Promise<Result> {
  const { step, navigation } = scene.options.timeouts;
  const start = Date.now();
  let heldSince: number | undefined;
  const isAnswerDue = settle ? answerWatch(scene, step, settle.quiet) : answerWatch(scene, timeout, DRAWING_MS);
  for (let round = 0; ; round++) {
    const waited = Date.now() - start;
    // Asked before the attempt, which says nothing of an answer that arrives while it reads.
    const isAwaiting = isAnswerDue();
    const isLate = waited >= timeout && (isExact || !isAwaiting || waited >= Math.max(timeout, navigation));
    try {
      const wasSettled = !settle || (await isSettled(scene, settle));
      const result = await attempt(isLate);
      heldSince ??= Date.now();
      const needed = isAwaiting || scene.isBusy ? Math.max(step, navigation) : step;
      if (wasSettled || Date.now() - heldSince >= needed) return result;
    } catch (error) {
      scene.assertAlive();
      const unmet = error instanceof Unmet ? error : unsteadiness(error);
      if (unmet.options.final || isLate) throw unmet;
      heldSince = undefined;
    }
    await Bun.sleep(PAUSES[round] ?? 100);
    scene.assertAlive();
  }
}

function unsteadiness(error: unknown): Unmet {
  if (error instanceof ZibbyError || !UNSTEADY.test(messageOf(error))) throw error;
  return failed("The page kept changing, so it could not be read.", { actual: messageOf(error).split("\n")[0] });
}
