// Lets the page settle what a line's unquoted words mean, one step at a time, since each step changes the page.

import { type StepContext, StepDriver } from "../../browser/steps/step-driver";
import { claimOf } from "../../model/claim";
import { isOneOf } from "../../model/element-kinds";
import {
  describeStep,
  enters,
  expectedOf,
  isCheck,
  isGoal,
  isNegated,
  keyOfSteps,
  type Step,
  targetsOf,
  traitsOf,
} from "../../model/step";
import { scopesOf, type Target } from "../../model/target";
import { Unmet, undecided } from "../../model/unmet";
import { showValue } from "../../model/value";
import { describeWayTo } from "../recordings/settled";
import type { Turn } from "../resolvers";
import { Describer, isDescribed } from "./meant";
import { isPlainlyMissing } from "./missing";
import { noteView, wayTo } from "./retold";
import { bareOf, purposeOf, type Standing, Standings } from "./standing";

type Chosen = Standing & { said: Step; wasHidden?: boolean };

const MOST_LISTED = 5;
const listed = (steps: Step[]): string[] => [...new Set(steps.map(describeStep))].slice(0, MOST_LISTED);

function unsettled(options: Step[]): Unmet {
  return undecided("No reading of this line fits the page.", {
    candidates: listed(options),
    hint: "Put the names and values in quotes, as the page spells them.",
  });
}

const hasLooseValue = (step: Step): boolean =>
  bareOf(step) !== undefined || (enters(step, "option") && !("quoted" in step && step.quoted));

/** Without the page's word for it, such a step would check less than its line says. */
function isGuess(step: Step): boolean {
  const bare = bareOf(step);
  const targets = targetsOf(step).flatMap((target) => [target, ...scopesOf(target)]);
  return (bare !== undefined && bare !== "stated") || targets.some(({ area }) => area);
}

/** A page that has "Save" and "Save and close" has the second for "Click Save and close". */
function isCutShort(step: Step, other: Step): boolean {
  const [own, whole] = [step, other].map((one) => showValue(targetsOf(one)[0]?.name ?? []));
  return (
    !isCheck(step) && step.kind === other.kind && expectedOf(step).length === 0 && Boolean(whole?.startsWith(`${own} `))
  );
}

export class Settler {
  /** `hasAgent`: what the page does not settle at once is not waited for. */
  constructor(
    private readonly turn: Turn,
    private readonly context: StepContext,
    private readonly hasAgent: boolean,
  ) {}

  /** Performs a line that has several readings, or one that may be no more than a guess. */
  async line(all: Step[][]): Promise<void> {
    const { account, done } = this.turn;
    let readings = all;
    while (readings.every(({ length }) => length > 0)) {
      const firsts = [...new Map(readings.map(([first]) => [keyOfSteps(first), first as Step])).values()];
      const from = account.observations.length;
      const said = await this.step(firsts, this.hasAgent);
      const last = account.observations.splice(from).at(-1);
      account.claims = [...account.claims, claimOf(said)];
      if (last) account.observations.push({ ...last, step: said });
      done.push(said);
      readings = readings.filter(([first]) => keyOfSteps(first) === keyOfSteps(said)).map((steps) => steps.slice(1));
    }
    const rest = readings.flatMap((steps) => steps.slice(0, 1));
    if (rest.length > 0) throw undecided("The line may end here or go on.", { candidates: listed(rest) });
  }

