// Whether a step stands: each name in it is on the page, as the sort of thing that its verb needs.

import { textPattern } from "../../browser/portable/text-pattern";
import { namesRecord } from "../../browser/steps/checks/fact";
import { read } from "../../browser/steps/reading";
import type { StepDriver } from "../../browser/steps/step-driver";
import { GRADES, withoutRemark } from "../../language/likeness/likeness";
import type { Approval } from "../../model/approval";
import { isOneOf, KINDS } from "../../model/element-kinds";
import { nameKey, wordsOf } from "../../model/name-key";
import type { Purpose } from "../../model/query";
import {
  enteredBy,
  enters,
  expectedOf,
  isCheck,
  isNegated,
  type Step,
  type StepOf,
  targetsOf,
  traitsOf,
} from "../../model/step";
import type { Bare } from "../../model/steps/checks";
import { describeTarget, type Target } from "../../model/target";
import { Unmet, undecided } from "../../model/unmet";
import { showValue, type Value } from "../../model/value";
import { Describer, type Meant } from "./meant";
import { retold } from "./retold";

/** `step` has the page's own names and spelling. Readings with the same `effect` do the same. */
export type Standing = { step: Step; grade: number; effect: string; approval?: Approval };

export const bareOf = (step: Step): Bare | undefined => ("bare" in step ? step.bare : undefined);

export function purposeOf(step: Step, target: Target): Purpose {
  const { purpose, reads, remembers } = traitsOf(step);
  const isRead = reads ? reads !== "text" : remembers !== undefined;
  if (target === targetsOf(step)[0] && purpose) return purpose;
  if (reads === "text" || reads === "items" || KINDS[target.kind ?? "text"].holds) return "scope";
  return isRead ? "read" : "point";
}

/** How a text spells some unquoted words, if it has them where they must be. */
function spellingIn(text: string, words: string, bare: Bare): string | undefined {
  const start = bare === "stated" ? "" : String.raw`(?<=(?:^|[.!?:] )[^\p{L}\p{N}\n]*)`;
  const end = bare === "whole" ? String.raw`(?=[^\p{L}\p{N}\n]*$|[.!] )` : "";
  const { source } = textPattern(words);
  return ["vm", "vmi"].map((flags) => new RegExp(start + source + end, flags).exec(text)?.[0]).find(Boolean);
}

/** A column's header is not "the status", nor is all that stands under "Issues" "the issue". */
function isOnlyTitle(meant: Target, said: Target): boolean {
  const [shown, name] = [meant, said].map((one) => nameKey(showValue(one.name ?? [])));
  return !said.kind && (shown === `${name}s` || (shown === name && meant.kind === "columnHeader"));
}

export class Standings {
  private readonly describer: Describer;

  constructor(private readonly driver: StepDriver) {
    this.describer = new Describer(driver);
  }

  async of(said: Step): Promise<Standing | undefined> {
    const inRecord = await this.inRecord(said);
    if (inRecord) return { step: inRecord, grade: GRADES.part, effect: "shown" };
    let step = said;
    const found: Meant[] = [];
    for (const field of traitsOf(said).targetFields) {
      const target: Target | undefined = Reflect.get(said, field);
      if (!target || Array.isArray(target)) continue;
      const meant = await this.#meant(said, target);
      if (!meant) return;
      found.push(meant);
      step = { ...step, [field]: meant.target ?? target };
    }
    const checked = await this.#withValue(step);
    if (!checked) return;
    const { reads } = traitsOf(step);
    // Whichever of its readings shows that a thing is there, it is there.
    const holdsText = bareOf(step) !== undefined || ("how" in step && /^(shows|contains)$/.test(step.how ?? ""));
    const onlyShows =
      !isNegated(step) && (reads === "text" || reads === "presence" || (reads === "value" && holdsText));
    const effect = [
      step.kind,
      isNegated(step),
      expectedOf(checked).map(showValue),
      found.map(({ element }) => element),
    ];
    return {
      step: checked,
      // A check of a collection stands on any page, so one whose names are there comes first.
      grade: Math.max(reads === "items" ? GRADES.awaitsApproval : GRADES.exact, ...found.map(({ grade }) => grade)),
      effect: onlyShows ? "shown" : JSON.stringify(effect),
      approval: found.find(({ approval }) => approval)?.approval,
    };
  }

  /** "Lamp is 45.00" and "Lamp is not Sold" are said of the row for Lamp, and not of what comes next to its name. */
  async inRecord(step: Step): Promise<Step | undefined> {
    const [[target], [value = []]] = [targetsOf(step), expectedOf(step)];
    if (traitsOf(step).reads !== "value" || value.length === 0 || !target?.name || target.kind) return;
    const { length } = await this.describer.matches(target, "read");
    if (length !== 1) return length === 0 ? this.#asFact(step, target, value) : undefined;
    const beside = await read(target, this.driver).catch((error) =>
      error instanceof Unmet ? undefined : Promise.reject(error),
    );
    if (!beside || (beside.found.facts.isControl && beside.found.facts.role !== "link")) return;
    const says = (text: Value): boolean => nameKey(beside.text) === nameKey(this.driver.text(text));
    const isFigure = /^[-+]?\p{Sc}?\d/u.test(showValue(value));
    const isState = !isFigure && "how" in step && step.how === "is";
    if (!says(value) && (isState || says(target.name))) return this.#asFact(step, target, value);
    if (!isFigure || isNegated(step) || beside.found.facts.role !== "cell" || /\d/.test(beside.text)) return;
    const scope: Target = { ...target, kind: "row" };
    return (await this.describer.matches(scope, "scope")).length === 1
      ? { kind: "text", text: value, scope }
      : undefined;
  }

