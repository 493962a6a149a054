// Why a line is not settled by what the agent has had performed.
import { describeStep, targetsOf, traitsOf } from "../../model/step";
import type { Value } from "../../model/value";
import { isEnglish } from "./clauses";
import { covers, holds } from "./coverage";
import { onlyLooks, type StepFacts } from "./deeds";
import type { Demands } from "./demands";
import { POINTS } from "./lexicon";
import { isLike } from "./likeness";
import type { Stated } from "./stated";

/** All that happened on one line. */
export type Account = {
  line: string;
  /** The values have their variables filled in. */
  demands: Demands;
  deeds: StepFacts[];
  /** Steps that did not hold, each with the number of deeds before it. */
  failures: (StepFacts & { after: number })[];
  /** Actions that the line did not allow. */
  refused: string[];
  /** What the page showed when the line began. */
  textBefore: string;
  isJudged: boolean;
  fill(value: Value): string;
};

const WANTED: Record<Stated["role"], string> = {
  entered: "was not typed",
  pressed: "is not the name of an element that was acted on",
  used: "is in none of the actions",
  either: "is in none of the steps",
  shown: "is in no check that held on the element meant",
  absent: "was not checked to be absent, from the whole page or from the place that the line names",
  denied: "is in no check with not: true",
  place: "is in no check, nor in or around a checked element",
};

/** Hovering, scrolling and waiting carry out only a line that asks for them. */
export function actionsOf({ deeds, line, demands }: Account): StepFacts[] {
  const isAsked = ({ step }: StepFacts): boolean =>
    demands.read?.some(({ kind }) => kind === step.kind) ?? (!isEnglish(line) || POINTS.test(line));
  return deeds.filter((deed) => !deed.isCheck && (!onlyLooks(deed.step) || isAsked(deed)));
}

/** The steps that answer for a value. */
export function coverOf(value: Stated, account: Account): StepFacts[] {
  const { deeds, failures, line, textBefore, demands } = account;
  const actions = actionsOf(account);
  const later = actions[0] ? deeds.slice(deeds.indexOf(actions[0]) + 1) : [];
  // Once the value was not found where it was looked for, finding it just anywhere says nothing.
  const isContested = failures.some((failure) => failure.isCheck && covers(value, failure, line));
  const checks = (value.followsAction && demands.actions > 0 ? later : deeds).filter(
    ({ isCheck, step }) => isCheck && !(isContested && targetsOf(step).length === 0),
  );
  // 'Go to the "Orders" page' is also shown done by a check for what was not there before.
  const arrivals = value.role === "used" && !holds(textBefore, value) ? later.filter(({ isCheck }) => isCheck) : [];
  return [
    ...[...actions, ...checks].filter((deed) => covers(value, deed, line)),
    ...arrivals.filter((deed) => covers({ ...value, role: "shown" }, deed, line)),
    ...(demands.mayTick ? actions : []).filter((deed) => covers({ ...value, role: "used" }, deed, line)),
  ];
}

export function uncovered(account: Account): Stated[] {
  const { values } = account.demands;
  const covered = values.filter((value) => coverOf(value, account).length > 0);
  return values.filter(
    (value) => !covered.some((other) => other === value || (value.choice && other.choice === value.choice)),
  );
}

export function missingValues(account: Account): string[] {
  return uncovered(account).flatMap(({ text, role, subject, isLoose }) =>
    isLoose ? [] : `"${text}" ${WANTED[role]}${subject ? ` ("${subject}")` : ""}`,
  );
}

/** Actions that did not work, and were not made to work later. */
export function abandoned({ failures, deeds }: Account): Account["failures"] {
  return failures.filter(
    ({ isCheck, step, after }) =>
      !isCheck && !deeds.slice(after).some((deed) => describeStep(deed.step) === describeStep(step)),
  );
}

export function objectionsTo(account: Account): string[] {
  const { demands, deeds, isJudged, refused, line, fill } = account;
  const [actions, checks] = [actionsOf(account), deeds.filter(({ isCheck }) => isCheck)];
  const isChecked =
    checks.length > 0 || isJudged || (demands.mayTick && actions.some(({ step }) => traitsOf(step).purpose === "tick"));
  // A check may show that there was nothing to do, but not where the line names what to do it to.
  const isMoot = checks.length > 0 && demands.values.length === 0 && !demands.read && !demands.mustCheck;
  const isNeeded = (failure: Account["failures"][number]): boolean =>
    deeds.slice(failure.after).every(({ isCheck }) => isCheck) ||
    demands.values.some((value) => value.role === "pressed" && covers(value, failure, line));
  return [
    demands.actions > 0 && actions.length === 0 && !isMoot && "nothing was done on the page",
    actions.length > 0 &&
      actions.length < (demands.read?.length ?? 0) &&
      `it names ${demands.actions} actions, and not all were made`,
    demands.mustCheck && !isChecked && "nothing was checked",
    demands.actions === 0 && !demands.mustCheck && actions.length === 0 && !isChecked && "nothing was done or checked",
    demands.only && refused.length > 0 && actions.length > 0 && "it took more than the one action that the line names",
    ...abandoned(account).flatMap((failure) =>
      isNeeded(failure) ? `this did not work: ${describeStep(failure.step)}` : [],
    ),
    ...missingValues(account),
    ...demands.alike.map(
      (step) => !checks.some((deed) => isLike(step, deed, fill)) && `no check says that ${describeStep(step).trim()}`,
    ),
  ].filter((objection) => typeof objection === "string");
}
