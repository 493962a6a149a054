// One line while it is the agent's: which steps it may ask for, and when the line is settled.
import { failed, Unmet } from "../browser/unmet";
import { ZibbyError } from "../errors";
import type { Words } from "../page/query";
import { shownText } from "../portable/shown-text";
import type { Turn } from "../recipe/resolvers";
import type { Judgement } from "../recipe/schemas";
import type { Setting } from "../steps/stage";
import { describeStep, isCheck, type Step } from "../steps/step";
import { parseValue } from "../steps/value";
import type { Bounds } from "./bounds";
import { covers } from "./coverage";
import { type Deed, deedOf, expectedOf } from "./deeds";
import type { Demands } from "./demands";
import { POINTS } from "./lexicon";
import { type Account, missingValues, objectionsTo, reviewOf } from "./objections";
import type { Provenance } from "./provenance";

/** After this many claims that a line is done when it is not, it is undecided. */
const MOST_CLAIMS = 3;
/** Other ways of doing what the rules read. */
const SAME_ACTION: Partial<Record<Step["kind"], RegExp>> = {
  tick: /^click$/,
  expand: /^click$/,
  answer: /^click$/,
  if: /^click$/,
  switchTab: /^click$/,
  click: /^(tick|answer)$/,
  type: /^fill$/,
  fill: /^select$/,
  select: /^(click|tick)$/,
  press: /^(click|fill)$/,
};

export type Guards = { bounds: Bounds; provenance: Provenance };

export class Assignment {
  readonly #outcome = Promise.withResolvers<void>();
  readonly #account: Account;
  readonly #failedChecks: string[] = [];
  #lastFailure?: Unmet;
  #claims = 0;
  isOpen = true;
  /** The screenshot that a judgement would rest on. */
  picture?: string;

  constructor(
    readonly turn: Turn,
    readonly demands: Demands,
    private readonly guards: Guards,
    private readonly setting: Omit<Setting, "folders">,
    textBefore: string,
  ) {
    this.#account = { line: turn.line.text, demands, deeds: [], textBefore, isJudged: false };
  }

  /** Rejects where the line has failed or is undecided. */
  get settled(): Promise<void> {
    return this.#outcome.promise;
  }

  /** Counts the opening of the line's address, which the runner did on the agent's behalf. */
  credit(step: Step): void {
    this.#account.deeds.push({ ...deedOf(step, [], this.guards.bounds.fill), url: this.setting.scene.page.url() });
  }

  async perform(asked: Step, words: (Words | undefined)[], isFixed?: boolean): Promise<void> {
    const { bounds, provenance } = this.guards;
    const { scene, history } = this.setting;
    const step = this.#permitted(provenance.symbolic(asked), words);
    bounds.admit(step, this.turn.line.text);
    const needsText = /^(fill|type)$/.test(step.kind) || ("not" in step && step.not) || step.kind === "count";
    const pageText = needsText ? await scene.read(() => shownText(scene.page)).catch(() => "") : "";
    provenance.admit(step, this.turn.index, { pageText, isFixed });
    const deed = (): Deed => ({ ...deedOf(step, words, bounds.fill), pageText, url: scene.page.url() });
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
    this.turn.report({ judgement, review: reviewOf(account, this.#failedChecks) });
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

  /** A quoted name that nobody finds is a failure, whatever the agent makes of it. */
  #ruled(): Unmet | undefined {
    const { unmet } = this.turn;
    return unmet?.status === "failed" ? new Unmet("failed", unmet.problem) : undefined;
  }

  #filled(): Account {
    const values = this.demands.values.map((value) => ({
      ...value,
      text: this.guards.bounds.fill(parseValue(value.text)),
    }));
    return { ...this.#account, demands: { ...this.demands, values } };
  }

  #permitted(step: Step, words: (Words | undefined)[]): Step {
    const { mayAct, mayTick, only } = this.demands;
    const isLooking = isCheck(step) || (/^(scroll|pause|remember)$/.test(step.kind) && step.kind !== only?.kind);
    if (isLooking || (mayAct && !only)) return step;
    if (!only) {
      const isToggle = mayTick && words[0]?.isToggle && (step.kind === "click" || step.kind === "tick");
      if (isToggle) return { kind: "tick", target: step.target, on: true };
      if (step.kind === "hover" && POINTS.test(this.turn.line.text)) return step;
      throw new Error(
        "This line only checks, so the page must stay as it is. Report it as failed if what it says is not so, or as undecided if that cannot be seen from here.",
      );
    }
    const account = this.#filled();
    const isSame = step.kind === only.kind || SAME_ACTION[only.kind]?.test(step.kind);
    if (
      !isSame ||
      account.deeds.some(
        (deed) => !deed.isCheck && (deed.step.kind === only.kind || SAME_ACTION[only.kind]?.test(deed.step.kind)),
      )
    )
      throw new Error(`You may only choose the element for this one action: ${describeStep(only)}.`);
    const isPlain = "target" in only && "target" in step && step.target && only.kind !== "drag" && step.kind !== "drag";
    const chosen = (isPlain ? { ...only, target: step.target } : step) as Step;
    const missing = missingValues({ ...account, deeds: [deedOf(chosen, words, this.guards.bounds.fill)] });
    const isOtherText =
      chosen.kind === "fill" && JSON.stringify(expectedOf(chosen)) !== JSON.stringify(expectedOf(only));
    if (missing.length > 0 || isOtherText)
      throw new Error(
        `That is not the same action: ${missing.join("; ") || "the text differs"}. If the element is not there, report the line as failed.`,
      );
    return chosen;
  }

  /** A check of what the line states is the verdict: the agent cannot try others until one holds. */
  #onFailure(error: unknown, deed: Deed, isObserved: boolean): void {
    const isFault = this.setting.scene.fault() !== undefined || error instanceof ZibbyError;
    if (isFault) this.end(error);
    if (!(error instanceof Unmet)) return;
    this.#lastFailure = error;
    if (!deed.isCheck || error.status !== "failed" || error.options.handOn) return;
    this.#failedChecks.push(describeStep(deed.step));
    const { demands, line } = this.#filled();
    const isStated = demands.values.some(
      (value) =>
        /^(shown|absent|denied)$/.test(value.role) &&
        (value.form === "quote" || !demands.mayAct) &&
        covers(value, deed, line),
    );
    if (isStated && !isObserved) this.end(new Unmet("failed", error.problem));
  }
}
