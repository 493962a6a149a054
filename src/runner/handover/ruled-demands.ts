// The demands of steps that the rules have read: a whole line under --no-rules, or one step that they handed on.

import type { Finding } from "../../model/performed";
import { comparisonOf, enters, expectedOf, isCheck, isDenial, type Step, targetsOf, traitsOf } from "../../model/step";
import type { Target } from "../../model/target";
import type { Line, Test } from "../../model/test";
import { showValue, type Value } from "../../model/value";
import { type Demands, demandsOf } from "./demands";
import type { Stated } from "./stated";

function valuesOf(step: Step): Stated[] {
  const checks = isCheck(step);
  const { reads } = traitsOf(step);
  const shown = isDenial(step) ? "absent" : "shown";
  const stated = (value: Value | undefined, role: Stated["role"], form: Stated["form"] = "quote"): Stated[] =>
    value?.length ? [{ text: showValue(value), form, role, bound: comparisonOf(step) }] : [];
  const names = (target: Target | undefined, role: Stated["role"]): Stated[] => [
    ...stated(target?.quoted ? target.name : undefined, role),
    ...(target ? [target.within, target.near?.of].flatMap((outer) => names(outer, checks ? "place" : "used")) : []),
  ];
  const subjectRole = !checks ? "pressed" : reads === "presence" ? shown : "place";
  const role = checks ? shown : enters(step, "text") ? "entered" : "used";
  // A count is held against its like, where none may also be checked as an absence.
  const expected = reads === "count" ? [] : expectedOf(step);
  const form = reads === "address" || enters(step, "address") ? "address" : "quote";
  return [
    ...expected.flatMap((value) => stated(value, role, form)),
    ...targetsOf(step).flatMap((target) => names(target, subjectRole)),
  ];
}

function demandsOfSteps(steps: Step[], { text }: Line): Demands {
  const actions = steps.filter((step) => !isCheck(step));
  const valuesAt = (step: Step, index: number): Stated[] =>
    valuesOf(step).map((value) => ({
      ...value,
      followsAction: steps.slice(0, index).some((earlier) => !isCheck(earlier)),
    }));
  return {
    mayAct: actions.length > 0,
    actions: actions.length,
    mustCheck: steps.some(isCheck),
    values: steps.flatMap(valuesAt),
    alike: steps.filter(isCheck),
    bidding: steps.some(isCheck) ? actions.flatMap(expectedOf).map(showValue).join(" ") : text,
    read: actions,
  };
}

/** For a recorded element the choice is a heal: it need not show the old name, but must not be one of the old neighbours. */
export function demandsOfHanded(step: Step, line: Line, [recorded]: Finding[] = []): Demands {
  const demands = demandsOfSteps([step], line);
  const values = demands.values.filter(({ role }) => !(recorded && role === "pressed"));
  return { ...demands, values, recorded, only: isCheck(step) ? undefined : step };
}

/** From the steps that the rules read in a line or, where they read none or a condition, from its words. */
export function demandsAt({ lines }: Test, index: number, read?: Step[]): Demands {
  const line = lines[index] as Line;
  return read?.every((step) => !traitsOf(step).isOptional)
    ? demandsOfSteps(read, line)
    : demandsOf(line, lines[index - 1]?.text);
}
