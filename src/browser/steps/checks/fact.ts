// What a fact means is in portable functions, which its script calls too.
import { Code, literal } from "../../../model/code";
import { describeStep, isDenial, type StepOf } from "../../../model/step";
import { type Term, termsOf } from "../../../model/steps/facts";
import { failed, type Unmet, undecided } from "../../../model/unmet";
import type { Value } from "../../../model/value";
import { exploreMap } from "../../portable/explore-map";
import { findTerm } from "../../portable/find-term";
import { objectionToFact } from "../../portable/objection-to-fact";
import { readPageMap } from "../../portable/read-page-map";
import { recordHolding } from "../../portable/record-holding";
import { textPattern } from "../../portable/text-pattern";
import { type SaidFact, weighFact } from "../../portable/weigh-fact";
import type { Definition } from "../definition";
import type { StepDriver } from "../step-driver";
import { printPoll, verify } from "./checking";
import { assertPageInSight } from "./sight";

type Step = StepOf<"fact">;

/** The step's data with a text, or code for one, in place of each value. */
export function factAsSaid(step: Step, fill: (value: Value) => string | Code): object {
  const { tally, places, subject, details, next, isListed, isSole, position, byAge, isAbove, not } = step;
  const term = (one: Term): object => ({ ...one, ways: one.ways.map((way) => ({ ...way, text: fill(way.text) })) });
  const withoutBlanks = (data: unknown): unknown => {
    if (Array.isArray(data)) return data.map(withoutBlanks);
    if (typeof data !== "object" || data === null || data instanceof Code) return data;
    const entries = Object.entries(data).filter(([, value]) => value !== undefined);
    return Object.fromEntries(entries.map(([name, value]) => [name, withoutBlanks(value)]));
  };
  return withoutBlanks({
    places: places?.map((place) => ({ ...place, name: place.name && fill(place.name) })),
    tally: tally && { ...tally, number: fill(tally.number), names: tally.names?.map(term) },
    subject: subject && term(subject),
    details: details?.map(term),
    next: next && term(next),
    ...{ isListed, isSole, position, byAge, isAbove, not },
  }) as object;
}

/** What keeps a fact from holding just now. */
export async function faultInFact(step: Step, driver: StepDriver): Promise<Unmet | undefined> {
  const wanted = factAsSaid(step, (value) => driver.text(value)) as SaidFact;
  const objection = await driver.browsing.read(() => objectionToFact(driver.page, wanted));
  if (objection) {
    const { reason, isFalse, ...details } = objection;
    return (isFalse ? failed : undecided)(reason, { expected: describeStep(step), ...details });
  }
  const denied = step.wasShown ? termsOf(step).at(-1) : undefined;
  const wasThere = (text: Value): boolean =>
    textPattern(driver.text(text), "part", "i").test(driver.history.textBefore ?? "");
  if (denied && !denied.ways.some(({ text }) => wasThere(text)))
    return undecided("The page did not have these words before the last action either, so it may use others.", {
      hint: "Put the page's own words in quotes.",
    });
}

/** Whether the page's bare words would seem to bear out a fact that it does not, as a name in "Deleted users" does. */
export async function isMisleading(step: Step, driver: StepDriver): Promise<boolean> {
  const wanted = factAsSaid(step, (value) => driver.text(value)) as SaidFact;
  const map = await driver.browsing.read(() => readPageMap(driver.page));
  return weighFact(exploreMap(map), wanted).isMisleading === true;
}

/** Whether a fact's subject names a row or a card with several values, so that what comes next is not its one value. */
export async function namesRecord(step: Step, driver: StepDriver): Promise<boolean> {
  const { subject } = factAsSaid(step, (value) => driver.text(value)) as SaidFact;
  const page = exploreMap(await driver.browsing.read(() => readPageMap(driver.page)));
  return (subject ? findTerm(page, subject, { scope: [page.whole] }).sure : []).some((name) => {
    const { item } = recordHolding(page, name);
    if (!item?.item?.isSure || /\p{L}/u.test(page.text.slice(item.from, name.from).replace(/(un)?ticked/, "")))
      return false;
    const lines = page.lines.filter((line) => page.isWithin(line, [item]));
    return item.item.isRich && (lines.length > 2 || page.isIn(name, "control"));
  });
}

export const fact: Definition<"fact"> = {
  // Much that is true of a list is so too while it is half drawn.
  perform: (step, driver) =>
    verify(
      { ...step, not: isDenial(step), still: step.still || Boolean(step.position ?? step.tally) },
      driver,
      async () => {
        const fault = await faultInFact(step, driver);
        if (fault) throw fault;
        if (isDenial(step)) await assertPageInSight(driver);
      },
    ),
  print(step, _, printer) {
    const wanted = literal(factAsSaid(step, (value) => new Code(printer.text(value))));
    return printPoll({ still: true }, printer, `objectionToFact(page, ${wanted})`, "toBeUndefined()");
  },
};
