import type { Effect } from "./effect-of";
import { faultsName } from "./faults-name";
import type { Glance } from "./glance-at-work";
import { tellsOfBreakdown } from "./tells-of-breakdown";

/** Whether an error is about what was sent: it marks a field, stands in the form, quotes an entry or faults a field. */
export function isErrorOfForm(noun: string, { action, entries, complaints }: Effect, now: Glance): boolean {
  const fields = action.before.fields.flatMap(({ key, label }) => [key, label]);
  const names = [noun, action.pressed ?? "", "login save saved submit create created", ...fields];
  const isInForm = (line: string) => now.forms.some(({ keys, text }) => keys.length > 0 && text.includes(line.trim()));
  const isQuoting = (line: string) => entries.some(({ value }) => value.length > 3 && line.includes(value));
  const isOwn = (line: string) =>
    isQuoting(line) || (!tellsOfBreakdown(line) && (isInForm(line) || faultsName(line, names)));
  return now.invalid > action.before.invalid || complaints.some(isOwn);
}
