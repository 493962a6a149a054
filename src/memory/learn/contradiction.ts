// Whether steps do the opposite of what their line says: "Cancel order" for "Finish the purchase", or the reverse.
import { targetsOf } from "../../handover/deeds";
import { hasLetter, wordsOf } from "../../page/name-key";
import { reverses } from "../../steps/rewording";
import type { PlainStep } from "../../steps/step";
import { showValue } from "../../steps/value";

/** Ways of undoing. A line and its elements may use different words for one way, but not different ways. */
const UNDOINGS = [
  "delet\\S*|remov\\S*|clear|discard|eras\\S*|empty|trash|bin|rid|wipe|(take|throw) (\\S+ )*?(out|away)|lösch\\S*|entfern\\S*|supprim\\S*|elimin\\S*|borra\\S*",
  "cancel\\S*|dismiss|close|reject|decline|deny|refuse|skip|later|abandon|abort|stop|undo|revoke|reset|call off|abbrech\\S*|storn\\S*|annul\\S*",
  "disable|deactivate|off|mute|hide|collapse|opt out|un(tick|check|subscribe|follow|publish|pin|star|block|lock|assign)",
  "(log|sign) ?(\\S+ )?(out|off)|abmeld\\S*|déconne\\S*",
].map((words) => new RegExp(`(?<!\\S)(?:${words})(?!\\S)`, "gu"));

const plain = (text: string): string => wordsOf(text).join(" ");
const undoingsIn = (text: string): RegExp[] => UNDOINGS.filter((pattern) => plain(text).search(pattern) >= 0);

/** What a step presses or chooses, in words. Typing undoes nothing. */
function pressedBy(step: PlainStep, isOn?: boolean): string {
  if (/^(fill|type|upload|scroll)$/.test(step.kind)) return "";
  const [target] = targetsOf(step);
  const turnsOff = (step.kind === "tick" && !step.on) || (step.kind === "expand" && !step.open) || isOn;
  const backsOut =
    (step.kind === "answer" && step.with === "dismiss") || (step.kind === "press" && step.key === "Escape");
  const option = step.kind === "select" && showValue(step.option);
  const name = target?.called?.replace(/^the | \w+$/g, "") ?? showValue(target?.name ?? []);
  return [name, option, turnsOff && "off", backsOut && "cancel"].filter(Boolean).join(" ");
}

/** Whether a name undoes, denies or widens in a way that `said` does not. */
export function goesAgainst(said: string, name: string): boolean {
  const allowed = undoingsIn(said);
  const rest = UNDOINGS.reduce((words, pattern) => words.replace(pattern, ""), plain(name));
  return undoingsIn(name).some((way) => !allowed.includes(way)) || reverses(said, rest);
}

export function contradicts(said: string, steps: { step: PlainStep; control?: { isOn?: boolean } }[]): boolean {
  const names = steps.map(({ step, control }) => pressedBy(step, control?.isOn)).filter(Boolean);
  // A quoted value is only text: "Remove the weeds" may be the name of a task.
  const undoes = undoingsIn(said.replace(/(?<!^|(click|the) )"[^"]*"/gi, "")).length > 0;
  const isUndone = names.some((name) => !hasLetter(name) || undoingsIn(name).length > 0);
  return names.some((name) => goesAgainst(said, name)) || (undoes && names.length > 0 && !isUndone);
}
