import type { StepContext } from "../browser/steps/step-driver";
import type { Approval } from "../model/approval";
import type { Claim } from "../model/claim";
import type { By, Event } from "../model/event";
import type { LineResult } from "../model/results";
import { rememberedBy, type Step } from "../model/step";
import { CHOSEN } from "../model/steps/goals";
import type { Line } from "../model/test";
import type { Unmet } from "../model/unmet";
import { variablesIn } from "../model/value";
import type { Observation } from "./judge/observation";
import type { Plan } from "./recordings/plan";

export type Notes = Pick<Observation, "observed" | "heldBefore" | "sight"> & Pick<Event, "isUpdate" | "said">;

/** One line's turn with the resolvers. */
export type Turn = {
  line: Line;
  /** Its position in the test. */
  index: number;
  plan: Plan;
  /** What the judge is given when the line is over. A resolver that takes an unread line sets its claims. */
  account: { claims: Claim[]; observations: Observation[] };
  /** The steps that the rules read or the recording gave, and that have not been performed yet, so that no action runs twice. */
  pending?: Step[];
  /** Of a line with no pending steps, those that the rules or memory have performed. */
  done: Step[];
  /** Why the resolver before gave the line up. */
  unmet?: Unmet;
  /** Opens the base URL, if no page is open yet and the step needs one. */
  openPage(step: Step): Promise<void>;
  /** Has the line wait for a person's yes. */
  propose(approval: Approval): void;
  /** Performs a step and logs it as an event. It throws Unmet where the page does not allow it. */
  perform(step: Step, notes?: Notes): Promise<void>;
  /** Ends the first pending step. Whatever was last performed in its place counts as that step. */
  advance(): void;
  /** Whether a check held before the deed that the line's claims are about. Undefined where there was none. */
  heldBefore(check: Step): Promise<boolean | undefined>;
  /** Adds to what the report says of the line. */
  report(findings: Partial<Pick<LineResult, "by" | "judgement">>): void;
};

/** Turns a line into steps. It never says whether they held: only the judge does. */
export type Resolver = {
  by: By;
  /** Resolves to true once the whole line has been performed, and to false to leave it, or its rest, to others. */
  settle(turn: Turn): Promise<boolean>;
};

/** Where an agent has chosen the product, the rules do not know which one it is. */
function lacksChoice(steps: Step[], { variables }: StepContext): boolean {
  const own = steps.flatMap(rememberedBy);
  return variablesIn(steps).some((name) => name.startsWith(CHOSEN) && !own.includes(name) && !variables.has(name));
}

/** `hasAgent` where one takes what the rules leave. */
export function rules(context: StepContext, hasAgent: boolean): Resolver {
  return {
    by: "rules",
    async settle(turn) {
      const { pending, plan, advance } = turn;
      if (plan.entry || !(pending ?? plan.readings)) return false;
      if (lacksChoice(pending ?? plan.readings?.flat() ?? [], context)) return false;
      const settler = new (await import("./settle/settler")).Settler(turn, context, hasAgent);
      const lastResort = plan.restated && (await import("./settle/last-resort"));
      if (plan.readings)
        await (lastResort?.settleReadings(plan.readings, turn, settler, context) ?? settler.line(plan.readings));
      while (pending?.length) {
        await lastResort?.restatePending(pending, turn, context);
        await settler.step(pending.slice(0, 1));
        advance();
      }
      return true;
    },
  };
}
