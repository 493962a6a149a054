// Whether a lesson's slots stand for what the agent meant. A value is found by its text, which may be there by chance.

import type { Event } from "../../model/event";
import { wordsOf } from "../../model/name-key";
import { enteredBy, type Step, targetsOf } from "../../model/step";
import { showValue, valuesIn, variablesIn } from "../../model/value";
import { HiddenValues } from "../../sessions/hidden-values";
import { typedBy } from "./privacy";
import type { Slots } from "./wording";

/** The "Add" button was not pressed because "add milk" was typed, and "delete files" must not press "Delete". */
export function takesVerbForValue(steps: Step[], events: Event[]): boolean {
  const typed = variablesIn(steps.flatMap(typedBy));
  return steps.some((step, at) => {
    const verb = variablesIn(targetsOf(step)[0]?.name?.[0]);
    return events[at]?.control?.role === "button" && verb.some((name) => typed.includes(name));
  });
}

/** Whether a value that the steps use has two sources, as a billing and a shipping city that are the same. */
export function hasTwin(steps: Step[], own: Slots, data: Slots): boolean {
  return [...own, ...data].some(([name, text]) => {
    const uses = variablesIn(steps.map((step) => [typedBy(step), enteredBy(step, "option")]));
    const count = (own.has(name) ? uses : variablesIn(steps)).filter((used) => used === name).length;
    // The line's own value, entered once, is surely the line's.
    return count > Number(own.has(name)) && [...data].some(([other, its]) => other !== name && its === text);
  });
}

/** Data that no step holds may have been read for its sense: "Newsletter: yes" ticks a box, and "no" leaves no step. */
export function hasUnplacedData(data: Record<string, string>, events: Event[]): boolean {
  const held = valuesIn(events.map(({ step }) => step)).map(showValue);
  return Object.entries(data).some(
    ([label, value]) => !new HiddenValues([value]).areIn(held) && !held.some((text) => text.includes(`{{${label}}}`)),
  );
}

/** The variables and the test data that steps draw on, beside the line's own values. */
export const sourcesOf = (steps: Step[]): string[] => variablesIn(steps).filter((name) => !/^#\d/.test(name));

/** Whether the line leaves it open that ADMIN_PASSWORD is meant, in a test that has GUEST_PASSWORD too. */
export function hasRival(sources: string[], available: string[], line: string): boolean {
  const words = (name: string): Set<string> => new Set(wordsOf(name.replace(/^#data /, "")));
  const isSaid = (some: Set<string>): boolean => !some.isDisjointFrom(new Set(wordsOf(line)));
  const unused = available.filter((name) => !sources.includes(name)).map(words);
  return sources.map(words).some((own) =>
    unused.some((other) => {
      const [mine, theirs] = [own.difference(other), other.difference(own)];
      return !own.isDisjointFrom(other) && (mine.size > 0 ? !isSaid(mine) : isSaid(theirs));
    }),
  );
}