  /** The fact that a record has some words, where the target is the name of one. */
  async #asFact(step: Step, { name, within, near }: Target, text: Value): Promise<Step | undefined> {
    if (!name || within || near || !("how" in step) || !/^(is|shows|contains)$/.test(step.how ?? "")) return;
    const fact: StepOf<"fact"> = {
      kind: "fact",
      subject: { ways: [{ text: name }], is: "stated" },
      details: [{ ways: [{ text }], is: bareOf(step) === "whole" ? "described" : "stated" }],
      isSole: step.how === "is",
      ...(isNegated(step) && { not: true }),
    };
    return (await namesRecord(fact, this.driver)) ? fact : undefined;
  }

  async #meant(step: Step, target: Target): Promise<Meant | undefined> {
    const { reads } = traitsOf(step);
    const purpose = purposeOf(step, target);
    const asItIs = { target, grade: GRADES.exact, element: "" };
    // A collection has its own way to be found, as has "the list" that an option is chosen from.
    if (reads === "items" || reads === "count" || (enters(step, "option") && !target.name)) return asItIs;
    const own = await this.describer.meant(target, purpose);
    const meant = own?.target || isCheck(step) ? own : await retold(target, purpose, own, this.describer, this.driver);
    if (reads === "value" && meant?.target && isOnlyTitle(meant.target, target)) return;
    if (!isNegated(step)) return meant ?? (purpose === "choose" ? this.describer.meant(target, "scope") : undefined);
    if (reads === "presence" && meant && meant.grade > GRADES.synonym)
      throw undecided(`Nothing is called ${describeTarget(target)}, but that may mean the ${meant.element}.`);
    if (reads === "presence") return meant ?? ((await this.#placeIsThere(target)) ? asItIs : undefined);
    // Anything is absent from a place that was only guessed at.
    return purpose === "scope" && meant?.grade === GRADES.markup ? undefined : meant;
  }

  async #placeIsThere({ within }: Target): Promise<boolean> {
    return !within || (await this.describer.matches(within, "scope")).length === 1;
  }

  async #withValue(step: Step): Promise<Step | undefined> {
    const [[target], [value = []]] = [targetsOf(step), expectedOf(step)];
    if (enters(step, "option")) return this.#withOption(step, target, value);
    if (!isCheck(step)) return (await this.#isAllName(step)) ? undefined : step;
    const bare = bareOf(step);
    if (!bare) return step;
    const spelling = spellingIn(await this.#textFor(step), this.driver.text(value), bare);
    const [field = ""] = traitsOf(step).valueFields;
    return spelling ? { ...step, [field]: this.driver.symbolise(spelling) } : undefined;
  }

  /** An absence is pinned down by what the page showed before. */
  async #textFor(step: Step): Promise<string> {
    const { browsing, history } = this.driver;
    const [target] = targetsOf(step);
    if (target && traitsOf(step).reads === "value")
      return read(target, this.driver).then(
        ({ text }) => text,
        (error) => (error instanceof Unmet ? "" : Promise.reject(error)),
      );
    const shown = [await browsing.text(), browsing.notices.text()].join("\n");
    if (isNegated(step)) return `${shown}\n${history.textBefore ?? ""}`;
    return bareOf(step) === "stated" ? shown : `${await this.#prose(step)}\n${browsing.notices.text()}`;
  }

  /** The texts that are no control's name. A link to the order history is not the order history. */
  async #prose(step: Step): Promise<string> {
    const { driver } = this;
    const needles = wordsOf(driver.text(expectedOf(step)[0] ?? [])).sort((a, b) => b.length - a.length);
    const { candidates } = await driver.ask(
      { frame: driver.page.mainFrame() },
      "survey",
      needles.slice(0, 1),
      "presence",
    );
    return candidates.flatMap(({ sort, names }) => (sort === "text" ? names : [])).join("\n");
  }

  /** In "Enter Company Website", the page may have a field of that whole name. */
  async #isAllName(step: Step): Promise<boolean> {
    const [[target], [value]] = [targetsOf(step), enteredBy(step, "text")];
    if (!target?.name || target.quoted || target.kind || !value?.length) return false;
    return (await this.describer.matches({ name: [...target.name, " ", ...value] }, "fill")).length > 0;
  }

  /** The step with its option as the page has it: "Express" may be offered as "Express ($9.99)". */
  async #withOption(step: Step, list: Target | undefined, option: Value): Promise<Step | undefined> {
    const { driver, describer } = this;
    const [key, [field = ""]] = [nameKey(driver.text(option)), traitsOf(step).valueFields];
    const among = (labels: string[]): Step | undefined => {
      if (labels.some((label) => nameKey(label) === key)) return step;
      const [only, other] = new Set(labels.filter((label) => nameKey(withoutRemark(label)) === key));
      return only && !other && !("quoted" in step && step.quoted)
        ? { ...step, [field]: driver.symbolise(only) }
        : undefined;
    };
    const [match] = list ? await describer.matches(list, "choose") : [];
    const facts = match && (await driver.examine(match)).facts;
    if (facts?.options) return among(facts.options.map(({ label }) => label));
    // A list that the page draws itself shows its options only when it is open.
    if (isOneOf(list?.kind, "dropdown") || (facts?.isControl && !/group/.test(facts.role))) return step;
    for (const purpose of ["pick", "tick", "click"] as const)
      if ((await describer.matches({ name: option }, purpose)).length > 0) return step;
    const top = { frame: driver.page.mainFrame() };
    if ((await driver.ask(top, "listsWith", driver.text(option))).length > 0) return step;
    const { candidates } = await driver.ask(top, "survey", wordsOf(driver.text(option)).slice(0, 1), "tick");
    return among(candidates.flatMap(({ names }) => names.slice(0, 1)));
  }
}
