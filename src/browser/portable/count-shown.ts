import type { Locator } from "playwright-core";
import { perceive } from "./perceive";

/** How many of these elements a person can see. */
export async function countShown(elements: Locator): Promise<number> {
  return (await elements.evaluateAll(perceive)).filter(({ seen }) => seen).length;
}
