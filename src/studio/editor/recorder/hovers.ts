// Runs in the page, and notes what comes into view as the pointer enters things. That may be chance, so zibby tests it.
import { everythingIn } from "../../../browser/probe/dom";

const LOOK_MS = 150;
/** A menu opens within this time of being pointed at. */
const OPENING_MS = 1_500;
const DEEPEST = 5;

export const isShown = (element: Element): boolean =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
  element.getBoundingClientRect().right > 0;

export class Hovers {
  #shown = new Set<Element>();
  #broughtBy = new WeakMap<Element, Element>();
  #entered?: { element: Element; at: number };
  #timer?: ReturnType<typeof setInterval>;

  /** What shows now is where the lines have left the page. */
  start(): void {
    this.stop();
    this.#look();
    this.#timer = setInterval(() => this.#look(), LOOK_MS);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#broughtBy = new WeakMap();
    this.#entered = undefined;
  }

  enter(element: Element): void {
    // What has only just come is not what brought it.
    if (this.#shown.has(element)) this.#entered = { element, at: performance.now() };
  }

  /** Outermost first. */
  leadingTo(element: Element): { over: Element; brings: Element }[] {
    this.#look();
    const hovers = [];
    for (let brings = element; hovers.length < DEEPEST; ) {
      const over = this.#broughtBy.get(brings);
      if (!over) break;
      hovers.unshift({ over, brings });
      brings = over;
    }
    return hovers;
  }

  #look(): void {
    const shown = new Set(everythingIn(document.body ? [document.body] : []).filter(isShown));
    const entered = this.#entered;
    if (entered) for (const come of shown.difference(this.#shown)) this.#broughtBy.set(come, entered.element);
    if (entered && performance.now() - entered.at > OPENING_MS) this.#entered = undefined;
    this.#shown = shown;
  }
}
