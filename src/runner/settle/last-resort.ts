// A line's closing checks are made as facts where the page has the names of no plainer reading of them.

import { faultInFact, isCartAmiss, isListedApart, putsInCart } from "../../browser/steps/checks/fact";
import { definitionOf } from "../../browser/steps/definitions";
import { read } from "../../browser/steps/reading";
import { type StepContext, StepDriver } from "../../browser/steps/step-driver";
import { claimOf } from "../../model/claim";
import { isOneOf } from "../../model/element-kinds";
import { nameKey } from "../../model/name-key";
import {
  expectedOf,
  isCheck,
  isLastResort,
  isNegated,
  type Step,
  type StepOf,
  targetsOf,
  traitsOf,
} from "../../model/step";
import type { Target } from "../../model/target";
import { Unmet, undecided } from "../../model/unmet";
import type { Turn } from "../resolvers";
import { Describer } from "./meant";
import type { Settler } from "./settler";
import { bareOf, purposeOf, Standings } from "./standing";

const keyOf = (steps: Step[]): string => JSON.stringify(steps);
const deedsOf = (steps: Step[]): Step[] => steps.slice(0, steps.findLastIndex((step) => !isCheck(step)) + 1);
const checksOf = (steps: Step[]): Step[] => steps.slice(deedsOf(steps).length);

/** "Lamp is shown as 12 KB" is not said of the link that reads "Lamp". */
async function saysOnlyItsName(step: Step, target: Target, driver: StepDriver): Promise<boolean> {
  const [name, expected] = [target.name, expectedOf(step)[0]].map((value) => nameKey(driver.text(value ?? [])));
  if (!name || target.kind || name === expected) return false;
  const { text, found } = await read(target, driver);
  return !found.facts.typable && !found.facts.options && nameKey(text) === name;
}

/** Whether the page has what a check names. A check of a collection names nothing, so it is tried. */
async function stands(step: Step, context: StepContext): Promise<boolean> {
  const { reads = "" } = traitsOf(step);
  // A page may have several bars that go by one word, of which a plain reading takes only one.
  const isInBar = targetsOf(step).some((one) =>
    [one, one.within].some((bar) => !bar?.name && isOneOf(bar?.kind, "header", "navigation", "sidebar", "footer")),
  );
  const isTried = /^(items|count)$/.test(reads) || (isInBar && !isNegated(step));
  const driver = new StepDriver(context, step, isTried);
  try {
    if (isTried) await definitionOf(step).perform(step, driver);
    if (isTried) return true;
    // A quoted name is looked for as it is written, and a chooser shows its value with no field.
    const [said] = targetsOf(step);
    const isOfField = reads === "value" && said?.quoted && said.kind === "field" && !isNegated(step);
    if (isOfField && (await new Describer(driver).matches(said, "read")).length === 0) return false;
    const settled = (await new Standings(driver).of(step))?.step;
    const [target] = settled ? targetsOf(settled) : [];
    const purpose = settled && target && purposeOf(settled, target);
    if (!target || !purpose || purpose === "presence") return settled !== undefined;
    const { length } = await new Describer(driver).matches(target, purpose);
    if (length === 1 && reads === "value" && (await saysOnlyItsName(settled, target, driver))) return false;
    // Where two lists compete for "the list", a fact would only pick one of them.
    return length === 1 || (length > 1 && !target.name && isOneOf(target.kind, "list", "table", "row", "item", "card"));
  } catch (error) {
    if (!(error instanceof Unmet)) throw error;
    // A doubt about what a name may mean is not to be got round.
    return !isTried || (error.status === "failed" && error.options.miss === undefined);
  }
}

async function allStand(steps: Step[], context: StepContext): Promise<boolean> {
  for (const step of steps) if (!(await stands(step, context))) return false;
  return true;
}

/** Whether the page bears some facts out, or contradicts the first that it does not. */
async function isDecided(steps: Step[], context: StepContext): Promise<boolean> {
  for (const step of steps.filter(isLastResort)) {
    const fault = await faultInFact(step as StepOf<"fact">, new StepDriver(context, step));
    if (fault) return fault.status === "failed";
  }
  return true;
}

const isErrorAtField = (step: Step): boolean => {
  const { subject, places, not } = step as StepOf<"fact">;
  return isLastResort(step) && !not && subject?.as === "error" && places?.at(-1)?.kind === "field";
};

