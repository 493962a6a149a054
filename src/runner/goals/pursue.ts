// Reaches an everyday goal by plain steps, where the page shows one way to it.

import type { StepContext } from "../../browser/steps/step-driver";
import { describeStep, type StepOf } from "../../model/step";
import type { Aim } from "../../model/steps/goals";
import { Unmet, undecided } from "../../model/unmet";
import type { Turn } from "../resolvers";
import * as account from "./account";
import { CHOOSING } from "./choosing";
import { CREATING } from "./creating";
import { DEEDS } from "./deeds";
import { cancel, confirm, cookies, kept, save, submit } from "./forms";
import * as lists from "./lists";
import { inUserMenu, openMenu } from "./menus";
import * as pages from "./pages";
import { Pursuit } from "./pursuit";

type Goal = StepOf<"goal">;

const WAYS: Record<Aim, (pursuit: Pursuit) => Promise<void>> = {
  ...{
    ...account,
    ...lists,
    ...pages,
    ...DEEDS,
    ...CREATING,
    ...CHOOSING,
    cancel,
    confirm,
    cookies,
    kept,
    save,
    submit,
  },
  entries: async () => {},
  look: async () => {},
  inUserMenu,
  openMenu,
  browser: async () => {},
};

/** What is only tried: where the page shows no way to it, the line's next reading is. */
const TRIED: Aim[] = ["press", "openRecord", "do", "rename", "send"];

/** Pursues the first of a line's readings to which the page shows a way, and gives it. */
export async function pursue(goals: Goal[], turn: Turn, context: StepContext): Promise<Goal> {
  const [tried, others] = [goals.filter(({ to }) => TRIED.includes(to)), goals.filter(({ to }) => !TRIED.includes(to))];
  if (others.length > 1) throw undecided("This line has several readings.", { candidates: others.map(describeStep) });
  // A control that has all the words for its name outranks any other reading.
  const [goal, ...rest] = [
    ...tried.filter(({ to }) => to === "press"),
    ...tried.filter(({ to }) => to !== "press"),
    ...others,
  ] as [Goal];
  // A test may begin with these, and give its address only later.
  if (/^(browser|signedOut|entries|look)$/.test(goal.to)) turn.report({ by: "rules" });
  else await turn.openPage(goal);
  const pursuit = new Pursuit(goal, turn, context, rest.length > 0);
  try {
    await WAYS[goal.to](pursuit);
  } catch (error) {
    if (rest.length === 0 || pursuit.hasActed || !(error instanceof Unmet)) throw error;
    return pursue(rest, turn, context);
  }
  turn.account.observations.push({ step: goal, status: "passed" });
  return goal;
}
