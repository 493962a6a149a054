// What differs from one run to the next with no fault of the app's.
import type { Locator, Page } from "playwright-core";
import type { Variables } from "../../sessions/variables";
import { secretHolders } from "../screenshot";

/** A clock ticks at least once in this time. */
const WATCH_MS = 1_200;

/**
 * The elements whose own words change while nobody acts, and that are too small to be the page's content. And the line
 * of a footer that tells how long the page took, all of it, since a longer figure moves the words beside it.
 */
async function ticking(page: Page): Promise<Locator[]> {
  const paths = await page.evaluate(async (watch) => {
    const leaves = [...document.querySelectorAll("body *")].filter(({ children }) => children.length === 0);
    const pathOf = (one: Element): string => {
      const parent = one.parentElement;
      return parent ? `${pathOf(parent)}/*[${[...parent.children].indexOf(one) + 1}]` : "/*";
    };
    const before = leaves.map((leaf) => ({ leaf, words: leaf.textContent ?? "" }));
    await new Promise((resolve) => setTimeout(resolve, watch));
    // "Loading" that turns into a result is no clock.
    const shapeOf = (words: string) => words.replace(/\d+/g, "0");
    const clocks = before
      .filter(({ leaf, words }) => leaf.textContent !== words && shapeOf(leaf.textContent ?? "") === shapeOf(words))
      .filter(({ leaf, words }) => leaf.isConnected && words.length <= 80)
      .map(({ leaf }) => leaf);
    const FOOTER = "footer, [role=contentinfo], #footer, .footer";
    const heightOf = (one: Element): number => one.getBoundingClientRect().height;
    const lineOf = (one: Element, most: number): Element => {
      const outer = one.parentElement;
      return outer?.closest(FOOTER) && heightOf(outer) <= most ? lineOf(outer, most) : one;
    };
    const timings = leaves
      .filter((leaf) => leaf.closest(FOOTER) && /\d ?[mµ]s\b|\d\.\d{2,} ?s(ec(ond)?s?)?\b/.test(leaf.textContent ?? ""))
      .map((leaf) => lineOf(leaf, heightOf(leaf) * 3));
    return [...new Set([...clocks, ...timings])].map(pathOf);
  }, WATCH_MS);
  return paths.map((path) => page.locator(`xpath=${path}`));
}

/** Clocks, times, videos, and whatever shows one of the test's unique values or dates. */
export async function changingParts(page: Page, variables: Variables): Promise<Locator[]> {
  const varying = variables.recognisable().flatMap(([name, value]) => (variables.isBuiltIn(name) ? value : []));
  return [page.locator("time, video"), ...(await ticking(page)), ...(await secretHolders(page, varying))];
}