const isInCart = (step: Step): boolean => isLastResort(step) && putsInCart(step as StepOf<"fact">);

/** "The table lists 5 pages" is about its rows, wherever the page may have those words. */
function countsList([fact, more]: Step[], plain: Step[][]): boolean {
  const { tally, places } = fact as StepOf<"fact">;
  const isListed =
    places?.at(-1)?.kind === "list" || plain.flat().some((step) => "tone" in step && step.tone === "listed");
  return !more && tally !== undefined && !tally.names && isListed && plain.flat().every(bareOf);
}

async function holds(facts: Step[], context: StepContext): Promise<boolean> {
  for (const fact of facts) if (await faultInFact(fact as StepOf<"fact">, new StepDriver(context, fact))) return false;
  return true;
}

/** The facts to check in place of the plain readings, if any. */
async function choose(plain: Step[][], facts: Step[][], context: StepContext): Promise<Step[] | undefined> {
  const [first, second] = facts;
  if (!first || context.browsing.question || (plain.length === 0 && !second))
    return plain.length > 0 ? undefined : first;
  const driver = new StepDriver(context, first[0]);
  const look = async (): Promise<Step[] | undefined> => {
    // A plain reading takes any list under the page's title.
    for (const step of first.filter(isLastResort))
      if (await isListedApart(step as StepOf<"fact">, new StepDriver(context, step))) return first;
    // A plain reading takes the cart's title for all that it holds.
    for (const step of first.filter(isLastResort))
      if (await isCartAmiss(step as StepOf<"fact">, new StepDriver(context, step))) return first;
    // 'The Email field shows "Required"' is not about its value, where that is its error.
    if (first.every(isErrorAtField) && (await holds(first, context))) return first;
    // A plain reading, once recorded, would take a row with a quantity of 0.
    if (first.every(isInCart) && (await holds(first, context))) return first;
    if (countsList(first, plain) && (await isDecided(first, context))) return first;
    const [[only, more] = [], other] = plain;
    const ofRecord = only && !more && !other && (await new Standings(new StepDriver(context, only)).inRecord(only));
    if (ofRecord && isLastResort(ofRecord)) return [ofRecord];
    for (const steps of plain) if (await allStand(steps, context)) return;
    for (const steps of facts) if (await isDecided(steps, context)) return steps;
    if (plain.length === 0) throw undecided("No reading of this line fits the page.");
  };
  await driver.until(async () => {}, { settled: true });
  return driver
    .until(look)
    .catch((error) => (error instanceof Unmet ? (plain.length > 0 ? undefined : first) : Promise.reject(error)));
}

/** Performs a line that has several readings, of which some may be facts. */
export async function settleReadings(
  readings: Step[][],
  turn: Turn,
  settler: Settler,
  context: StepContext,
): Promise<void> {
  const { restated = [] } = turn.plan;
  const openings = readings.map(deedsOf);
  if (new Set(openings.map(({ length }) => length > 0)).size > 1) return settler.line(readings);
  await settler.line(openings);
  const endsOf = (all: Step[][]): Step[][] =>
    all.filter((steps) => keyOf(deedsOf(steps)) === keyOf(turn.done)).map(checksOf);
  const ends = endsOf(readings);
  const [plain, facts] = [
    ends.filter((steps) => !steps.some(isLastResort)),
    endsOf(restated).filter((steps) => steps.some(isLastResort)),
  ];
  if (facts[0]?.[0]) await turn.openPage(facts[0][0]);
  const chosen = await choose(plain, facts, context);
  await settler.line(chosen ? [chosen] : ends);
}

/** Puts facts in place of the pending checks of a line with one reading, where those would miss. */
export async function restatePending(pending: Step[], turn: Turn, context: StepContext): Promise<void> {
  const { plan, account } = turn;
  const { restated = [], steps = [] } = plan;
  const [first] = pending;
  if (!first || keyOf(pending) !== keyOf(checksOf(steps))) return;
  const facts = restated.filter((one) => keyOf(deedsOf(one)) === keyOf(deedsOf(steps))).map(checksOf);
  await turn.openPage(first);
  const chosen = await choose([[...pending]], facts, context);
  if (!chosen) return;
  account.claims = [...account.claims.filter(({ step }) => !step || !pending.includes(step)), ...chosen.map(claimOf)];
  pending.splice(0, pending.length, ...chosen);
}
