import { asksToSignIn } from "./asks-to-sign-in";
import type { Effect } from "./effect-of";
import type { Glance } from "./glance-at-work";
import type { Trace } from "./trace-of-entries";
import type { OutcomeClaim } from "./weigh-outcome";

/** What takes back a seeming success: a mark on the record, talk of a draft, or a page that asks to sign in. */
export function doubtOfSaving(
  { is, noun }: OutcomeClaim,
  effect: Effect,
  trace: Trace,
  now: Glance,
): string | undefined {
  const UNSAVED =
    /(\bnot|n['’]t) (yet |been |be )*(saved|sent|stored|submitted|synced|delivered)\b|\b(un(saved|sent|synced)|saving|sending|syncing|failed|retry)\b/i;
  const PROVISIONAL = /\b(drafts?|auto-?saved?|locally|offline|outbox|for later)\b/i;
  const DONE = /\b(saved|added|created|updated|changed|reset|submitted|sent|placed|regist\w+)\b/i;
  const { action, answer, entries, told } = effect;
  const plain = (piece: string) => entries.reduce((rest, { value }) => rest.replace(value, ""), piece);
  const marksIn = (pieces: string[] = []) => pieces.filter((piece) => UNSAVED.test(plain(piece)));
  const marks = marksIn(now.listed);
  if (trace.isListed && marks.length > marksIn(trace.earlier?.listed).length) return `the list says "${marks.at(-1)}"`;

  // A record that the app has taken and lists may have the status of a draft.
  const mayBeDraft =
    PROVISIONAL.test(noun) ||
    (is !== "sent" && (PROVISIONAL.test(action.pressed ?? "") || (trace.isListed && answer === "taken")));
  const draft = told.find((line) => PROVISIONAL.test(line) && (DONE.test(line) || answer === "kept"));
  if (draft && !mayBeDraft) return `the page says "${draft.trim()}"`;

  const isTurnedAway = asksToSignIn(now) && !asksToSignIn(action.before) && !trace.shown;
  if (isTurnedAway && !told.some((line) => DONE.test(line) && !/\bnot?\b|\?/i.test(line)))
    return "the page asks to sign in";
}
