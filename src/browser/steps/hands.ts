// The mouse and the keyboard on one element. The probe gets the element ready, and tells whether the input reached it.

import type { Frame, Page } from "playwright-core";
import { raceAbort } from "../../base/race-deadline";
import { failed, final, Unmet } from "../../model/unmet";
import type { Browsing } from "../browsing";
import { ask, isUnsteady, type Spot } from "../find";
import type { Obstacle, Point } from "../probe/aim";
import type { Offset } from "../probe/diagrams";
import type { Probe } from "../probe/probe";
import { notLoaded, wentAway } from "./acting";
import { watchDeparture } from "./departure";
import type { Grip } from "./grip";
import { pauseAfter } from "./waiting";

export type Pointing = { through?: boolean; offset?: Offset };
export type Pressing = Pointing & { button?: "right" | "middle"; modifiers?: string[]; clickCount?: number };

type Try = (spot: Spot, round: number) => Promise<Obstacle | undefined>;

const GONE: Obstacle = { is: "gone" };

function unmetBy(obstacle: Obstacle): Unmet {
  if (obstacle.is === "covered")
    return failed(`The element is covered by ${obstacle.by}.`, { miss: { is: "covered" } });
  return obstacle.is === "gone" ? wentAway() : failed(`The element is ${obstacle.is}.`);
}

/** Each method tries until it has acted or `signal` ends its time. */
export class Hands {
  /** When the page was last given a turn, in which to send what the input had made it put off. */
  turnAt?: number;
  readonly #page: Page;
  /** Why the action fails if its time ends now. */
  #excuse?: Unmet;

  constructor(
    private readonly browsing: Browsing,
    private readonly grip: Grip,
    private readonly signal: AbortSignal,
  ) {
    this.#page = grip.frame.page();
  }

  /** Nothing has been in the way of the present try. */
  get isUnhindered(): boolean {
    return this.#excuse === undefined;
  }

  click({ through, offset, modifiers = [], ...options }: Pressing): Promise<void> {
    const { mouse, keyboard } = this.#page;
    return this.#point({ through, offset, presses: true }, async ({ x, y }) => {
      for (const key of modifiers) await keyboard.down(key);
      await mouse.click(x, y, options);
      for (const key of modifiers.toReversed()) await keyboard.up(key);
    });
  }

  hover(pointing: Pointing = {}): Promise<void> {
    return this.#point({ ...pointing, presses: false }, ({ x, y }) => this.#page.mouse.move(x, y));
  }

  press(key: string): Promise<void> {
    return this.#persist(
      async (spot) =>
        (await this.#ask(spot, "focus", spot.id)) ?? this.#send(spot, () => this.#page.keyboard.press(key)),
    );
  }

  selectText(): Promise<void> {
    return this.#persist((spot) => this.#ask(spot, "selectText", spot.id));
  }

  fill(text: string): Promise<void> {
    const { keyboard } = this.#page;
    return this.#persist(async (spot) => {
      const answer = await this.#ask(spot, "offer", spot.id, text);
      if (typeof answer !== "string") return answer;
      this.#commit();
      if (answer === "selected") await (text ? keyboard.insertText(text) : keyboard.press("Delete"));
      else await this.browsing.showInTrace();
    });
  }

  choose(labels: string[]): Promise<void> {
    return this.#persist(async ({ frame, id }) => {
      this.#commit();
      // This call is the action, so the trace shows it.
      return ask(frame, "choose", id, labels).catch(goneIfUnsteady);
    });
  }

  #point(pointing: Pointing & { presses: boolean }, move: (point: Point) => Promise<void>): Promise<void> {
    return this.#persist(async (spot, round) => {
      const aimed = await this.#ask(spot, "aim", spot.id, { ...pointing, round });
      if ("is" in aimed) return aimed;
      const point = await this.browsing.unlogged(() => inTab(spot.frame, aimed)).catch(goneIfUnsteady);
      if (!("is" in point) && !this.signal.aborted) return this.#send(spot, () => move(point));
      await this.#ask(spot, "outcome", spot.id);
      return "is" in point ? point : GONE;
    });
  }

  /** Sends the input, and waits for the page that it leads to. */
  async #send(spot: Spot, input: () => Promise<void>): Promise<Obstacle | undefined> {
    this.#commit();
    using departure = watchDeparture(this.#page);
    await input();
    const askedAt = Date.now();
    const outcome = await this.#ask(spot, "outcome", spot.id).catch(() => GONE);
    // A document that is gone was left by this input.
    const { miss, isLeaving } = "is" in outcome ? { miss: undefined, isLeaving: false } : outcome;
    if (miss) return miss;
    this.#excuse = notLoaded();
    const hasLeft = await raceAbort(departure.ended(isLeaving && !spot.frame.parentFrame()), this.signal);
    if (hasLeft) await this.browsing.showInTrace();
    else if (!("is" in outcome) && !spot.frame.parentFrame()) this.turnAt = askedAt;
  }

  /** From here on the element counts as used, so no obstacle from before may have the action tried again. */
  #commit(): void {
    this.signal.throwIfAborted();
    this.#excuse = undefined;
  }

  async #persist(attempt: Try): Promise<void> {
    const tries = async (): Promise<void> => {
      for (let round = 0; ; round++) {
        const startedAt = Date.now();
        const obstacle = await attempt(this.grip, round);
        if (!obstacle) return;
        this.signal.throwIfAborted();
        this.#excuse = unmetBy(obstacle);
        const successor = obstacle.is === "gone" && (await this.grip.successor().catch(() => undefined));
        if (successor) Object.assign(this.grip, { frame: successor.frame, id: successor.id });
        else if (round > 0) await pauseAfter(this.browsing, round - 1, startedAt);
        this.browsing.assertAlive();
      }
    };
    await raceAbort(tries(), this.signal).catch((error) => {
      if (!this.signal.aborted || error instanceof Unmet) throw error;
      const isLoading = !this.#excuse && this.browsing.requests.isNavigating();
      const excuse = isLoading ? notLoaded() : this.#excuse;
      throw excuse ? final(excuse) : error;
    });
  }

  #ask<Name extends keyof Probe>(
    { frame }: Spot,
    name: Name,
    ...args: Parameters<Probe[Name]>
  ): Promise<Awaited<ReturnType<Probe[Name]>> | Obstacle> {
    const asking = async (): Promise<Awaited<ReturnType<Probe[Name]>>> => await ask(frame, name, ...args);
    return this.browsing.unlogged(asking).catch(goneIfUnsteady);
  }
}

function goneIfUnsteady(error: unknown): Obstacle {
  if (isUnsteady(error)) return GONE;
  throw error;
}

/** A point of a frame as one of its tab, unless something covers the frame there. */
async function inTab(frame: Frame, point: Point): Promise<Point | Obstacle> {
  const parent = frame.parentFrame();
  if (!parent) return point;
  await using owner = await frame.frameElement();
  const outer = await owner.evaluate((owner, point) => window.zibbyProbe.outOfFrame(owner as Element, point), point);
  return "is" in outer ? outer : inTab(parent, outer);
}
