import { asksToSignIn } from "./asks-to-sign-in";
import type { Aftermath } from "./keep-journal";
import { textPattern } from "./text-pattern";
import type { Ruling } from "./weigh-outcome";

/** Whether the test has signed in, and the page now names the user: as `who`, or else as what was entered. */
export function weighIdentity(who: string, { actions, now, text, marked }: Aftermath): Ruling {
  const attempt = actions.findLast(
    ({ before }) =>
      asksToSignIn(before) && before.fields.some((field) => field.sort === "secret" && field.before !== undefined),
  );
  const entered = attempt?.before.fields.find((field) => field.sort === "text" && field.before !== undefined)?.value;
  const unknown = { why: "the page does not say who is signed in" };
  if (!attempt || !entered) return unknown;
  const isLetIn = attempt.writes.some(({ isTaken }) => isTaken) && !now.fields.some(({ sort }) => sort === "secret");

  const name = textPattern(who || entered, "part", "i");
  const lines = text.split("\n").filter((line) => name.test(line));
  // The name may be one of many in a list, or on the way to a second factor.
  const isShown =
    !name.test(attempt.text) &&
    lines.length > 0 &&
    (!now.listed.some((piece) => name.test(piece)) || name.test(now.frame));
  const isHeldUp = who
    ? attempt === actions.at(-1) &&
      (marked.error || lines.some((line) => /\b(locked|disabled|suspended|not)\b/i.test(line)))
    : marked.error || /\b(verif|confirm your|activat|locked|disabled|suspended|code\b|(log|sign) ?in\b)/i.test(text);
  return isLetIn && isShown && !isHeldUp ? { holds: true, why: "the page has that name" } : unknown;
}
