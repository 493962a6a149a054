// One line while it is the agent's: which steps it may ask for, and when the line is settled.

import { ZibbyError } from "../../base/errors";
import type { StepContext } from "../../browser/steps/step-driver";
import type { Words } from "../../model/query";
import type { Judgement } from "../../model/results";
import { describeStep, enters, isCheck, isNegated, type Step, traitsOf } from "../../model/step";
import { failed, Unmet } from "../../model/unmet";
import type { Turn } from "../resolvers";
import type { Bounds } from "./bounds";
import { covers } from "./coverage";
import { factsOf, type StepFacts } from "./deeds";
import { type Demands, filledIn } from "./demands";
import { isLike, sharpened } from "./likeness";
import { type Account, actionsOf, objectionsTo } from "./objections";
import { permitted } from "./permission";
import type { Provenance } from "./provenance";
import { reviewOf } from "./review";

/** After this many claims that a line is done when it is not, it is undecided. */
const MOST_CLAIMS = 3;

export type Guards = { bounds: Bounds; provenance: Provenance };

export class Assignment {
  readonly #outcome = Promise.withResolvers<void>();
  readonly #account: Account;
  #lastFailure?: Unmet;
  #claims = 0;
  /** The clicks that memory made before the line came to the agent. */
  readonly #clicked: Set<string>;
  isOpen = true;
  /** The screenshot that a judgement would rest on. */
  picture?: string;