  /** Performs the one of these steps that stands, and gives it. */
  async step(options: Step[], isHasty = false): Promise<Step> {
    if (options.some(isGoal)) return this.#reach(options);
    const [first, second] = options as [Step, Step?];
    await this.turn.openPage(first);
    if (!second && (!this.#needsPage(first) || (await this.#isPlain(first)))) return this.#performAsSaid(first);
    const found = await this.#choose(options);
    const chosen = found && !found.approval ? found : ((await this.#revealed(options)) ?? found);
    if (chosen && !chosen.approval) return this.#perform(chosen);

    // A step's own search waits, scrolls and hovers, and can say why it found nothing.
    const own = second ? options.find((step) => bareOf(step) === "stated") : first;
    if (isHasty) throw unsettled(options);
    if (!own || isGuess(own)) return this.#perform(chosen ?? (await this.#await(options)));
    try {
      return await this.#perform({ said: own, step: own });
    } catch (error) {
      if (!(error instanceof Unmet) || !/^(none|text|value|option)$/.test(error.options.miss?.is ?? "")) throw error;
      const late = await this.#choose(options);
      const isOther = late && keyOfSteps(late.step) !== keyOfSteps(own) && (isCheck(own) || !this.#hasActed(own));
      // An agent may know the control without a person's yes.
      if (isOther && !(late.approval && this.hasAgent)) return this.#perform(late);
      const isFailure = await isPlainlyMissing(own, error, new StepDriver(this.context, own));
      throw isFailure ? new Unmet("failed", error.problem, error.options) : error;
    }
  }

  async #performAsSaid(step: Step): Promise<Step> {
    try {
      return await this.#perform({ said: step, step });
    } catch (error) {
      const isMiss = error instanceof Unmet && /^(none|several)$/.test(error.options.miss?.is ?? "");
      if (!isMiss || isCheck(step) || this.#hasActed(step)) throw error;
      const chosen = (await this.#revealed([step])) ?? (await this.#choose([step]));
      if (!chosen || chosen.approval || (!chosen.wasHidden && keyOfSteps(chosen.step) === keyOfSteps(step)))
        throw error;
      return this.#perform(chosen);
    }
  }

  /** The reading whose control is there once its row is pointed at, or its menu is open. */
  async #revealed(options: Step[]): Promise<Chosen | undefined> {
    for (const said of this.context.browsing.question ? [] : options.filter((step) => !isCheck(step))) {
      const way = await wayTo(said, this.context);
      if (!way) continue;
      await this.turn.perform(way, { said: describeWayTo(said) });
      const chosen = await this.#choose([said]);
      return chosen && { ...chosen, wasHidden: true };
    }
  }

  /** A goal is pursued only where the page has the names of no plainer reading. */
  async #reach(options: Step[]): Promise<Step> {
    const [goals, plain] = [options.filter(isGoal), options.filter((step) => !isGoal(step))];
    if (plain[0]) await this.turn.openPage(plain[0]);
    const mayBeWhole = goals.some(({ to }) => to === "press");
    const chosen = plain[0] && (await this.#choose(plain));
    if (chosen && !chosen.approval && !mayBeWhole) return this.#perform(chosen);
    const before = this.context.history.lastAction;
    try {
      const tried = chosen && !chosen.approval ? goals.filter(({ to }) => to === "press") : goals;
      return await (await import("../goals/pursue")).pursue(tried, this.turn, this.context);
    } catch (error) {
      if (!(error instanceof Unmet) || plain.length === 0 || this.context.history.lastAction !== before) throw error;
      return this.step(plain, this.hasAgent && plain.length > 1);
    }
  }

  #needsPage(step: Step): boolean {
    const { looksBack, isOptional, onlyPresses } = traitsOf(step);
    const { browsing, history } = this.context;
    if (browsing.question || isOptional || looksBack?.(step)) return false;
    const targets = targetsOf(step).flatMap((target) => [target, ...scopesOf(target)]);
    const mayBeMeant = (target: Target): boolean =>
      isDescribed(target) || target.area !== undefined || (!isCheck(step) && isOneOf(target.kind, "menu", "searchBox"));
    // A link and the form's own button often have one name.
    return targets.some(mayBeMeant) || hasLooseValue(step) || (onlyPresses === true && history.lastAction.typed);
  }

  #hasActed(step: Step): boolean {
    return this.context.history.lastAction.step === keyOfSteps(step);
  }

  /** Names that are there as they are written need no waiting for the page to stand still. */
  async #isPlain(step: Step): Promise<boolean> {
    if (hasLooseValue(step) || isGuess(step) || isNegated(step)) return false;
    const driver = new StepDriver(this.context, step);
    const describer = new Describer(driver);
    for (const target of targetsOf(step)) {
      const purpose = purposeOf(step, target);
      // A page that is leaving cannot be read.
      const { length, 0: first } = await describer.matches(target, purpose).catch(() => []);
      if (first && describer.mayMeanSubmit(target, purpose, first.description)) return false;
      const isLeftToStep = length === 0 && ![target, ...scopesOf(target)].some((one) => !one.quoted);
      if (length !== 1 && !isLeftToStep) return false;
    }
    return !(await new Standings(driver).inRecord(step).catch(() => undefined));
  }

  async #choose(options: Step[]): Promise<Chosen | undefined> {
    if (this.context.browsing.question) return;
    const driver = new StepDriver(this.context, options[0]);
    await driver.until(async () => {}, { settled: true });
    const all = await driver.until(() => this.#standing(options, driver));
    const bestGrade = Math.min(...all.map(({ grade }) => grade));
    const peers = all.filter(({ grade }) => grade === bestGrade);
    const best = peers.filter(({ said }) => !peers.some((other) => isCutShort(said, other.said)));
    if (new Set(best.map(({ effect }) => effect)).size <= 1) return best[0];
    throw undecided("The page has what several readings of this line name.", {
      candidates: listed(best.map(({ said }) => said)),
      hint: "Put the names and values in quotes.",
    });
  }

  async #standing(options: Step[], driver: StepDriver): Promise<Chosen[]> {
    const standings = new Standings(driver);
    const all: Chosen[] = [];
    for (const said of options) {
      const standing = await standings.of(said);
      if (standing) all.push({ ...standing, said });
    }
    return all;
  }

  #await(options: Step[]): Promise<Chosen> {
    const look = async (): Promise<Chosen> => (await this.#choose(options)) ?? Promise.reject(unsettled(options));
    return new StepDriver(this.context).until(look);
  }

  async #perform({ said, step, approval }: Pick<Chosen, "said" | "step" | "approval">): Promise<Step> {
    const isOwn = keyOfSteps(step) === keyOfSteps(said);
    if (approval) this.turn.propose(approval);
    await this.turn.perform(isOwn ? said : step, isOwn ? {} : { said: describeStep(said) });
    noteView(step, this.context);
    return said;
  }
}
