// The looks at the page that explain one miss. None of them acts on it, heals or is recorded.
import type { Page } from "playwright-core";
import { isOneOf } from "../../../model/element-kinds";
import type { Search } from "../../../model/miss";
import type { Purpose, Query } from "../../../model/query";
import { isCheck, type Step, traitsOf } from "../../../model/step";
import { fromQuery, type Target, toQuery } from "../../../model/target";
import { Unmet } from "../../../model/unmet";
import { type Spot, visibleFrames } from "../../find";
import type { Hiding, Opening } from "../../probe/misses/hidden";
import type { Probe } from "../../probe/probe";
import { definitionOf } from "../definitions";
import { History } from "../history";
import { type StepContext, StepDriver } from "../step-driver";

/** `steps` would work in the place of the one that missed. */
export type Explanation = { why: string; steps?: Step[] };
export type Cause<Miss> = (miss: Miss, inquiry: Inquiry) => Promise<Explanation | undefined>;

/** Rows and cards go by the test's data, so another one is never what was meant. */
export const namesRecordKind = (target?: Target): boolean => isOneOf(target?.kind, "row", "item", "card");

function replaced<Data>(data: Data, part: Target, next: Target): Data {
  if (Bun.deepEquals(data, part)) return next as Data;
  if (typeof data !== "object" || data === null || Array.isArray(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, held]) => [key, replaced(held, part, next)])) as Data;
}

export class Inquiry {
  readonly driver: StepDriver;

  constructor(
    readonly step: Step,
    context: StepContext,
  ) {
    this.driver = new StepDriver({ ...context, healer: undefined, boxTracker: undefined }, step, true);
  }

  /** For looks that are about no step. */
  static of(context: StepContext): Inquiry {
    return new Inquiry({ kind: "pause" }, context);
  }

  /** The first of the causes that is so. */
  async first<Miss>(causes: Cause<Miss>[], miss: Miss): Promise<Explanation | undefined> {
    for (const cause of causes) {
      const explanation = await cause(miss, this);
      if (explanation) return explanation;
    }
  }

  queryOf(target: Target): Query {
    return toQuery(target, this.driver.context.variables.get);
  }

  targetOf(query: Query): Target {
    return fromQuery(query, (text) => this.driver.symbolise(text));
  }

  /** None where a scope is missing. */
  async find(target: Target, purpose: Purpose): Promise<Spot[]> {
    try {
      return (await this.driver.search(target, purpose)).matches;
    } catch (error) {
      if (error instanceof Unmet) return [];
      throw error;
    }
  }

  /** One answer for each frame. */
  async ask<Name extends keyof Probe>(
    name: Name,
    ...args: Parameters<Probe[Name]>
  ): Promise<ReturnType<Probe[Name]>[]> {
    const { driver } = this;
    const frames = await driver.browsing.read(() => visibleFrames(driver.page.mainFrame()));
    return Promise.all(frames.map((frame) => driver.ask({ frame }, name, ...args)));
  }

  /** Whether a check holds now. */
  holds(check: Step): Promise<boolean> {
    const glance = new StepDriver({ ...this.driver.context, history: new History() }, check, true);
    return definitionOf(check)
      .perform(check, glance)
      .then(
        () => true,
        () => false,
      );
  }

  async isUsable(target: Target, purpose: Purpose): Promise<boolean> {
    const [only, other] = await this.find(target, purpose);
    if (!only || other) return false;
    const { disabled, readonly } = (await this.driver.examine(only)).facts;
    return !disabled && !(readonly && purpose === "fill");
  }

  /** The step with `next` for the part that missed, if it then finds its element and, for a check, holds. */
  async amended({ target, part, purpose }: Search, next: Target): Promise<Step[] | undefined> {
    const step = replaced(this.step, part, next);
    if (Bun.deepEquals(step, this.step)) return;
    const works = isCheck(step) ? this.holds(step) : this.isUsable(replaced(target, part, next), purpose);
    return (await works) ? [step] : undefined;
  }

  /** The step with the page's own spelling of the option that it chooses. */
  choosing(label: string): Step {
    const [field = ""] = traitsOf(this.step).valueFields;
    return { ...this.step, [field]: [label], ...("option" in this.step && { quoted: true }) };
  }

  /** The step after those that clear its way, if the first of those finds its element. */
  async after(openings: Opening[] = []): Promise<Step[] | undefined> {
    const [first] = openings;
    if (!first || !(await this.isUsable(this.targetOf(first.query), first.by))) return;
    const steps = openings.map(
      ({ query, by }): Step => ({ kind: by === "click" ? by : "hover", target: this.targetOf(query) }),
    );
    return [...steps, this.step];
  }

  /** Where several are hidden in different places, nothing says which is meant. */
  async revealing(hidings: Hiding[]): Promise<Explanation | undefined> {
    const reachable = hidings.filter(({ openings }) => openings);
    const hiding = reachable[0] ?? hidings[0];
    if (!hiding) return;
    const isOnePlace = reachable.every((other) => Bun.deepEquals(other, hiding));
    return {
      why: `It is there, but ${hiding.how}.`,
      steps: isOnePlace ? await this.after(hiding.openings) : undefined,
    };
  }

  async inOtherTab(has: (page: Page) => Promise<boolean>): Promise<Explanation | undefined> {
    const { browsing, page: front } = this.driver;
    for (const [index, page] of browsing.tabs.open.entries()) {
      if (page === front || !(await has(page).catch(() => false))) continue;
      const frontNumber = browsing.tabs.open.indexOf(front) + 1;
      return {
        why: `It is there, but in the browser's tab ${index + 1}, and the test is in tab ${frontNumber}.`,
        steps: [{ kind: "switchTab", to: index + 1 }, this.step],
      };
    }
  }
}
