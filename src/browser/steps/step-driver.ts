import type { Locator, Page } from "playwright-core";
import type { BaseUrls } from "../../model/address";
import { type Binding, invoke, locatorOf } from "../../model/binding";
import type { Argument, Call, Performed } from "../../model/performed";
import type { PageLink, Purpose } from "../../model/query";
import { isNegated, type Step, traitsOf } from "../../model/step";
import { type Target, toQuery } from "../../model/target";
import { failed, Unmet } from "../../model/unmet";
import { fillValue, symbolise, type Value, valuesIn, variablesIn } from "../../model/value";
import type { Variables } from "../../sessions/variables";
import type { BaselinePlace } from "../baselines/compare";
import type { Browsing } from "../browsing";
import { ask, chainTo, isUnsteady, type Look, look, type Question, type Spot } from "../find";
import type { Network } from "../network";
import { keepJournal } from "../portable/keep-journal";
import type { Probe } from "../probe/probe";
import type { TestMail } from "../test-mail";
import { type Action, actInTime, wentAway } from "./acting";
import type { BoxTracker } from "./box-tracker";
import { APPROACH, BANNER, FACTS, Foresight, IDENTITY } from "./foresight";
import { type Grip, isMadeOf, spotOf } from "./grip";
import { Hands } from "./hands";
import type { Healer } from "./healer";
import type { History } from "./history";
import { hiddenName, noneFits, severalFit } from "./misfits";
import { Pins } from "./pins";
import { awaitRedraw, type Patience, quietTime, retry } from "./waiting";

export type Found = Spot & { facts: ReturnType<Probe["facts"]> };
/** An element with a locator that has been tried on the page. */
export type Bound = Grip & { locator: Locator };
type Levels = ReturnType<Probe["levels"]>;
/** What an element showed before an action, which began just after `at`. */
export type Earlier = { text: string; at: number };

/** What the steps of a test are performed in. */
export type StepContext = {
  browsing: Browsing;
  variables: Variables;
  history: History;
  bases: BaseUrls;
  /** Left out where only a copy of a page is looked at. */
  network?: Network;
  /** Folders in which a file to upload is looked for. The root if left out. */
  folders?: string[];
  root: string;
  /** Set where the project has an inbox, and the test may read it. */
  mail?: TestMail;
  /** For one step, where the test is recorded or replayed. */
  healer?: Healer;
  /** For one step, where the test is filmed. */
  boxTracker?: BoxTracker;
  /** For one step: what it sent or read away from the page, by what each text is. */
  transcripts?: Map<string, string>;
  /** For one step, whose waiting it ends. Unlike the test's signal, it leaves the browser usable. */
  cancelled?: AbortSignal;
  /** For one step: the checks that are known to follow it before the next action. */
  checksAhead?: Step[];
  /** No check of the test asks what text an action brought, so the page need not be read before each. */
  skipsTextBefore?: boolean;
  /** A check of the test asks what came of its actions. */
  keepsJournal?: boolean;
  /** The test is about the consent banner, so it is left alone. */
  keepsBanner?: boolean;
  /** For one step: all the steps of its line, where they are known. */
  lineSteps?: Step[];
  /** For a check that looks back: each value of its element that it may mean. */
  earlier?: Earlier[];
  /** For a check: whether it held before the last action too, or a slow way to find that out. */
  heldBefore?: boolean | (() => Promise<boolean>);
  /** For a check of a screenshot. */
  baseline?: BaselinePlace;
};

/** Drives the page for one step. Everything it finds and does is written down in `performed`. */
export class StepDriver {
  readonly performed: Performed;
  readonly browsing: Browsing;
  readonly history: History;
  lastFound?: Found;
  /** What `lastFound` was looked for as. */
  #sought?: [Target, Purpose];
  #pins?: Pins;
  /** The page drew a pinned element anew while it was read. Only a locator can follow that. */
  #isRedrawn = false;
  /** It lasts until the next look, the end of the attempt or an action. */
  #foresight?: Foresight;

