import type { Glance } from "./glance-at-work";
import { isAbout } from "./is-about";
import type { Aftermath } from "./keep-journal";
import type { OutcomeClaim, Ruling } from "./weigh-outcome";

type Form = Glance["forms"][number];

/** Whether the last action has opened, closed or cleared a form or a dialog. */
export function weighForm({ is, noun, not }: OutcomeClaim, { actions, now, text }: Aftermath): Ruling {
  const action = actions.at(-1);
  if (!action) return { why: "nothing has been done yet" };
  const { before } = action;
  const isSame = (one: Form, other: Form) =>
    one.isDialog === other.isDialog &&
    (one.keys.length > 0 ? one.keys.every((key) => other.keys.includes(key)) : one.words === other.words);
  const fresh = now.forms.filter((form) => !before.forms.some((old) => isSame(form, old)));

  if (is === "asked") {
    const lines = text.split("\n").filter((line) => !action.text.includes(line));
    const asks = lines.some((line) =>
      /\b(you sure|confirm)\b|^\W*confirmation( required)?\W*$|(sure|really|delete|remove|want|continue|proceed).*\?/i.test(
        line,
      ),
    );
    if (action.writes.some(({ isTaken }) => isTaken))
      return { holds: asks ? undefined : false, why: "the request was sent at once" };
    return asks ? { holds: true, why: "the page asks" } : { why: "the last action brought no question" };
  }

  if (is === "cleared" || is === "held") {
    const typed = before.fields.filter((field) => field.before !== undefined && field.sort === "text" && field.value);
    const values = typed.map(({ key }) => now.fields.find((field) => field.key === key)?.value);
    if (typed.length === 0 || values.includes(undefined)) return { why: "no field that was typed into is still shown" };
    const other = typed.find(({ value, before }, at) =>
      is === "held" ? values[at] !== value : values[at] && values[at] !== before,
    );
    const preset = values.find(Boolean);
    if (is === "cleared" && !other && preset) return { why: `a field has gone back to "${preset}", and is not empty` };
    return {
      holds: !other,
      why: `the field that had "${other?.value}" holds "${other && values[typed.indexOf(other)]}"`,
    };
  }

  if (is === "prefilled") {
    const typed = now.fields.filter(({ key, sort }) => sort === "text" && fresh.some(({ keys }) => keys.includes(key)));
    const known = action.record ?? before.pieces;
    if (typed.some(({ value }) => known.includes(value))) return { holds: true, why: "it has the record's values" };
    const isBlank = typed.length > 0 && typed.every(({ value }) => !value);
    return { holds: isBlank ? false : undefined, why: "no field has what the record showed" };
  }

  const isDialog = /\b(dialog|modal|pop-?up)$/i.test(noun);
  const name = noun.replace(/ ?\b(dialog|modal|pop-?up|form)$/i, "");
  const isNamedIn = (glance: Glance) => (form: Form) =>
    (isDialog ? form.isDialog : form.keys.length > 0) &&
    isAbout(name, [
      form.words,
      ...(form.isDialog ? [] : [glance.route.replace(/^\w+:\/\/[^/]+/, ""), ...glance.titles]),
    ]);
  if (is === "opened") {
    // A search box beside the page's heading is not the form of that name.
    const forms = (name ? now.forms : fresh).filter(
      (form) => fresh.includes(form) || form.isDialog || form.keys.length > 1,
    );
    if (forms.some(isNamedIn(now))) return { holds: true, why: "it is shown" };
    return { holds: now.forms.length === 0 && text === action.text ? false : undefined, why: "no such form has come" };
  }
  const named = before.forms.filter(isNamedIn(before));
  const isUsed = (form: Form) =>
    form.isDialog || before.fields.some((field) => field.before !== undefined && form.keys.includes(field.key));
  const isLate = (form: Form) => !actions.at(-2)?.before.forms.some((old) => isSame(form, old));
  const meant = [named.filter(isUsed), named.filter(isLate), named].find(({ length }) => length > 0);
  if (!meant) return { why: "no such form was shown before the last action" };
  const isLeft = (form: Form) => now.forms.some((one) => isSame(form, one));
  if (meant.every(isLeft)) return { holds: Boolean(not), why: "it is still shown" };
  return { holds: meant.some(isLeft) ? undefined : !not, why: "it is gone" };
}
