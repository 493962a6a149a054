// Puts steps in the place that their line names. A reading with a step that cannot keep to it is declined.
import { isOneOf } from "../../model/element-kinds";
import { mapSteps, oneOf, plainSteps, readingsOf } from "../../model/readings";
import { isCheck, isGoal, needsPage, type Step, targetsOf, traitsOf, withTarget } from "../../model/step";
import type { Target } from "../../model/target";
import { inside } from "./slots/targets";

/** These go on from the field, the question or the menu that is in hand. */
const GOES_ON = /^(save|submit|send|confirm|cancel|via|goTo)$/;
const ON_A_LIST = /^(sort|filter|add|rename|do|openRecord)$/;

const isAim = (step: Step, aims: RegExp): boolean => isGoal(step) && aims.test(step.to);
const isPreparation = (step: Step): boolean => isGoal(step) && !needsPage(step);
const isAnyOne = ({ name, ordinal, css, within, near }: Target): boolean => !(name ?? ordinal ?? css ?? within ?? near);

/** A step that names no element takes the place for its scope. Its `target` would be the element itself. */
export function scoped(step: Step, scope: Target): Step {
  const [own] = targetsOf(step);
  if (own) return withTarget(step, inside(own, scope));
  return traitsOf(step).targetFields[0] === "target" ? step : withTarget(step, scope);
}

/** A goal finds its record anywhere on the page, so the place must first be seen to have it. */
function recordChecks(steps: Step[], scope: Target): Step[] {
  const [text, ...others] = plainSteps(steps).flatMap((step) =>
    isGoal(step) && /^(do|openRecord)$/.test(step.to) && step.name ? [step.name] : [],
  );
  const isSure = text && scope.quoted && others.every((other) => Bun.deepEquals(other, text));
  return isSure ? [{ kind: "text", text, scope }] : [];
}

/** The way to a page begins with a click in the place. */
function withWayIn(steps: Step[]): Step[] {
  const [first, ...rest] = steps;
  return first && isGoal(first) && isAim(first, /^(via|goTo)$/)
    ? [{ kind: "click", target: { name: first.name } }, ...rest]
    : steps;
}

/** The steps in a place. `isEntered`: an earlier clause has acted there. */
export function inPlace(said: Step[], place: Target, isEntered = false): Step[] | undefined {
  const steps = isEntered ? said : withWayIn(said);
  const records = recordChecks(steps, place);
  const carries = (step: Step): boolean => scoped(step, place) !== step;
  // A dialog takes the keys, and a goal looks there first.
  const isDialog = isOneOf(place.kind, "dialog", "popup");
  const isInHand = isEntered || (isAnyOne(place) && (isDialog || place.kind === "form"));
  const isNamedDialog = isDialog && place.quoted === true;

  const keepsToIt = (step: Step, at: number, reading: Step[]): boolean => {
    if (carries(step) || isCheck(step)) return carries(step);
    if (isAim(step, /^(do|openRecord)$/) && records.length > 0 && isGoal(step) && step.name) return true;
    if (isAim(step, ON_A_LIST) && isAnyOne(place) && isOneOf(place.kind, "list", "table")) return true;
    if (isPreparation(step) && at < reading.length - 1) return true;
    const goesOn = !isGoal(step) || isPreparation(step) || isAim(step, GOES_ON);
    return goesOn && (isInHand || isNamedDialog || reading.slice(0, at).some(carries));
  };
  const readings = readingsOf(steps);
  const fitting = readings.filter((reading) => reading.every(keepsToIt));
  const kept = fitting.length === readings.length ? steps : oneOf(fitting);
  if (!kept) return;
  const isUnseen = isNamedDialog && !isEntered && records.length === 0 && !plainSteps(kept).some(carries);
  const seen: Step[] = isUnseen ? [{ kind: "presence", target: place }] : records;
  return [...seen, ...mapSteps(kept, (step) => scoped(step, place))];
}