  constructor(
    readonly context: StepContext,
    /** Left out where it only looks at the page. */
    readonly step?: Step,
    /** Set inside "if X appears", which looks only until the page has settled. */
    readonly isGlance = false,
  ) {
    this.browsing = context.browsing;
    this.history = context.history;
    this.performed = { calls: [], bindings: [], tab: this.#tab, acted: false };
  }

  get page(): Page {
    return this.browsing.page;
  }

  get #tab(): number {
    return this.browsing.tabs.all.indexOf(this.page);
  }

  text(value: Value): string {
    return fillValue(value, this.context.variables.get);
  }

  /** When the page may count as settled. */
  get settle(): NonNullable<Patience["settle"]> {
    const { at, typed } = this.history.lastAction;
    return { quiet: quietTime(this.browsing.options.timeouts, typed), since: at };
  }

  /** Repeats an attempt until it stops throwing Unmet. The last failure names the nearest things on the page. */
  async until<Result>(
    attempt: (isLate: boolean) => Promise<Result>,
    { patient = false as boolean | number, settled = false, timers = false } = {},
  ): Promise<Result> {
    const { step, wait } = this.browsing.options.timeouts;
    const patience = {
      timeout: this.isGlance ? 0 : patient === true ? wait : patient || step,
      isExact: typeof patient === "number",
      settle: settled && !this.isGlance ? { ...this.settle, timers } : undefined,
    };
    try {
      return await retry(this.browsing, patience, async (isLate) => {
        this.context.cancelled?.throwIfAborted();
        return this.#try(() => attempt(isLate));
      });
    } catch (error) {
      if (error instanceof Unmet && error.options.nearest && !this.isGlance) {
        const top = { frame: this.page.mainFrame() };
        error.problem.candidates = await this.ask(top, "nearest", error.options.nearest).catch(() => []);
      }
      throw error;
    }
  }

