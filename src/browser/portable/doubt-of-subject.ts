import type { Effect } from "./effect-of";
import type { FieldState } from "./glance-at-work";
import { isAbout } from "./is-about";
import type { Aftermath } from "./keep-journal";
import { stemsOf } from "./stems-of";
import { traceOfEntries } from "./trace-of-entries";
import type { OutcomeClaim } from "./weigh-outcome";

/** Why an outcome that has come about may not be that of the record, or of the fields, that a line names. */
export function doubtOfSubject(claim: OutcomeClaim, effect: Effect, aftermath: Aftermath): string | undefined {
  const { is, noun, verb, not, alike } = claim;
  const { action, at, entries, write, told } = effect;
  const { actions, now } = aftermath;
  const isNounsField = ({ label, key }: FieldState) => stemsOf(label || key).join() === stemsOf(noun).join();
  // "The status is updated" may be said of a field that the test has not touched.
  const isUntouched = action.before.fields.some(isNounsField) && !entries.some(isNounsField);
  if (isUntouched && /^(saved|added)$/.test(is)) return `the test has not entered the ${noun}`;

  const { unseen, unwritten } = traceOfEntries(effect, aftermath);
  const named = alike?.split(/,? and |, /) ?? [];
  const entered = entries.flatMap(({ key, label }) => [key, label]);
  const lacking =
    unwritten.find(({ key, label }) => named.some((name) => isAbout(name, [key, label]))) ??
    (is === "added" && !not ? unseen.find(isNounsField) : undefined);
  const unlike = named.find((name) => !isAbout(name, entered)) ?? lacking?.value;
  if (unlike) return `the page does not show "${unlike}" as it was entered`;

  // The form that was sent may be about something else than the line is.
  const recent = actions.slice(Math.max(0, Math.min(at - 1, ...entries.map(({ since }) => since - 1))), at + 1);
  const topic = [
    ...[now, action.before].flatMap(({ route, titles, forms }) => [
      route,
      ...titles,
      ...(verb === "shown" ? [] : forms.map(({ words }) => words)),
    ]),
    ...recent.map(({ pressed = "", record = [] }) => `${pressed} ${record}`),
    ...entries.map(({ key, label, value, sort }) => `${key} ${label} ${sort === "secret" ? "" : value}`),
    ...action.notices.split("\n"),
    ...(verb === "shown" ? [] : told.slice(0, 3)),
    write?.description ?? "",
  ];
  const isOfCart = is === "carted" || (noun === "product" && isAbout("cart", topic));
  if (!isOfCart && !isAbout(noun, topic)) return `nothing on the page calls it "${noun}"`;
}
