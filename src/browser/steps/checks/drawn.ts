// Finds the element whose looks a line speaks of.
import type { Locator } from "playwright-core";
import { isOneOf, KINDS } from "../../../model/element-kinds";
import type { Purpose } from "../../../model/query";
import { describeSubject, type Target } from "../../../model/target";
import { undecided } from "../../../model/unmet";
import type { StepDriver } from "../step-driver";

export type Way = [Target, Purpose];

function waysTo(target: Target): Way[] {
  const { kind, name, quoted } = target;
  if (kind && KINDS[kind].holds) return [[target, "scope"]];
  if (!name || isOneOf(kind, "image", "heading")) return [[target, "presence"]];
  if (kind && kind !== "text") return [[target, "state"]];
  // Quoted words are the text itself, and "the total" is the figure beside that label.
  const text: Target = { ...target, kind: "text" };
  return quoted
    ? [
        [text, "presence"],
        [{ ...text, partial: true }, "presence"],
        [{ ...target, kind: undefined }, "state"],
      ]
    : [
        [target, "read"],
        [target, "state"],
        [{ ...target, kind: "image" }, "presence"],
      ];
}

/** The first way of looking for a target that finds something, and how many elements it finds. */
export async function firstWayTo(target: Target, driver: StepDriver): Promise<{ way: Way; count: number }> {
  const ways = waysTo(target);
  for (const way of ways) {
    const { matches } = await driver.look(...way);
    if (matches.length > 0) return { way, count: matches.length };
  }
  return { way: ways[0] as Way, count: 0 };
}

export async function bindDrawn(target: Target, driver: StepDriver): Promise<Locator> {
  return driver.bindForReading(await driver.one(...(await firstWayTo(target, driver)).way));
}

/** A column, or all that lies under a heading, is several elements, and no one of them stands for it. */
export async function bindSingle(target: Target, driver: StepDriver): Promise<Locator> {
  const element = await bindDrawn(target, driver);
  if ((await driver.browsing.read(() => element.count())) > 1)
    throw undecided(`${describeSubject(target)} is not one box on the page.`, {
      hint: "Name one part of it, or something that holds it.",
    });
  return element;
}