  async #try<Result>(attempt: () => Promise<Result>): Promise<Result> {
    const { performed } = this;
    const [outer, pins] = [this.#pins, this.#isRedrawn || performed.calls.length > 0 ? undefined : new Pins()];
    if (performed.calls.length === 0) Object.assign(performed, { bindings: [], tab: this.#tab });
    this.#pins = pins;
    try {
      return await attempt();
    } catch (error) {
      if (!pins?.isUsed || error instanceof Unmet || !isUnsteady(error)) throw error;
      this.#isRedrawn = true;
    } finally {
      if (pins) performed.bindings = pins.replacedIn(performed.bindings);
      this.#pins = outer;
      this.#forgetLook();
    }
    return this.#try(attempt);
  }

  #forgetLook(): void {
    this.#foresight = undefined;
  }

  ask<Name extends keyof Probe>(
    { frame }: Pick<Spot, "frame">,
    name: Name,
    ...args: Parameters<Probe[Name]>
  ): Promise<ReturnType<Probe[Name]>> {
    const foreseen = this.#foresight?.take(frame, name, args);
    if (foreseen) return Promise.resolve(foreseen.answer as ReturnType<Probe[Name]>);
    return this.browsing.read(() => ask(frame, name, ...args));
  }

  /** Asks several things of an element in one call, once the page has had a turn. `ask` then has the answers. */
  async foresee(spot: Spot, questions: Question[]): Promise<void> {
    const { page, browsing } = this;
    const at = Date.now();
    const answers = await this.ask(spot, "afterTurn", spot.id, questions).catch(() => undefined);
    this.#foresight = new Foresight(questions, spot, answers);
    if (answers && spot.frame === page.mainFrame()) browsing.turn = { page, at };
  }

  /** One look for a target. A scope that is missing or ambiguous is Unmet; any number of matches is not. */
  look(target: Target, purpose: Purpose, questions?: Question[]): Promise<Look> {
    return this.context.healer?.look(target, purpose, this, questions) ?? this.search(target, purpose, questions);
  }

  /** The same, for the target just as it is. */
  async search(target: Target, purpose: Purpose, questions?: Question[]): Promise<Look> {
    const sight = await this.browsing.read(() =>
      look(this.page, toQuery(this.#inPopup(target), this.context.variables.get), purpose, questions),
    );
    this.#foresight = new Foresight(questions, sight.matches[0], sight.answers);
    let scope = target;
    for (let depth = sight.depth; depth > 0 && scope.within; depth--) scope = scope.within;
    if (sight.depth > 0) throw this.notOne(target, purpose, sight, scope);
    return sight;
  }

  /** "The popup" is a dialog or, in a window that another opened and that has none, that window. */
  #inPopup(target: Target): Target {
    const within = target.within && this.#inPopup(target.within);
    if (target.kind !== "popup") return { ...target, within };
    const dialog: Target = { ...target, kind: "dialog", within };
    return this.#tab > 0 && !target.name ? { css: ":root", whole: dialog } : dialog;
  }

  /** `part` is the scope at which the search for the target stopped. */
  notOne(target: Target, purpose: Purpose, { matches }: Pick<Look, "matches">, part = target): Unmet {
    const search = { target, part, purpose };
    if (matches.length > 1) return severalFit(search, matches);
    return noneFits(search, (value) => this.text(value), this.context.healer?.isRecorded(target));
  }

  /** The one element that fits, now. */
  async one(target: Target, purpose: Purpose, approach: Question[] = []): Promise<Found> {
    const { healer, boxTracker } = this.context;
    if (!this.performed.acted) boxTracker?.onElement(undefined);
    const identity = healer?.isRecorded(target) && !this.performed.acted ? IDENTITY : [];
    const sight = await this.look(target, purpose, [...FACTS, ...identity, ...approach]);
    if (sight.matches.length > 1) throw this.notOne(target, purpose, sight);
    const first = sight.matches[0] && (await this.examine(sight.matches[0]));
    if (first?.facts.shownAs) throw hiddenName(target, first.facts.shownAs);
    // The step itself may have changed its element, or taken it away.
    const found = healer && !this.performed.acted ? await healer.identify(target, purpose, first, this) : first;
    if (!found) throw this.notOne(target, purpose, { matches: [] });
    this.lastFound = found;
    this.#sought = [target, purpose];
    if (this.performed.acted) return found;
    boxTracker?.onElement(found);
    if (healer?.heals.some(({ isDismissal }) => !isDismissal)) await boxTracker?.onHeal();
    return found;
  }

  async examine({ frame, id }: Spot): Promise<Found> {
    return { frame, id, facts: await this.ask({ frame }, "facts", id) };
  }

  /** The one element that fits and can be acted on, now. */
  async usable(target: Target, purpose: Purpose, questions: Question[] = []): Promise<Found> {
    if (this.history.hasChosen && !this.performed.acted) {
      this.history.hasChosen = false;
      if (await awaitRedraw(this.browsing, this.settle)) this.performed.awaitedRedraw = true;
    }
    const mayDismiss = this.context.healer && !this.context.keepsBanner && !this.performed.acted;
    // After its action a step only watches the element, and must not scroll back to it.
    const approach = this.performed.acted ? [] : (APPROACH[purpose] ?? []);
    const found = await this.one(target, purpose, [...(mayDismiss ? BANNER : []), ...approach, ...questions]);
    if (found.facts.disabled) throw failed(`The ${found.facts.description} is disabled.`, { miss: { is: "disabled" } });
    if (mayDismiss) await this.#dismissBanner(found);
    return found;
  }

  async #dismissBanner(covered: Found): Promise<void> {
    const id = await this.ask(covered, "consentChoiceOver", covered.id);
    const heals = this.context.healer?.heals ?? [];
    if (id === undefined || heals.filter(({ isDismissal }) => isDismissal).length > 1) return;
    const choice = await this.examine({ frame: covered.frame, id });
    await this.use(await this.bind(choice), (hands) => hands.click({}), "click");
    heals.push({
      before: "a consent banner was in the way",
      after: `dismissed with the ${choice.facts.description}`,
      isDismissal: true,
    });
    // The page may reload or be drawn anew, so the element is looked for again.
    await this.browsing.read(() =>
      this.browsing.activity.settled(this.page, this.browsing.options.timeouts.quiet, { timeout: 2_000 }),
    );
    throw failed(`The ${covered.facts.description} was covered by a consent banner.`);
  }

  /** Text from the page, with the step's variables put back in. */
  symbolise(text: string): Value {
    const { variables } = this.context;
    return symbolise(text, new Map(variablesIn(this.step).map((name) => [name, variables.get(name)])));
  }

  #toBinding(links: PageLink[]): Binding {
    return links.map(({ text, ...link }) => ({ ...link, ...(text !== undefined && { text: this.symbolise(text) }) }));
  }

