// Whether steps do the opposite of what their line says: "Cancel order" for "Finish the purchase", or the reverse.

import { tokenise, written } from "../../language/rules/tokens";
import { hasLetter, wordsOf } from "../../model/name-key";
import { reverses } from "../../model/rewording";
import { enteredBy, enters, type Step, targetsOf, traitsOf } from "../../model/step";
import { showValue } from "../../model/value";

/** Ways of undoing. A line and its elements may use different words for one way, but not different ways. */
const UNDOINGS = [
  "delet\\S*|remov\\S*|clear|discard|eras\\S*|empty|trash|bin|rid|wipe|(take|throw) (\\S+ )*?(out|away)|lösch\\S*|entfern\\S*|supprim\\S*|elimin\\S*|borra\\S*",
  "cancel\\S*|dismiss|close|reject|decline|deny|refuse|skip|later|abandon|abort|stop|undo|revoke|reset|call off|abbrech\\S*|storn\\S*|annul\\S*",
  "disable|deactivate|off|mute|hide|collapse|opt out|un(tick|check|subscribe|follow|publish|pin|star|block|lock|assign)",
  "(log|sign) ?(\\S+ )?(out|off)|abmeld\\S*|déconne\\S*",
].map((words) => new RegExp(`(?<!\\S)(?:${words})(?!\\S)`, "gu"));

const NAMES_ELEMENT = /^(the|click|tap|press|hit|on)$/;

const plain = (text: string): string => wordsOf(text).join(" ");
const undoingsIn = (text: string): RegExp[] => UNDOINGS.filter((pattern) => plain(text).search(pattern) >= 0);

/** What a step presses or chooses, in words. Typing undoes nothing. */
function pressedBy(step: Step, isOn?: boolean): string {
  const { changes, undoes } = traitsOf(step);
  if (enters(step, "text", "files") || changes === "nothing") return "";
  const [target] = targetsOf(step);
  const name = target?.called?.replace(/^the | \w+$/g, "") ?? showValue(target?.name ?? []);
  return [name, ...enteredBy(step, "option").map(showValue), isOn && "off", undoes?.(step)].filter(Boolean).join(" ");
}

/** A quote is only text, unless it names what to press: "Remove the weeds" may be a task. */
function partsOf(said: string): { words: string; values: string[] } {
  const tokens = tokenise(said);
  const values = tokens.filter(({ quote }, at) => quote && !NAMES_ELEMENT.test(tokens[at - 1]?.word ?? "the"));
  return { words: written(tokens.filter((token) => !values.includes(token))), values: values.map(({ text }) => text) };
}

/** Whether a name undoes, denies or widens in a way that `said` does not. */
export function goesAgainst(said: string, name: string): boolean {
  const { words, values } = partsOf(said);
  const own = values.reduce((rest, value) => rest.replace(plain(value), ""), plain(name));
  const rest = UNDOINGS.reduce((rest, pattern) => rest.replace(pattern, ""), own);
  return undoingsIn(own).some((way) => !undoingsIn(words).includes(way)) || reverses(words, rest);
}

export function contradicts(said: string, steps: { step: Step; control?: { isOn?: boolean } }[]): boolean {
  const names = steps.map(({ step, control }) => pressedBy(step, control?.isOn)).filter(Boolean);
  const undoes = undoingsIn(partsOf(said).words).length > 0;
  const isUndone = names.some((name) => !hasLetter(name) || undoingsIn(name).length > 0);
  return names.some((name) => goesAgainst(said, name)) || (undoes && names.length > 0 && !isUndone);
}
