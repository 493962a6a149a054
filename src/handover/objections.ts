// Why a line is not settled by what the agent has had performed, and what a person should look at if it is.
import { describeStep, type Step } from "../steps/step";
import { isEnglish } from "./clauses";
import { covers, holds } from "./coverage";
import type { Deed } from "./deeds";
import type { Demands } from "./demands";
import { POINTS } from "./lexicon";
import type { Stated } from "./stated";

export type Account = {
  line: string;
  /** The values have their variables filled in. */
  demands: Demands;
  deeds: Deed[];
  /** What the page showed when the line began. */
  textBefore: string;
  isJudged: boolean;
};

const WANTED: Record<Stated["role"], string> = {
  entered: "was not typed",
  pressed: "is not the name of an element that was acted on",
  used: "is in none of the actions",
  either: "is in none of the steps",
  shown: "is in no check that held",
  absent: "was not checked to be absent, from the whole page or from the place that the line names",
  denied: "is in no check with not: true",
  place: "is in no check, nor in or around a checked element",
};

/** Hovering, scrolling and waiting carry out only a line that asks for them. */
function actionsOf({ deeds, line }: Account): Deed[] {
  const isIdle = ({ step }: Deed): boolean =>
    /^(hover|scroll|pause|remember)$/.test(step.kind) && isEnglish(line) && !POINTS.test(line);
  return deeds.filter((deed) => !deed.isCheck && !isIdle(deed));
}

function isCovered(value: Stated, account: Account): boolean {
  const { deeds, line, textBefore, demands } = account;
  const actions = actionsOf(account);
  const later = actions[0] ? deeds.slice(deeds.indexOf(actions[0]) + 1) : [];
  const checks = (value.followsAction && demands.mustAct ? later : deeds).filter(({ isCheck }) => isCheck);
  // 'Go to the "Orders" page' is also shown done by a check for what was not there before.
  const hasCome =
    value.role === "used" &&
    !holds(textBefore, value) &&
    later.some((deed) => deed.isCheck && covers({ ...value, role: "shown" }, deed, line));
  const isTicked = demands.mayTick && actions.some((deed) => covers({ ...value, role: "used" }, deed, line));
  return hasCome || isTicked || [...actions, ...checks].some((deed) => covers(value, deed, line));
}

function uncovered(account: Account): Stated[] {
  const { values } = account.demands;
  const covered = values.filter((value) => isCovered(value, account));
  return values.filter(
    (value) =>
      !covered.some((other) => other === value || (value.choice !== undefined && other.choice === value.choice)),
  );
}

/** In an action, "2" may mean two clicks and "German" the option "Deutsch". */
const isLoose = ({ form, role }: Stated): boolean =>
  /^(number|name)$/.test(form) && (/^(used|pressed|either)$/.test(role) || (form === "name" && role === "entered"));

function isLike(wanted: Step, { step }: Deed): boolean {
  const gist = (one: Step): string =>
    one.kind === "state"
      ? `${one.state.replace("selected", "checked")} ${!one.not}`
      : one.kind === "sorted"
        ? one.direction
        : JSON.stringify(one.kind === "order" && one.texts);
  return step.kind === wanted.kind && gist(step) === gist(wanted);
}

export function missingValues(account: Account): string[] {
  return uncovered(account).flatMap((value) => (isLoose(value) ? [] : `"${value.text}" ${WANTED[value.role]}`));
}

export function objectionsTo(account: Account): string[] {
  const { demands, deeds, isJudged } = account;
  const [actions, checks] = [actionsOf(account), deeds.filter(({ isCheck }) => isCheck)];
  const isChecked =
    checks.length > 0 || isJudged || (demands.mayTick && actions.some(({ step }) => step.kind === "tick"));
  // A check may show that there was nothing to do, but not where the line names what to do it to.
  const isMoot = checks.length > 0 && demands.values.length === 0 && !demands.only && !demands.mustCheck;
  return [
    demands.mustAct && actions.length === 0 && !isMoot && "nothing was done on the page",
    demands.mustCheck && !isChecked && "nothing was checked",
    !demands.mustAct && !demands.mustCheck && actions.length === 0 && !isChecked && "nothing was done or checked",
    ...missingValues(account),
    ...demands.alike.map(
      (step) => !checks.some((deed) => isLike(step, deed)) && `no check is of the sort: ${describeStep(step).trim()}`,
    ),
  ].filter((objection) => typeof objection === "string");
}

/** Why the line's author should read what stood for it. */
export function reviewOf(account: Account, failedChecks: string[]): string | undefined {
  const { demands, deeds } = account;
  const isChecked = deeds.some(({ isCheck }) => isCheck);
  const statesValue =
    demands.values.some(({ role }) => /^(shown|absent|denied|either)$/.test(role)) || demands.alike.length > 0;
  const reasons = [
    isChecked &&
      (demands.mustCheck || demands.isUnclear) &&
      !statesValue &&
      "The line states no value, so the agent chose what to check.",
    demands.isUnclear &&
      !isChecked &&
      !account.isJudged &&
      "The wording does not say whether to act or to check. The agent only acted.",
    demands.mustAct && actionsOf(account).length === 0 && "The agent found nothing to do.",
    ...uncovered(account).map(({ text }) => `"${text}" is in none of the steps.`),
    ...failedChecks.slice(0, 2).map((check) => `An earlier check did not hold: ${check}.`),
  ];
  return reasons.filter(Boolean).join(" ") || undefined;
}
