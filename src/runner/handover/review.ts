// What zibby could not hold against a line that has passed, and its author should therefore read.
import { describeStep, enters, expectedOf, targetsOf, traitsOf } from "../../model/step";
import { describeTarget } from "../../model/target";
import { showValue } from "../../model/value";
import { isEnglish } from "./clauses";
import { holds, sharesWord } from "./coverage";
import { type StepFacts, subjectOf } from "./deeds";
import { type Account, abandoned, actionsOf, coverOf, uncovered } from "./objections";
import type { Stated } from "./stated";

const NAMES_PLACE = /\b(in|inside|under|within) (the|my|its|their) (?!page|screen|end|app)/i;

const wordsOf = ({ step, texts, words }: StepFacts): string =>
  [...targetsOf(step).map(describeTarget), ...texts, ...words.flatMap(({ own, beside }) => [...own, beside])].join(" ");

function doubtAbout(value: Stated, account: Account): string | undefined {
  const { line } = account;
  const cover = coverOf(value, account);
  if (cover.length === 0 || value.isLoose) return;
  if (
    value.role === "pressed" &&
    !cover.some(({ names, texts, words }) =>
      holds([...names, ...texts, ...words.flatMap(({ own }) => own)].join("\n"), value),
    )
  )
    return `The element that stood for "${value.text}" does not show that name itself.`;
  if (value.role !== "shown" || !isEnglish(line)) return;
  const isFigure = value.form === "amount" || value.form === "number";
  if (
    isFigure &&
    !cover.some((deed) => traitsOf(deed.step).reads === "count" || sharesWord(line, value.text, wordsOf(deed)))
  )
    return `${value.text} was checked in a place that the line does not name.`;
  const isUnplaced = ({ step }: StepFacts): boolean => traitsOf(step).reads === "text" && targetsOf(step).length === 0;
  if (NAMES_PLACE.test(line.replace(value.text, "")) && cover.every(isUnplaced))
    return `The line names a place, but "${value.text}" was looked for on the whole page.`;
}

/** The rules found no such element, and the agent's has none of its words. */
function standIns({ demands: { only, alike, read }, deeds }: Account): string[] {
  const described = [...(only ? [only] : []), ...(read ? alike : [])]
    .flatMap(targetsOf)
    .filter(({ name, quoted }) => name && !quoted);
  const isMet = (name: string): boolean =>
    deeds.some((deed) => sharesWord(name, "", `${wordsOf(deed)} ${deed.words.map(({ places }) => places)}`));
  return described.flatMap((target) =>
    isMet(showValue(target.name ?? [])) ? [] : `The agent chose what stands for ${describeTarget(target)}.`,
  );
}

export function reviewOf(account: Account, spec: string): string | undefined {
  const { demands, deeds, failures, refused, isJudged } = account;
  const actions = actionsOf(account);
  const isChecked = deeds.some(({ isCheck }) => isCheck);
  const statesValue =
    demands.values.some(({ role, isLoose }) => !isLoose && /^(shown|absent|denied)$/.test(role)) ||
    demands.alike.some((step) => !subjectOf(step) || subjectOf(step)?.quoted);
  const guessed = actions.filter(
    ({ step, texts }) =>
      enters(step, "address") && ![...expectedOf(step).map(showValue), ...texts].some((text) => spec.includes(text)),
  );
  const reasons = [
    isChecked && demands.mustCheck && !statesValue && "The line states no value, so the agent chose what to check.",
    demands.isUnclear &&
      !isJudged &&
      (actions.length > 0 || demands.values.length === 0) &&
      "The wording does not say whether to act or to check, so the agent chose.",
    actions.length < demands.actions &&
      (actions.length ? "The line names more actions than were made." : "The agent found nothing to do."),
    ...uncovered(account).map(({ text }) => `"${text}" is in none of the steps.`),
    ...demands.values.map((value) => doubtAbout(value, account)),
    ...standIns(account),
    ...guessed.map(({ step }) => `The spec does not give this address: ${describeStep(step)}.`),
    ...[...failures.filter(({ isCheck }) => isCheck), ...abandoned(account)]
      .slice(0, 2)
      .map(({ step }) => `An earlier try did not hold: ${describeStep(step)}.`),
    refused[0] && `The agent wanted to ${refused[0]}, which the line does not allow.`,
  ];
  return [...new Set(reasons)].filter(Boolean).join(" ") || undefined;
}
