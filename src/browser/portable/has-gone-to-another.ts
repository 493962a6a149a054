import type { Noted } from "./keep-journal";

/** `opener` is what was last pressed before the entry, and `held` what the fields then had. */
type Edit = { opener?: Noted; held: string[]; earlier?: string[][]; now: string[][] };

/** Whether the record that was opened for editing is listed as it was, while its list has gained some words. */
export function hasGoneToAnother(
  { opener, held, earlier = [], now }: Edit,
  count: (rows: string[]) => number,
): boolean {
  const { record = [], pressed = "" } = opener ?? {};
  const isEdit = /\b(edit|rename|modify)\b/i.test(pressed) || held.some((value) => record.includes(value));
  if (!isEdit || /\b(copy|duplicate|clone|add|new|reply)\b/i.test(pressed)) return false;
  const own = record.join("\n");
  const rowsOf = (lists: string[][]) => lists.filter((rows) => rows.includes(own)).flat();
  const alike = (rows: string[]) => rows.filter((row) => row === own).length;
  const [then, still] = [rowsOf(earlier), rowsOf(now)];
  return own !== "" && alike(then) > 0 && alike(then) === alike(still) && count(still) > count(then);
}
