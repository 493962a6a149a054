// What a goal takes beyond its own words, unless the test goes on to say it: sending a form, confirming a deed, and arriving.

import { isOneOf } from "../../model/element-kinds";
import { enters, isCheck, isGoal, type Step, targetsOf, traitsOf } from "../../model/step";
import type { Line } from "../../model/test";
import { showValue, type Value } from "../../model/value";
import { NO_CONTEXT } from "./context";
import { after } from "./pattern";
import type { LineReading } from "./rules";
import { GOAL_READERS } from "./slots/goals";
import { tokenise } from "./tokens";

/** These deeds only open a form. */
const OPENS_FORM = /^(edit|modify|change|update)$/;
const TO_REACH = "to ((go|navigate|return|get) [back] to|open|reach)";
const SENDS = /^(save|submit|ok|done|finish|next|continue|cancel|apply|update|confirm|publish)\b/i;
const ANSWERS = /^(yes|ok|no|confirm|cancel|delete|remove|close|keep|continue|proceed|dismiss|x|×)\b|\bsure\b/i;
const OF_QUESTION = /\b(confirm\w*|dialog\w*|modal|pop-?up|prompt\w*|sure|ask\w*|warn\w*)\b/i;

const isAim = (step: Step | undefined, aims: RegExp): boolean =>
  step !== undefined && isGoal(step) && aims.test(step.to);
/** Its verb, without the place in "remove from wishlist". */
const deedOf = (step: Step): string => (isGoal(step) && step.deed?.replace(/ from .*/, "")) || "";
const nameOf = (step: Step): string => showValue(targetsOf(step)[0]?.name ?? []);
const acts = (step: Step): boolean => !isCheck(step) && traitsOf(step).changes !== "nothing";
export const isEntry = (step?: Step): boolean =>
  step !== undefined &&
  (isGoal(step)
    ? isAim(step, /^(name|entries)$/)
    : enters(step, "text", "option", "files") || traitsOf(step).isChoice === true);

function sends(step: Step, noun: string): boolean {
  if (isGoal(step)) return /^(save|submit|send|cancel)$/.test(step.to) || (/^(do|press)$/.test(step.to) && !step.name);
  const own = new RegExp(
    `^(add|create|post|send|comment|register|\\+)( (new )?${RegExp.escape(noun)})?$|^${RegExp.escape(noun)}$`,
    "i",
  );
  const isButton = targetsOf(step)[0]?.kind === "submitButton" || SENDS.test(nameOf(step)) || own.test(nameOf(step));
  return enters(step, "key") || (traitsOf(step).onlyPresses === true && isButton);
}

function answers(step: Step, deed: string): boolean {
  const [target] = targetsOf(step);
  if (isGoal(step)) return /^(confirm|cancel)$/.test(step.to);
  const isOwn = ANSWERS.test(nameOf(step)) || nameOf(step).toLowerCase().startsWith(deed);
  return enters(step, "answer", "key") || isOneOf(target?.within?.kind, "dialog", "popup") || (isOwn && !target?.near);
}

/** `steps` come after the line, up to one that is not understood. `texts` are of the lines up to the next action. */
type Ahead = { steps: Step[]; texts: string[]; isOpen: boolean };

