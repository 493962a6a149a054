// Whether a lesson's slots stand for what the agent meant. A value is found by its text, which may be there by chance.
import { targetsOf } from "../../handover/deeds";
import type { Event } from "../../session/events";
import type { PlainStep } from "../../steps/step";
import { variablesIn } from "../../steps/value";
import { typedBy } from "./privacy";
import type { Slots } from "./wording";

/** The "Add" button was not pressed because "add milk" was typed, and "delete files" must not press "Delete". */
export function takesVerbForValue(steps: PlainStep[], events: Event[]): boolean {
  const typed = variablesIn(steps.flatMap(typedBy));
  return steps.some((step, at) => {
    const verb = variablesIn(targetsOf(step)[0]?.name?.[0]);
    return events[at]?.control?.role === "button" && verb.some((name) => typed.includes(name));
  });
}

/** Whether a value that the steps use has two sources, as a billing and a shipping city that are the same. */
export function hasTwin(steps: PlainStep[], own: Slots, data: Slots): boolean {
  return [...own, ...data].some(([name, text]) => {
    const uses = variablesIn(steps.map((step) => [typedBy(step), step.kind === "select" && step.option]));
    const count = (own.has(name) ? uses : variablesIn(steps)).filter((used) => used === name).length;
    // The line's own value, entered once, is surely the line's.
    return count > Number(own.has(name)) && [...data].some(([other, its]) => other !== name && its === text);
  });
}
