// Whether a test is as strict without a precondition that only describes data.
import { nameKey, wordsOf } from "../../../model/name-key";
import { plainSteps } from "../../../model/readings";
import {
  describeStep,
  enteredBy,
  expectedOf,
  isCheck,
  isDenial,
  isGoal,
  type Step,
  targetsOf,
} from "../../../model/step";
import { scopesOf } from "../../../model/target";
import type { Line } from "../../../model/test";
import { showValue } from "../../../model/value";
import type { MentionedAccount } from "../slots/credentials";
import { type Token, wording } from "../tokens";
import { type Premise, SIGNS_IN } from "./premises";

/** A line, with the steps of all its readings. */
export type ReadLine = Pick<Line, "text" | "section"> & { steps?: Step[] };

const FINDS_NOTHING = /\b(no \w+|nothing|not (be )?found|empty|does not exist)\b|^0( |$)/i;

function textsIn(step: Step): string[] {
  const targets = targetsOf(step).flatMap((target) => [target, ...scopesOf(target)]);
  const names = targets.flatMap(({ name, near }) => [name, near?.of.name]);
  return [...(isCheck(step) ? expectedOf(step) : []), ...names, isGoal(step) ? step.name : undefined].flatMap((text) =>
    text?.length ? showValue(text) : [],
  );
}

/**
 * Whether the test could pass just because the premise is false. What should be there and is not, is also "not shown"
 * or "not found". What should not be there yet, is "shown" though the test has not made it.
 */
function mayPassWithout({ text, says }: Premise, lines: ReadLine[]): boolean {
  const spaced = (words: string): string => ` ${wordsOf(words).join(" ")} `;
  const isSaid = (words: string): boolean => spaced(words).trim() !== "" && spaced(text).includes(spaced(words));
  const isLack = (sentence: Token[]): boolean =>
    /^(there \w+( be)? )?no\b|\b(not|has no|have no)\b/.test(wording(sentence));
  const [hasLack, hasPresence] = [says.some(isLack), !says.every(isLack)];
  const steps = lines.flatMap((line) => (line.section === "precondition" ? [] : plainSteps(line.steps ?? [])));
  const isAbsence = (step: Step): boolean =>
    isCheck(step) &&
    (isDenial(step, expectedOf(step).map(showValue)) || textsIn(step).some((one) => FINDS_NOTHING.test(one)));
  const checks = steps.filter(isCheck);
  const witnessed = new Set<string>();
  const typed = new Set<string>();
  // What is not there cannot be deleted.
  const deletion = steps.findIndex((step) => !isCheck(step) && /delet|remov/i.test(describeStep(step)));
  for (const step of hasLack || deletion < 0 ? steps : steps.slice(0, deletion)) {
    const texts = textsIn(step);
    if (isAbsence(step)) {
      const [subject = ""] = texts;
      // An absence of something else than the premise names may still be of what it describes.
      const isOwn = isSaid(subject) || (FINDS_NOTHING.test(subject) && [...typed].some(isSaid));
      const isAlone = checks.every(isAbsence) && witnessed.size <= 1 && typed.size === 0;
      if (hasPresence && !witnessed.has(nameKey(subject)) && (isOwn || isAlone)) return true;
      continue;
    }
    if (
      hasLack &&
      isCheck(step) &&
      texts.some((one) => isSaid(one) && ![...typed].some((own) => spaced(own) === spaced(one)))
    )
      return true;
    for (const one of texts) witnessed.add(nameKey(one));
    for (const one of enteredBy(step, "text")) typed.add(showValue(one));
  }
  return false;
}

/** `lines` are the others, and the later ones begin `from` there. An account must serve one of them. */
export function canBeSetAside(premise: Premise, lines: ReadLine[], from: number): boolean {
  const entered = lines.flatMap(({ steps = [] }) => plainSteps(steps).flatMap((step) => enteredBy(step, "text")));
  const isUsed = ({ name }: MentionedAccount): boolean => entered.some((one) => showValue(one) === showValue(name));
  const isSignedInLater =
    premise.accounts.length === 0 || premise.accounts.some(isUsed) || lines.some(({ text }) => SIGNS_IN.test(text));
  return isSignedInLater && (premise.says.length === 0 || !mayPassWithout(premise, lines.slice(from)));
}
