// A line's closing checks are made as facts where the page has the names of no plainer reading of them.

import { isCart } from "../../browser/portable/is-cart";
import { textPattern } from "../../browser/portable/text-pattern";
import { faultInFact, isMisleading } from "../../browser/steps/checks/fact";
import { definitionOf } from "../../browser/steps/definitions";
import { read } from "../../browser/steps/reading";
import { type StepContext, StepDriver } from "../../browser/steps/step-driver";
import { claimOf } from "../../model/claim";
import { isOneOf } from "../../model/element-kinds";
import type { Verdict } from "../../model/event";
import { nameKey } from "../../model/name-key";
import {
  expectedOf,
  isCheck,
  isLastResort,
  isNegated,
  keyOfSteps,
  type Step,
  type StepOf,
  targetsOf,
  traitsOf,
} from "../../model/step";
import type { Target } from "../../model/target";
import { Unmet, undecided } from "../../model/unmet";
import { showValue } from "../../model/value";
import type { Turn } from "../resolvers";
import { Describer } from "./meant";
import { isTopic } from "./retold";
import type { Settler } from "./settler";
import { bareOf, purposeOf, Standings } from "./standing";

type Fact = StepOf<"fact">;

const deedsOf = (steps: Step[]): Step[] => steps.slice(0, steps.findLastIndex((step) => !isCheck(step)) + 1);
const checksOf = (steps: Step[]): Step[] => steps.slice(deedsOf(steps).length);

/**
 * Whether the text that a target has is not the one to compare. "Lamp is shown as 12 KB" is not said of the link that
 * reads "Lamp", and only a fact can tell whether the words beside a sum, as in "$25.00 incl. VAT", take it back.
 */
async function readsAmiss(step: Step, target: Target, driver: StepDriver): Promise<boolean> {
  const [name, expected] = [target.name, expectedOf(step)[0]].map((value) => nameKey(driver.text(value ?? [])));
  if (!name || target.kind || name === expected) return false;
  const { text, found } = await read(target, driver);
  if (found.facts.typable || found.facts.options) return false;
  const sum = driver.text(expectedOf(step)[0] ?? []);
  const isSum = "how" in step && step.how === "is" && !isNegated(step) && /\p{Sc}/u.test(sum);
  return nameKey(text) === name || (isSum && textPattern(sum).test(text) && !textPattern(sum, "line").test(text));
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
    // "Lamp is listed" does not say that Lamp's row has the word "listed".
    if (settled && isLastResort(settled) && bareOf(step) === "whole")
      return (await verdictOn([settled], context)) !== "undecided";
    const [target] = settled ? targetsOf(settled) : [];
    const purpose = settled && target && purposeOf(settled, target);
    if (!target || !purpose || purpose === "presence") return settled !== undefined;
    const { length } = await new Describer(driver).matches(target, purpose);
    if (length === 1 && reads === "value" && (await readsAmiss(settled, target, driver))) return false;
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

/** What the page makes of some facts: the verdict on the first that it does not bear out. */
async function verdictOn(steps: Step[], context: StepContext): Promise<Verdict> {
  for (const step of steps.filter(isLastResort)) {
    const fault = await faultInFact(step as Fact, new StepDriver(context, step));
    if (fault) return fault.status;
  }
  return "passed";
}

/** Whether each plain reading looks for a value beside what the whole page is about: "The order is shown as Paid". */
async function takesTitleForLabel(plain: Step[], driver: StepDriver): Promise<boolean> {
  const targets = plain.filter((step) => traitsOf(step).reads === "value").flatMap(targetsOf);
  for (const { name, kind, quoted } of targets)
    if (!name || kind || quoted || !(await isTopic(driver.text(name), driver))) return false;
  return targets.length > 0;
}

/** What the page may make of a fact. It is "misleading" where its bare words would bear out what it does not. */
type Finding = Verdict | "misleading";

/**
 * The findings with which a fact goes before the plain readings, since it knows what they do not: what is an item of a
 * list or a cart, how many there are, which words are a field's error, and which are a thing's state.
 */
async function prevailsWith(fact: Fact, plain: Step[], driver: StepDriver): Promise<Finding[]> {
  const { places = [], subject, details = [], tally, isListed, not } = fact;
  const place = places.at(-1);
  const isOfList = place?.kind === "list" || plain.some((step) => "tone" in step && step.tone === "listed");
  if (tally) return isOfList && !tally.names && plain.every(bareOf) ? ["passed", "failed"] : [];
  const isOfCart = subject && !subject.as && isCart(showValue(place?.name ?? []));
  if (not) return subject && (isOfCart || isListed) ? ["misleading"] : [];
  if (isOfCart) return ["misleading", "passed"];
  if (subject && (place?.kind === "list" || (isListed && subject.is !== "quoted"))) return ["misleading"];
  if (subject?.as === "error" && place?.kind === "field") return ["passed"];
  const [{ ways: [way] = [], is } = {}, more] = details;
  const isState = is === "stated" && !more && !way?.label && /^\p{L}/u.test(showValue(way?.text ?? []));
  if (!isState) return [];
  return (await takesTitleForLabel(plain, driver)) ? ["misleading", "passed"] : ["misleading"];
}

async function prevail(steps: Step[], plain: Step[], context: StepContext): Promise<boolean> {
  const all: Finding[][] = [];
  for (const step of steps) {
    const driver = new StepDriver(context, step);
    const findings = isLastResort(step) ? await prevailsWith(step as Fact, plain, driver) : [];
    if (findings.includes("misleading") && (await isMisleading(step as Fact, driver))) return true;
    all.push(findings);
  }
  const prevailWith = (finding: Finding): boolean => all.every((findings) => findings.includes(finding));
  return prevailWith("passed") && prevailWith(await verdictOn(steps, context));
}

/** The facts to check in place of the plain readings, if any. */
async function choose(plain: Step[][], facts: Step[][], context: StepContext): Promise<Step[] | undefined> {
  const [first, second] = facts;
  if (!first || context.browsing.question || (plain.length === 0 && !second))
    return plain.length > 0 ? undefined : first;
  const driver = new StepDriver(context, first[0]);
  const look = async (): Promise<Step[] | undefined> => {
    if (await prevail(first, plain.flat(), context)) return first;
    const [[only, more] = [], other] = plain;
    const ofRecord = only && !more && !other && (await new Standings(new StepDriver(context, only)).inRecord(only));
    if (ofRecord && isLastResort(ofRecord)) return [ofRecord];
    for (const steps of plain) if (await allStand(steps, context)) return;
    for (const steps of facts) if ((await verdictOn(steps, context)) !== "undecided") return steps;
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
    all.filter((steps) => keyOfSteps(deedsOf(steps)) === keyOfSteps(turn.done)).map(checksOf);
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
  if (!first || keyOfSteps(pending) !== keyOfSteps(checksOf(steps))) return;
  const facts = restated.filter((one) => keyOfSteps(deedsOf(one)) === keyOfSteps(deedsOf(steps))).map(checksOf);
  await turn.openPage(first);
  const chosen = await choose([[...pending]], facts, context);
  if (!chosen) return;
  account.claims = [...account.claims.filter(({ step }) => !step || !pending.includes(step)), ...chosen.map(claimOf)];
  pending.splice(0, pending.length, ...chosen);
}
