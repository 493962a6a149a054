// One goal while it is pursued: looks at what the page offers, and the plain steps that take an offer up.

import { type StepContext, StepDriver } from "../../browser/steps/step-driver";
import { plainWords } from "../../language/likeness/synonyms";
import type { Offer } from "../../model/offer";
import { singularOf } from "../../model/portable/singular-of";
import type { Purpose } from "../../model/query";
import { describeStep, type Step, type StepOf } from "../../model/step";
import { fromQuery, type Target } from "../../model/target";
import { type Unmet, undecided } from "../../model/unmet";
import type { Turn } from "../resolvers";

/** Picks out those of a page's offers that would do. */
export type Finder = (offers: Offer[]) => Offer[];

const MOST_MENUS_TRIED = 2;

export const shown = (offers: Offer[]): Offer[] => offers.filter(({ isShown }) => isShown);
export const isPressed = ({ sort }: Offer): boolean => sort === "button" || sort === "link";

/** Whether one of its names fits, with one word for each group of synonyms. */
export function isNamed({ names }: Offer, name: RegExp): boolean {
  return names.some((one) => name.test(plainWords(one).join(" ")));
}

export function mentions({ names, marks }: Offer, word: RegExp): boolean {
  return plainWords([...names.flatMap((name) => plainWords(name)), ...marks]).some((one) => word.test(one));
}

export class Pursuit {
  readonly driver: StepDriver;
  readonly name: string;
  readonly noun: string;
  hasActed = false;

  constructor(
    readonly goal: StepOf<"goal">,
    private readonly turn: Turn,
    context: StepContext,
    /** The line has other readings, which need the page as it is. */
    readonly hasRivals = false,
  ) {
    this.driver = new StepDriver(context, goal);
    this.name = this.driver.text(goal.name ?? []);
    this.noun = this.driver.text(goal.noun ?? []);
  }

  get #top(): { frame: ReturnType<StepDriver["page"]["mainFrame"]> } {
    return { frame: this.driver.page.mainFrame() };
  }

  openPage(): Promise<void> {
    return this.turn.openPage(this.goal);
  }

  /** A look at the page once it has settled, unless `isHasty`. */
  look<Seen>(read: () => Promise<Seen>, { isHasty = false } = {}): Promise<Seen> {
    return this.driver.until(async () => {
      if (!isHasty) await this.driver.until(async () => {}, { settled: true });
      return read();
    });
  }

  /** `within` is a row or another element that has been found. */
  offers(options?: { isHasty?: boolean; within?: number }): Promise<Offer[]> {
    return this.look(() => this.driver.ask(this.#top, "offers", options?.within), options);
  }

  /** The words of the page's title, main headings and address, in the singular. */
  async topics(): Promise<string[]> {
    const topics = await this.look(() => this.driver.ask(this.#top, "topics"));
    return plainWords(topics).map(singularOf);
  }

  /** Without a name, it is the row in the goal's place. */
  async rowsShowing(name: string): Promise<number[]> {
    const row: Target = name
      ? { name: [name], quoted: true, kind: "row" }
      : { kind: "row", ordinal: this.goal.ordinal };
    const { matches } = await this.look(() => this.driver.search(row, "scope"));
    return matches.filter(({ frame }) => frame === this.#top.frame).map(({ id }) => id);
  }

  async has(target: Target, purpose: Purpose, options?: { isHasty?: boolean }): Promise<boolean> {
    return (await this.look(() => this.driver.search(target, purpose), options)).matches.length > 0;
  }

  perform(step: Step): Promise<void> {
    this.hasActed = true;
    return this.turn.perform(step, { said: describeStep(this.goal) });
  }

  async targetOf({ id }: Pick<Offer, "id">, purpose: Purpose): Promise<Target> {
    const naming = { purpose, said: `${this.noun} ${this.name}` };
    const [query] = await this.look(() => this.driver.ask(this.#top, "queriesFor", id, naming), { isHasty: true });
    if (!query) throw this.unclear();
    return JSON.parse(JSON.stringify(fromQuery(query, (text) => this.driver.symbolise(text))));
  }

  async click(offer: Pick<Offer, "id">): Promise<void> {
    await this.perform({ kind: "click", target: await this.targetOf(offer, "click") });
  }

  unclear(offers: Offer[] = []): Unmet {
    const ways = offers.length > 1 ? "several ways" : "no plain way";
    return undecided(`The page shows ${ways} to ${describeStep(this.goal)}.`, {
      ...(offers.length > 1 && {
        candidates: offers.slice(0, 5).map(({ sort, names }) => `${sort} "${names[0] ?? ""}"`),
      }),
      hint: 'Write the steps that do it, as in: Click "…".',
    });
  }

  /** Links to one address are one way. */
  only<One extends Offer>(offers: One[]): One {
    const [first, ...others] = offers;
    if (!first || others.some(({ href }) => !href || href !== first.href)) throw this.unclear(offers);
    return first;
  }

  /**
   * The offers that would do, once they are shown. For that it opens the menu that holds them or, since many menus are
   * drawn only when open, one of the `menus` that are likely to.
   */
  async reveal<One extends Offer>(find: (offers: Offer[]) => One[], menus: Finder): Promise<One[]> {
    const tried: string[] = [];
    for (let offers = await this.offers(); ; offers = await this.offers()) {
      const found = find(shown(offers));
      if (found.length > 0 || tried.length > MOST_MENUS_TRIED) return found;
      const likely = menus(shown(offers)).filter(({ opens }) => opens !== "open");
      const openers = [
        ...(await this.#openersOf(find(offers))),
        ...likely.map(({ id }) => ({ id, by: "click" as const })),
      ];
      const next = await this.#untried(openers, tried);
      if (!next) return [];
      // A menu that was opened in vain may lie over the next.
      if (tried.length > 0 && !find(offers).length && offers.some(({ opens }) => opens === "open"))
        await this.perform({ kind: "press", key: "Escape" });
      tried.push(JSON.stringify(next.target));
      await this.perform(next);
    }
  }

  async #untried(
    openers: { id: number; by: "click" | "point" }[],
    tried: string[],
  ): Promise<StepOf<"click" | "hover"> | undefined> {
    for (const { id, by } of openers) {
      const target = await this.targetOf({ id }, by);
      if (!tried.includes(JSON.stringify(target))) return { kind: by === "click" ? by : "hover", target };
    }
  }

  /** None where they lie in different menus, unless they all lead to one address. */
  async #openersOf(hidden: Offer[]): Promise<{ id: number; by: "click" | "point" }[]> {
    const all = await Promise.all(hidden.slice(0, 5).map(({ id }) => this.driver.ask(this.#top, "openerOf", id)));
    const openers = all.filter((opener) => opener !== undefined);
    const targets = await Promise.all(
      openers.map(async (opener) => JSON.stringify(await this.targetOf(opener, opener.by))),
    );
    const isOneWay = new Set(targets).size === 1 || hidden.every(({ href }) => href && href === hidden[0]?.href);
    return isOneWay ? openers.slice(0, 1) : [];
  }
}
