// The guards on an agent's steps, as far as they can be applied with no page.

import { nameKey } from "../../model/name-key";
import { enters, type Step } from "../../model/step";
import type { Test } from "../../model/test";
import { parseValue, showValue } from "../../model/value";
import { holds } from "../handover/coverage";
import { factsOf, onlyLooks } from "../handover/deeds";
import { demandsAt } from "../handover/ruled-demands";
import type { Stated } from "../handover/stated";

export function flawOf(
  { steps, isJudged }: { steps: { step: Step }[]; isJudged?: boolean },
  test: Test,
  index: number,
  read?: Step[],
): string | undefined {
  const demands = demandsAt(test, index, read);
  const isStart = (step: Step, at: number): boolean => index === 0 && at === 0 && enters(step, "address");
  const deeds = steps.map(({ step }) => factsOf(step, [], showValue));
  const actions = deeds.filter(({ isCheck, step }, at) => !isCheck && !onlyLooks(step) && !isStart(step, at));
  const isIn = (value: Stated): boolean => {
    const text = showValue(parseValue(value.text));
    const fitting = deeds.filter(
      ({ isCheck, denies }) =>
        demands.mayTick || (value.role === "entered" ? !isCheck : isCheck && denies === (value.role === "absent")),
    );
    return fitting.some(({ texts, names, regions }) =>
      [...texts, ...names, ...regions].some((one) => holds(one, { ...value, text }) || nameKey(one) === nameKey(text)),
    );
  };
  // A name may have been found beside the element, and an address under another base URL.
  const firm = demands.values.filter(
    ({ role, form, isLoose, choice }) =>
      /^(shown|absent|entered)$/.test(role) && !/name|address/.test(form) && !isLoose && !choice,
  );
  const missing = firm.find((value) => !isIn(value));
  if (steps.length === 0 && !isJudged) return "it has no step";
  if (!demands.mayAct && !demands.mayTick && actions.length > 0) return "it acts where the line only checks";
  if (demands.mustCheck && !demands.mayTick && !isJudged && !deeds.some(({ isCheck }) => isCheck))
    return "it checks nothing";
  return missing && `"${missing.text}" is in none of its steps`;
}