/** A reading with its unsaid steps. `owes` the step that must follow the entries on the next lines. */
function completed(reading: Step[], deed: string, ahead: Ahead): { steps: Step[]; owes?: Step } | undefined {
  const steps = [...reading];
  let owes: Step | undefined;
  for (let at = steps.length - 1; at >= 0; at--) {
    const step = steps[at] as Step;
    const later = [...steps.slice(at + 1), ...ahead.steps].filter(acts);
    const noun = isGoal(step) ? showValue(step.noun ?? []) : "";
    const opensForm = isAim(step, /^(newForm|entries)$/) || (isAim(step, /^do$/) && OPENS_FORM.test(deedOf(step)));
    const isVague = isGoal(step) && (step.to !== "do" || !(step.name ?? step.ordinal));
    if (opensForm && isVague && !isEntry(later[0])) return;
    if (isGoal(step) && step.to === "add" && later[0] && sends(later[0], noun)) steps[at] = { ...step, to: "enterNew" };
    if (isAim(step, /^(newForm|rename)$/)) {
      const next = later.find((one) => !isEntry(one));
      if (next ? sends(next, noun) : ahead.isOpen) continue;
      const send: Step = { kind: "goal", to: "send" };
      const end = steps.findIndex((one, index) => index > at && !isEntry(one));
      const goesOn = end < 0 && isAim(steps.at(-1), /^(newForm|entries)$/);
      if (goesOn) owes = send;
      else steps.splice(end < 0 ? steps.length : end, 0, send);
    }
    const verb =
      (isAim(step, /^do$/) && deedOf(step)) || (traitsOf(step).onlyPresses && nameOf(step) === deed ? deed : "");
    const isSaid = later[0] ? answers(later[0], verb) : ahead.isOpen;
    if (verb && !OPENS_FORM.test(verb) && !isSaid && !ahead.texts.some((text) => OF_QUESTION.test(text)))
      steps.splice(at + 1, 0, { kind: "goal", to: "confirmed", deed: verb });
  }
  return { steps, owes };
}

function aheadOf(index: number, all: Step[][][], lines: Line[]): Ahead {
  const later = lines.map((_, at) => at).slice(index + 1);
  const unread = later.find((at) => all[at]?.length === 0 && lines[at]?.section === "step");
  const known = later.filter((at) => unread === undefined || at < unread);
  const action = later.find((at) => at === unread || all[at]?.[0]?.some(acts)) ?? lines.length;
  return {
    steps: known.flatMap((at) => all[at]?.[0] ?? []),
    texts: lines.slice(index, action + 1).map(({ text }) => text),
    isOpen: unread !== undefined,
  };
}

/** The page that a click is meant to reach: 'Click "Done" to go to the Orders page'. */
function pageAimedAt(text: string): Value | undefined {
  const tokens = tokenise(text.replace(/\.$/, ""));
  const names = tokens.flatMap((_, at) => (at < 2 ? [] : after(TO_REACH, tokens.slice(at))));
  return names.map((name) => GOAL_READERS.pageName(name, NO_CONTEXT)).find(Boolean);
}

export function withUnsaidSteps(read: LineReading[], lines: Line[]): LineReading[] {
  const all = read.map(({ steps, readings }) => (steps ? [steps] : (readings ?? [])));
  const changed = new Set<number>();
  for (const [index, readings] of all.entries()) {
    if (!readings.flat().some((step) => isAim(step, /^(do|newForm|entries|rename|add)$/))) continue;
    const [deed, ahead] = [readings.flat().map(deedOf).find(Boolean) ?? "", aheadOf(index, all, lines)];
    const whole = readings.flatMap((reading) => completed(reading, deed, ahead) ?? []);
    all[index] = whole.map(({ steps }) => steps);
    changed.add(index);
    const owed = whole.find(({ owes }) => owes)?.owes;
    if (!owed) continue;
    let last = index;
    while (all[last + 1]?.[0]?.every(isEntry)) last++;
    all[last] = (all[last] ?? []).map((steps) => [...steps, owed]);
    changed.add(last);
  }
  // Later lines show whether a purpose was served. After the last, nothing would.
  const last = lines.length - 1;
  const endsInClick = all[last]?.length && all[last].every((steps) => traitsOf(steps.at(-1) as Step).onlyPresses);
  const name = endsInClick && pageAimedAt(lines[last]?.text ?? "");
  if (name) {
    all[last] = (all[last] ?? []).map((steps) => [...steps, { kind: "page", name }]);
    changed.add(last);
  }
  return read.map((line, index) => {
    const readings = all[index] ?? [];
    if (!changed.has(index)) return line;
    return readings.length > 0 ? { readings } : {};
  });
}
