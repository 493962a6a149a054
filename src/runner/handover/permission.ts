// Which actions a line allows.

import { isNeighbour } from "../../model/neighbours";
import type { Finding } from "../../model/performed";
import type { Words } from "../../model/query";
import { reverses } from "../../model/rewording";
import { describeStep, enters, expectedOf, isCheck, type Step, targetsOf, traitsOf } from "../../model/step";
import { showValue } from "../../model/value";
import { isEnglish } from "./clauses";
import { covers, sharesWord } from "./coverage";
import { factsOf } from "./deeds";
import { NAVIGATES, POINTS } from "./lexicon";
import { type Account, actionsOf, missingValues } from "./objections";

export function isSameAction(read: Step, step: Step): boolean {
  return step.kind === read.kind || (traitsOf(read).alsoDoneBy ?? []).includes(step.kind);
}

type Pointed = (Words | undefined)[];

function whileChecking(step: Step, [words]: Pointed, { demands, line }: Account): Step {
  const [{ purpose = "", changes }, [target]] = [traitsOf(step), targetsOf(step)];
  if (demands.mayTick && words?.isToggle && target && /^(click|tick)$/.test(purpose))
    return { kind: "tick", target, on: true };
  if (changes === "pointer" && POINTS.test(line)) return step;
  throw new Error(
    "This line only checks, so the page must stay as it is. Report it as failed if what it says is not so, or as undecided if that cannot be seen from here.",
  );
}

/** The action that the rules read, on the element that the agent chose. */
function inPlaceOf(only: Step, step: Step, words: Pointed, account: Account): Step {
  const name = showValue(targetsOf(only)[0]?.name ?? []);
  const opensMenu =
    words[0]?.opensMore &&
    traitsOf(only).onlyPresses &&
    !sharesWord(name, "", words[0].own.join(" ")) &&
    !/menu|dropdown|more/i.test(account.line);
  if (!isSameAction(only, step) || actionsOf(account).length > 0 || opensMenu)
    throw new Error(
      `You may only choose the element for this one action: ${describeStep(only)}. If that takes more, report the line as undecided.`,
    );
  const isPlain = "target" in only && "target" in step && step.target && targetsOf(step).length === 1;
  const chosen = (isPlain ? { ...only, target: step.target } : step) as Step;
  const missing = missingValues({ ...account, deeds: [factsOf(chosen, words, account.fill)] });
  const isOtherText = enters(chosen, "text") && !Bun.deepEquals(expectedOf(chosen), expectedOf(only));
  if (missing.length === 0 && !isOtherText) return chosen;
  const tool = enters(only, "option") ? " A list takes browser_select_option." : "";
  throw new Error(
    `That is not the same action: ${missing.join("; ") || "the text differs"}.${tool} If the element is not there, report the line as failed.`,
  );
}

/** An agent must not reach by another road what the line's own actions did not bring. */
function assertNoDetour(step: Step, account: Account): void {
  const { demands, failures, line } = account;
  const actions = actionsOf(account);
  const read = demands.read?.filter(({ kind }) => kind === step.kind) ?? [];
  const isAsked = demands.read ? read.length > 0 : !isEnglish(line) || NAVIGATES.test(line);
  const { changes, onlyPresses } = traitsOf(step);
  if (changes === "address" && !isAsked && actions.some(({ step }) => !enters(step, "address")))
    throw new Error(
      "The line does not say to open an address, go back or reload. Use the page's own links and buttons.",
    );
  const repeats = actions.filter((deed) => Bun.deepEquals(deed.step, step)).length;
  if (demands.read && onlyPresses && repeats >= Math.max(1, read.length))
    throw new Error("That has been done as often as the line says.");
  const expected = demands.values.filter(({ role, isLoose }) => !isLoose && /^(shown|absent|denied)$/.test(role));
  if (failures.some((failure) => failure.isCheck && expected.some((value) => covers(value, failure, line))))
    throw new Error("A check of what the line expects has not held, so the page must stay as it is now.");
}

function assertNoNeighbour(finding: Finding, step: Step, words: Pointed, { fill }: Account): void {
  const { name } = finding;
  const deed = factsOf(step, words, fill);
  const wrong = [...deed.names, ...deed.words.flatMap(({ own }) => own)].find(
    (own) => isNeighbour(finding, own) || (name && reverses(name, own)),
  );
  if (wrong)
    throw new Error(
      `"${wrong}" is another control, and cannot be "${name}" under a new name. If that is gone, report the line as failed.`,
    );
}

/** The step to perform for the one that was asked. It throws where the line allows none. */
export function permitted(step: Step, words: Pointed, account: Account): Step {
  const { mayAct, only, recorded } = account.demands;
  if (recorded && (only ? !isCheck(step) : isCheck(step))) assertNoNeighbour(recorded, step, words, account);
  if (isCheck(step) || (traitsOf(step).changes === "nothing" && step.kind !== only?.kind)) return step;
  if (only) return inPlaceOf(only, step, words, account);
  if (!mayAct) return whileChecking(step, words, account);
  assertNoDetour(step, account);
  return step;
}