  constructor(
    readonly turn: Turn,
    readonly demands: Demands,
    private readonly guards: Guards,
    private readonly context: StepContext,
    textBefore: string,
  ) {
    this.#clicked = new Set(turn.done.filter((step) => traitsOf(step).onlyPresses).map(describeStep));
    this.#account = {
      line: turn.line.text,
      demands,
      deeds: [],
      failures: [],
      refused: [],
      textBefore,
      isJudged: false,
      fill: guards.bounds.fill,
    };
  }

  /** Rejects where the line has failed or is undecided. */
  get settled(): Promise<void> {
    return this.#outcome.promise;
  }

  /** Its action or, if it has none, its last check. */
  get lastStep(): Step | undefined {
    const { deeds } = this.#account;
    return (deeds.findLast(({ isCheck }) => !isCheck) ?? deeds.at(-1))?.step;
  }

  /** Why the line is not settled yet. */
  get objections(): string[] {
    return objectionsTo(this.#filled());
  }

  get actionsMade(): number {
    return actionsOf(this.#account).length;
  }

  get lastFailure(): Unmet | undefined {
    return this.#lastFailure;
  }

  /** Counts a step that was made on the agent's behalf: the opening of the line's address, or one of memory's. */
  credit(step: Step): void {
    this.#account.deeds.push({ ...factsOf(step, [], this.guards.bounds.fill), url: this.context.browsing.page.url() });
  }

  async perform(asked: Step, words: (Words | undefined)[], isFixed?: boolean): Promise<void> {
    const { bounds, provenance } = this.guards;
    const { browsing, history } = this.context;
    bounds.admitVariables(asked);
    this.#refuseRepeat(asked);
    const step = this.#permitted(sharpened(provenance.symbolic(asked), this.demands.alike, bounds.fill), words);
    bounds.admit(step, words[0], this.turn.line.text);
    const needsText = enters(step, "text") || isNegated(step) || traitsOf(step).reads === "count";
    const pageText = needsText ? await browsing.text().catch(() => "") : "";
    provenance.admit(step, this.turn.index, { pageText, isFixed, isPassword: words[0]?.isPassword });
    const deed = (): StepFacts => ({ ...factsOf(step, words, bounds.fill), pageText, url: browsing.page.url() });
    const observed = provenance.observedIn(step, this.#filled().demands);
    try {
      await this.turn.perform(step, observed.length ? { observed } : {});
    } catch (error) {
      this.#onFailure(error, deed(), observed.length > 0);
      throw error;
    } finally {
      history.isLate = true;
    }
    this.#account.deeds.push(deed());
    this.#lastFailure = undefined;
    if (!isCheck(step)) this.picture = undefined;
  }

  /** The agent says that the line is done. It throws unless that is so. */
  claim(reason?: string, verdict?: Judgement["verdict"]): void {
    if (verdict && (!this.picture || !reason))
      throw new Error("A judgement needs a reason, and a browser_take_screenshot since the last action.");
    const judgement = verdict && { verdict, reason: reason ?? "", screenshotPath: this.picture ?? "" };
    const account = { ...this.#filled(), isJudged: Boolean(verdict) };
    if (judgement?.verdict === "fail") {
      this.turn.report({ judgement });
      this.end(failed(`The agent's judgement, by eye: ${reason}`));
      return;
    }
    const objections = objectionsTo(account).join("; ");
    if (objections && ++this.#claims < MOST_CLAIMS)
      throw new Error(`The line is not settled: ${objections}. Make up for that, or report it as failed or undecided.`);
    if (objections) {
      const hint = "Word the line so that the rules can run it; zibby lint suggests how.";
      this.end(
        this.#ruled() ??
          new Unmet("undecided", { reason: `The agent said that the line was done, but ${objections}.`, hint }),
      );
      return;
    }
    this.turn.report({ judgement, review: reviewOf(account, this.guards.bounds.spec) });
    this.end();
  }

  giveUp(status: "failed" | "undecided", reason: string): void {
    const ruled = this.#ruled();
    const evidence = (ruled ?? this.#lastFailure ?? this.turn.unmet)?.problem;
    const said = `The agent ${status === "failed" ? "reports" : "could not settle this line"}: ${reason}`;
    this.end(
      new Unmet(ruled?.status ?? status, { ...evidence, reason: [evidence?.reason, said].filter(Boolean).join(" ") }),
    );
  }

  end(error?: unknown): void {
    this.isOpen = false;
    if (error) this.#outcome.reject(error);
    else this.#outcome.resolve();
  }

  /** Only once, since a line may need "Next" twice. */
  #refuseRepeat(step: Step): void {
    if (this.#clicked.delete(describeStep(step)))
      throw new Error(`This has been done for your line already: ${describeStep(step)}. Go on from there.`);
  }

  /** A quoted name that nobody finds is a failure, whatever the agent makes of it. */
  #ruled(): Unmet | undefined {
    const { unmet } = this.turn;
    return unmet?.status === "failed" ? new Unmet("failed", unmet.problem) : undefined;
  }

  #filled(): Account {
    return { ...this.#account, demands: filledIn(this.demands, this.guards.bounds.fill) };
  }

  #permitted(step: Step, words: (Words | undefined)[]): Step {
    try {
      return permitted(step, words, this.#filled());
    } catch (error) {
      // A wrong choice of element, before any was acted on, leaves nothing undone.
      if (!this.demands.only || this.#account.deeds.some((deed) => !deed.isCheck))
        this.#account.refused.push(describeStep(step));
      throw error;
    }
  }

  /** A check of what the line states is the verdict: the agent cannot try others until one holds. */
  #onFailure(error: unknown, deed: StepFacts, isObserved: boolean): void {
    if (this.context.browsing.fault() !== undefined || error instanceof ZibbyError) this.end(error);
    if (!(error instanceof Unmet)) return;
    this.#lastFailure = error;
    if (error.status !== "failed" || error.options.handOn) return;
    this.#account.failures.push({ ...deed, after: this.#account.deeds.length });
    const { demands, line } = this.#filled();
    const isStated = demands.values.some(
      (value) =>
        /^(shown|absent|denied)$/.test(value.role) &&
        !value.isLoose &&
        (value.form === "quote" || (!demands.mayAct && value.form !== "name")) &&
        covers(value, deed, line),
    );
    const isRuled = demands.alike.some((like) => isLike(like, deed, this.guards.bounds.fill));
    if (deed.isCheck ? (isStated || isRuled) && !isObserved : demands.only)
      this.end(new Unmet("failed", error.problem));
  }
}
