// Whether a check already held before the deed that it follows, and so says little about that deed.
// A check that is known ahead is tried on the page itself. An agent's comes later, and is tried on a copy.
import type { Browsing } from "../browser/browsing";
import type { PageCopy } from "../browser/page-copy";
import { definitionOf } from "../browser/steps/definitions";
import { History } from "../browser/steps/history";
import { type StepContext, StepDriver } from "../browser/steps/step-driver";
import { type Claim, waysOf } from "../model/claim";
import { changesPage, enters, isCheck, type Step, saysStill, traitsOf } from "../model/step";
import { Unmet } from "../model/unmet";
import { variablesIn } from "../model/value";
import type { Plan } from "./recordings/plan";

/** A step, with the position of its line. */
type Placed = { step: Step; index: number };
/** With what each person's page was like before it. `actor` is the browser that it ran in. */
export type PastPage = Placed & { actor: Browsing; copies: Map<Browsing, PageCopy | undefined> };
/** The context of the person whose line is at a position, if they have come yet. */
export type ContextAt = (index: number) => StepContext | undefined;

const MOST_COPIES = 30;

/** These read only what the action brings, or say themselves that nothing should change. */
const isAboutChange = (step: Step): boolean => traitsOf(step).reads !== "effect" && !saysStill(step);

/** Of the actions before a check, those of its deed: the last line that did more than reload or open a page. */
export function deedAmong<Action extends Placed>(actions: Action[], index: number, claims: Claim[]): Action[] {
  const last = actions.findLast(({ step }) => traitsOf(step).changes !== "address")?.index ?? 0;
  const first = Math.min(last, ...claims.map(({ linesBack = 0 }) => index - linesBack));
  return actions.filter((action) => action.index >= first);
}

/** For each action of the plans, the checks to try before it. */
function trialsIn(plans: Plan[]): Map<Step, Placed[]> {
  const trials = new Map<Step, Placed[]>();
  let actions: Placed[] = [];
  for (const [index, { steps, claims = [] }] of plans.entries()) {
    // Nothing is known of what a line does that an agent has yet to take.
    if (!steps) actions = [];
    const needsChange = claims.flatMap(waysOf).some(({ change, that }) => change || that === "toast");
    for (const step of steps ?? []) {
      if (changesPage(step)) actions.push({ step, index });
      if (!isCheck(step) || !isAboutChange(step)) continue;
      const last = actions.slice(-1).filter((action) => !enters(action.step, "address"));
      // A check after a reload is meant to hold before the reload too, so the deed is what came before that.
      const looksFurther = needsChange || last.some((action) => traitsOf(action.step).changes === "address");
      for (const action of looksFurther ? deedAmong(actions, index, claims) : last)
        trials.set(action.step, [...(trials.get(action.step) ?? []), { step, index }]);
    }
  }
  return trials;
}

async function holdsNow(check: Step, context: StepContext): Promise<boolean> {
  if (context.browsing.question || !variablesIn(check).every((name) => context.variables.has(name))) return false;
  const driver = new StepDriver({ ...context, history: new History(), healer: undefined }, check, true);
  try {
    await definitionOf(check).perform(check, driver);
    return true;
  } catch (error) {
    if (error instanceof Unmet) return false;
    throw error;
  }
}

async function heldAllThrough(deed: PastPage[], check: Step, context: StepContext): Promise<boolean> {
  const { withCopies } = await import("../browser/page-copy");
  // A copy stands still, so its messages are neither new nor old.
  const still = { ...check, still: true } as Step;
  return withCopies(context.browsing, async (show) => {
    for (const { actor, copies } of deed.toReversed()) {
      // Somebody who had no page yet would have seen what the one who acted saw.
      const copy = copies.get(copies.has(context.browsing) ? context.browsing : actor);
      if (copy && !(await holdsNow(still, { ...context, browsing: await show(copy) }))) return false;
    }
    return true;
  });
}

export class HeldBefore {
  readonly #trials: Map<Step, Placed[]>;
  readonly #held = new Map<Step, boolean>();

  /** `past` outlasts the walk of a test file's line. Pages are copied into it up to the last line that may be an agent's. */
  constructor(
    private readonly plans: Plan[],
    private readonly past: PastPage[],
    private readonly lastCopied: number,
    private readonly contextAt: ContextAt,
  ) {
    this.#trials = trialsIn(plans);
  }

  /** For a check of the plans. A replay finds this out anew: the app may have changed. */
  known(check: Step): boolean | undefined {
    return this.#held.get(check);
  }

  /** Comes before each step. */
  async prepare(step: Step, index: number, context: StepContext): Promise<void> {
    const { browsing } = context;
    if (!changesPage(step) || browsing.page.url() === "about:blank") return;
    for (const { step: check, index: at } of this.#trials.get(step) ?? []) {
      const theirs = this.contextAt(at);
      if (this.#held.get(check) !== false)
        this.#held.set(check, theirs !== undefined && (await holdsNow(check, theirs).catch(() => false)));
    }
    if (index > this.lastCopied || browsing.question) return;
    const { copyPage } = await import("../browser/page-copy");
    const copies: PastPage["copies"] = new Map();
    for (let at = index; at <= Math.min(this.lastCopied, this.plans.length - 1); at++) {
      const theirs = this.contextAt(at)?.browsing;
      if (!theirs || copies.has(theirs)) continue;
      // A page that is on its way to another is copied when it has arrived.
      const copy = () => theirs.read(() => copyPage(theirs.page));
      copies.set(
        theirs,
        await copy()
          .catch(copy)
          .catch(() => undefined),
      );
    }
    this.past.push({ step, index, actor: browsing, copies });
    this.past.splice(0, this.past.length - MOST_COPIES);
  }

  /** Whether an agent's check held all through the deed. Undefined where there was none. A page that could not be copied shows no change. */
  async onCopies(check: Step, index: number, claims: Claim[], context: StepContext): Promise<boolean | undefined> {
    const deed = deedAmong(this.past, index, claims);
    return deed.length > 0 && isAboutChange(check) ? heldAllThrough(deed, check, context) : undefined;
  }

  /** For a check that was not known ahead, as in a test file: a way to find out later whether it held before the last action. */
  askLater(check: Step, index: number, context: StepContext): (() => Promise<boolean>) | undefined {
    const last = index <= this.lastCopied ? this.past.at(-1) : undefined;
    if (!last?.copies.get(context.browsing) || enters(last.step, "address") || !isAboutChange(check)) return;
    return () => heldAllThrough([last], check, context);
  }
}