  /** Works out a locator for an element, by trying each way to it on the page. */
  async bind(spot: Spot, levels?: Levels): Promise<Bound> {
    const build = (links: PageLink[]): Locator => this.boundBy(spot, this.#toBinding(links)).locator;
    const ways = levels ?? (await this.ask(spot, "levels", spot.id));
    const binding = this.#toBinding(await this.browsing.read(() => chainTo(spot.frame, ways, build)));
    this.context.healer?.onBound(spot, binding, this.performed);
    return this.boundBy(spot, binding);
  }

  boundBy({ frame, id }: Spot, binding: Binding): Bound {
    const locator = locatorOf(frame.page(), binding, this.context.variables.get);
    return { frame, id, binding, locator, successor: () => this.browsing.read(() => spotOf(locator)) };
  }

  /** What finds the step's last element once more, if that is this one. It throws where the page has no such one. */
  finderOf({ frame, id }: Spot): (() => Promise<Spot>) | undefined {
    const sought = this.#sought;
    if (!sought || this.lastFound?.id !== id || this.lastFound.frame !== frame) return;
    return async () => {
      const sight = await this.look(...sought, [["levels"]]);
      if (sight.matches.length !== 1) throw this.notOne(...sought, sight);
      return sight.matches[0] as Spot;
    };
  }

  /**
   * Takes hold of an element to act on. While the recorded locator is still a way to it, the script keeps that one,
   * and no locator is tried or used: the element's successor is what `again` finds.
   */
  async grip(spot: Spot, again = this.finderOf(spot)): Promise<Grip> {
    const levels = await this.ask(spot, "levels", spot.id);
    const binding = again && this.#recordedFor(spot, levels);
    if (!binding) return this.bind(spot, levels);
    const successor = async (): Promise<Spot | undefined> => {
      const next = await again();
      return this.#leadsTo(binding, await this.ask(next, "levels", next.id)) ? next : undefined;
    };
    return { frame: spot.frame, id: spot.id, binding, successor };
  }

  #leadsTo(binding: Binding, { levels }: Levels): boolean {
    const ways = levels.map((level) => level.ways.map((way) => this.#toBinding(way)));
    return isMadeOf(binding, ways);
  }

  #recordedFor(spot: Spot, levels: Levels): Binding | undefined {
    const { healer } = this.context;
    if (spot.frame.parentFrame()) return;
    const binding = healer?.recordedBindings.find((recorded) => this.#leadsTo(recorded, levels));
    if (binding) healer?.onBound(spot, binding, this.performed);
    return binding;
  }

  /** The element itself or, if it has been drawn anew, the one in its place. */
  async holderOf(grip: Grip): Promise<Spot | undefined> {
    if (await this.ask(grip, "isConnected", grip.id)) return grip;
    return grip.successor().catch((error) => (error instanceof Unmet ? undefined : Promise.reject(error)));
  }

  /** For a helper that acts through a locator. */
  async bindAgain(grip: Grip | Bound): Promise<Bound> {
    if ("locator" in grip) return grip;
    return this.until(async () => {
      const spot = await this.holderOf(grip);
      if (!spot) throw wentAway();
      return this.bind(spot);
    });
  }

  /** Binds an element that the step reads, and writes the binding down. */
  async bindForReading(spot: Spot): Promise<Locator> {
    const { binding, locator } = await this.bind(spot);
    this.performed.bindings.push(binding);
    return locator;
  }

  /**
   * The same for an element that is read only within this attempt. Where the script needs no new locator, none is
   * worked out. An absence goes on to look at its place afterwards, and so always has one.
   */
  async pinForReading(spot: Spot): Promise<Locator> {
    const pins = this.#pins;
    if (!pins || !this.step || isNegated(this.step) || spot.frame.parentFrame()) return this.bindForReading(spot);
    const levels = this.isGlance ? undefined : await this.ask(spot, "levels", spot.id);
    const recorded = levels ? this.#recordedFor(spot, levels) : [];
    const { binding, locator } = recorded
      ? this.boundBy(spot, pins.add(spot.id, recorded))
      : await this.bind(spot, levels);
    this.performed.bindings.push(binding);
    return locator;
  }

  /** Marks the start of the step's action. Checks after it read only what came since. */
  async begin({ typed = false } = {}): Promise<void> {
    if (!this.performed.acted) {
      this.context.boxTracker?.followScroll();
      if (this.context.keepsJournal)
        this.history.journal ??= await keepJournal(this.page.context(), this.browsing.answers);
      await this.browsing.beginAction();
      this.history.textBefore = await this.#textBefore();
    }
    this.performed.acted = true;
    this.context.mail?.mailbox?.moveOn();
    this.history.lastAction = { step: JSON.stringify(this.step), at: Date.now(), typed };
    this.history.hasChosen = Boolean(this.step && traitsOf(this.step).isChoice);
    this.history.checked.clear();
    this.history.held.clear();
    this.history.isLate = false;
    for (const value of valuesIn(this.step)) this.history.mentioned.add(this.text(value));
  }

  async #textBefore(): Promise<string | undefined> {
    if (this.context.skipsTextBefore || !this.step || traitsOf(this.step).changes === "address") return;
    return this.browsing.text().catch(() => undefined);
  }

  /** Makes a Playwright call and writes it down. It returns early if a native dialog opens or the tab closes. */
  async call(
    on: Exclude<Call["on"], Binding>,
    method: string,
    ...args: Exclude<Argument, { labels: unknown }>[]
  ): Promise<void> {
    const subject = on === "page" ? this.page : this.page[on];
    this.browsing.assertUsable();
    const values = args.map((argument) => ("value" in argument ? this.text(argument.value) : argument.json));
    await this.act(() => invoke(subject, method, values));
    this.performed.calls.push({ on, method, args });
  }

  /** Acts on an element, and writes down the method of a locator by which a script does the same. */
  async use(grip: Grip, work: (hands: Hands) => Promise<void>, method: string, ...args: Argument[]): Promise<void> {
    const { browsing, page } = this;
    browsing.assertUsable();
    let hands: Hands | undefined;
    await this.act(
      ({ signal }) => {
        hands = new Hands(browsing, grip, signal);
        return work(hands);
      },
      () => hands?.isUnhindered === true,
    );
    if (hands?.turnAt) browsing.turn = { page, at: hands.turnAt };
    this.performed.calls.push({ on: grip.binding, method, args });
  }

  async act(action: Action, isUnhindered?: () => boolean): Promise<void> {
    this.#forgetLook();
    this.browsing.turn = undefined;
    const { step, wait } = this.browsing.options.timeouts;
    // Asked half-way, since a toast often goes just as the time is up.
    let hasToast = Promise.resolve(false);
    using _ = setTimeout(() => {
      hasToast = this.#hasToast();
    }, step / 2);
    try {
      await actInTime(this.browsing, action, step, isUnhindered);
    } catch (error) {
      if (!(error instanceof Unmet && error.options.miss?.is === "covered" && (await hasToast))) throw error;
      // A person waits for a toast that is in the way. The pointer would keep it there.
      await this.page.mouse.move(0, 0);
      await actInTime(this.browsing, action, wait, isUnhindered);
    } finally {
      this.history.lastAction.at = Date.now();
    }
  }

  async #hasToast(): Promise<boolean> {
    const notices = await this.ask({ frame: this.page.mainFrame() }, "notices").catch(() => []);
    return notices.some(({ floats }) => floats);
  }
}
