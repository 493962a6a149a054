import type { Effect } from "./effect-of";
import type { Glance } from "./glance-at-work";
import { stemsOf } from "./stems-of";

/** Whether an error is about what was sent: it marks a field, stands in the form, quotes an entry or faults a field. */
export function isErrorOfForm(noun: string, { action, entries, complaints }: Effect, now: Glance): boolean {
  const BREAKDOWN = /\b(load|fetch|retriev|refresh|display|connect)\w*|\w+(Error|Exception)\b|server error|went wrong/i;
  const FAULTS = stemsOf(
    "invalid valid incorrect correct wrong bad required must missing blank empty already taken exists match another too " +
      "allowed declined rejected refused locked failed cannot not unable enter fill select choose provide fix",
  );
  const INPUT = "field form input value data credentials validation errors login save saved submit create created";
  const fields = action.before.fields.flatMap(({ key, label }) => [key, label]);
  const wordsOf = (text: string) =>
    stemsOf(text).filter((word) => !/^(an?|the?|your?|thi|that|all|to|in|of|or|and|i|be?|wa|are?)$/.test(word));
  const names = [noun, action.pressed ?? "", INPUT, ...fields].flatMap(wordsOf);

  // "Invalid title" and "Title must be short" fault it. "You must upgrade to search by title" only has the words.
  const faultsName = (line: string) =>
    wordsOf(line).some(
      (word, at, words) =>
        names.includes(word) && [at - 1, at + 1, at + 2].some((near) => FAULTS.includes(words[near] ?? "")),
    );
  const isInForm = (line: string) => now.forms.some(({ keys, text }) => keys.length > 0 && text.includes(line.trim()));
  const isQuoting = (line: string) => entries.some(({ value }) => value.length > 3 && line.includes(value));
  const isOwn = (line: string) => isQuoting(line) || (!BREAKDOWN.test(line) && (isInForm(line) || faultsName(line)));
  return now.invalid > action.before.invalid || complaints.some(isOwn);
}
