// Memory as a resolver. Its steps are an agent's from another day, and go through the guards on an agent's.

import type { StepContext } from "../../browser/steps/step-driver";
import { readTest } from "../../language/rules/rules";
import { resolveAddress } from "../../model/address";
import { claimOf } from "../../model/claim";
import type { Words } from "../../model/query";
import { describeStep, enteredBy, isCheck, type Step, targetsOf, traitsOf, withTarget } from "../../model/step";
import { describeTarget } from "../../model/target";
import type { Test } from "../../model/test";
import { Unmet, undecided } from "../../model/unmet";
import { parseValue, variablesIn } from "../../model/value";
import type { Handles } from "../../runner/handles";
import { Assignment, type Guards } from "../../runner/handover/assignment";
import { Bounds } from "../../runner/handover/bounds";
import { Provenance } from "../../runner/handover/provenance";
import { openStart, startOf } from "../../runner/handover/start";
import type { Turn } from "../../runner/resolvers";
import { dataSlots } from "../learn/lesson";
import { typedBy } from "../learn/privacy";
import { asDeed, isSelfContainedAction, standsAlone } from "../learn/self-contained";
import { hasRival } from "../learn/slots";
import { PageFit, type Proposal } from "./fit";
import type { Offer } from "./offers";
import type { Recall } from "./recall";

export class MemoryResolver {
  readonly #guards: Guards;
  readonly #pageFit: PageFit;

  constructor(
    private readonly test: Test,
    private readonly context: StepContext,
    private readonly handles: Handles,
    private readonly recall: Recall,
  ) {
    const bounds = new Bounds(test, context, handles);
    const claims = readTest(test).map((steps) => steps?.map(claimOf));
    this.#guards = {
      bounds,
      provenance: new Provenance(test, (index) => claims[index], context.variables, bounds.fill),
    };
    this.#pageFit = new PageFit(context);
  }

  async settleLine(turn: Turn): Promise<boolean> {
    const { test, recall } = this;
    const { browsing, bases, variables } = this.context;
    const { line, index, done } = turn;
    const start = index === 0 ? startOf(line, bases) : undefined;
    const [opened] = start ? enteredBy(start.step, "address") : [];
    const address = opened && resolveAddress(opened, bases, "", variables.get);
    const url = address ? this.#guards.bounds.fill(address) : browsing.page.url();
    const available = [...this.#guards.bounds.offered, ...dataSlots(test.data).keys()];
    const offers = (await recall.offers("line", line.text, index, url)).filter(({ proposals, sources }) => {
      const steps = proposals.map(({ step }) => step);
      return isSelfContainedAction(line, steps) && !hasRival(sources, available, line.text);
    });
    if (offers.length === 0) return false;
    if (start) await openStart(start, turn);
    await this.#pageFit.settled();
    const offer = recall.chooseHere(offers);
    turn.account.claims = asDeed(line);
    const assignment = this.#assignment(turn);
    if (offer && (await this.#carryOut(offer, offer.proposals, line.text, assignment, done))) return true;
    if (done.length === 0) {
      turn.account.claims = [];
      turn.report({ by: null });
      return false;
    }
    throw undecided(
      `Memory began this line (${done.map(describeStep).join(", ")}), but the rest of what it knows does not fit the page.`,
      { hint: "Run the test with an agent, or word the line so that the rules can run it." },
    );
  }

  /** Chooses the element for one action that the rules read and found nothing for. */
  async settleTarget(turn: Turn, lost: Step): Promise<boolean> {
    const [target, second] = targetsOf(lost);
    if (!target || second || traitsOf(lost).isOptional || isCheck(lost)) return false;
    const said = describeTarget(target);
    const offer = standsAlone(said) && this.recall.chooseHere(await this.recall.offers("target", said, turn.index));
    const [chosen] = offer ? offer.proposals : [];
    const [as] = chosen ? targetsOf(chosen.step) : [];
    if (!offer || !chosen || !as || (await this.#pageFit.isAmbiguous(lost, target))) return false;
    if ((target.within || target.near) && !as.within) return false;
    const step = withTarget(lost, as);
    const assignment = this.#assignment(turn, lost);
    if (!(await this.#carryOut(offer, [{ ...chosen, step }], said, assignment, []))) return false;
    turn.advance();
    return turn.pending?.length === 0;
  }

  #assignment(turn: Turn, lost?: Step): Assignment {
    const assignment = new Assignment(turn, this.#guards, this.context, lost);
    // Its outcome is read from what it throws.
    assignment.settled.catch(() => {});
    return assignment;
  }

  /** False where a step does not fit or is refused. Once an action has begun, its failure is the line's. */
  async #carryOut(
    offer: Offer,
    proposals: Proposal[],
    said: string,
    assignment: Assignment,
    done: Step[],
  ): Promise<boolean> {
    const { browsing, history } = this.context;
    const use = this.recall.noteUse(offer);
    let { lastAction } = history;
    try {
      for (const { step } of proposals) this.#guards.bounds.admitVariables(step);
      for (const proposal of proposals) {
        // A native dialog is answered by the step itself.
        const words = browsing.question ? [] : await this.#pageFit.wordsFor(proposal, said);
        if (!words || this.#givesAway(proposal.step, words, assignment.turn)) return false;
        await assignment.perform(proposal.step, words);
        done.push(proposal.step);
        ({ lastAction } = history);
      }
      assignment.finish();
      use.fitted = true;
      return true;
    } catch (error) {
      browsing.assertAlive();
      if (history.lastAction === lastAction) return false;
      throw error instanceof Unmet ? new Unmet(error.status, error.problem) : error;
    } finally {
      // No model has kept the page waiting.
      history.isLate = false;
    }
  }

  /** Of the variables that the line does not name, a remembered one is an earlier line's, and a secret is for a password field. */
  #givesAway(step: Step, [words]: Words[], { line }: Turn): boolean {
    const { variables } = this.context;
    const named = variablesIn(parseValue(line.text));
    const isSecret = (name: string): boolean =>
      this.handles.session.secrets.exceptLiterals.values.includes(variables.peek(name) ?? "");
    return variablesIn(typedBy(step)).some(
      (name) => !named.includes(name) && (variables.isRemembered(name) || (isSecret(name) && !words?.isPassword)),
    );
  }
}
