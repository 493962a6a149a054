import type { FieldState, Glance } from "./glance-at-work";
import type { Aftermath, Noted, Write } from "./keep-journal";
import { wordedLines } from "./worded-lines";

/** Something that the user put into a field. `since` is the position of the action that did so. */
export type Entered = FieldState & { since: number };

/** What came of the last attempt to change something. */
export type Effect = {
  action: Noted;
  at: number;
  /** The test has only looked around since. */
  isPast: boolean;
  entries: Entered[];
  /** The app's answer to the writes that hold what was entered. "kept" is by the page, in the browser's storage. */
  answer: "taken" | "kept" | "refused" | "unseen" | "none";
  /** It is taken or kept. */
  isWritten: boolean;
  write?: Write;
  /** The lines of the messages that it brought. */
  told: string[];
  tellsOfSuccess: boolean;
  /** The lines that do so. A mere mark of success may have none. */
  successes: string[];
  tellsOfError: boolean;
  /** The lines that say no, with what was entered left in. */
  complaints: string[];
  /** A field that was shown before it still is. */
  isFormLeft: boolean;
};

/** `alerts` are the words of the native dialogs since the last action. */
export function effectOf({ actions, now, text, marked }: Aftermath, alerts = ""): Effect | undefined {
  const ATTEMPT = /\b(save|submit|create|add|update|send|delete|remove|confirm|cancel|discard|yes|no|ok|enter)\b/i;
  const REFUSAL =
    /\b(errors?|fail(s|ed|ure)?|invalid|incorrect|wrong|unable|cannot|denied|declined|forbidden|sorry|oops|required|must|already|too (long|short|many|large)|try again|problem|unsuccessful(ly)?|(do|does|did|could|can|was|were|is|are|has|have) ?n[o'’]t)\b|^not |\bplease (enter|fill|select|choose|correct|provide|fix)/i;
  const SUCCESS = /\bsuccessful|^\W*success|\bsuccess\b(?! \w)|\bthank(s| you)\b|\b(has|have) been (\w+ed|sent|set)\b/i;
  const DONE = /\b(saved|added|created|updated|changed|modified|deleted|removed|submitted|sent|placed|registered)\b/i;
  const after = (at: number): Glance => actions[at + 1]?.before ?? now;
  const changesIn = ({ fields }: Glance) =>
    fields.filter(({ before, value }) => before !== undefined && before !== value);
  const madeBy = (at: number) =>
    changesIn(after(at)).filter(
      ({ key, value }) => value && !actions[at]?.before.fields.some((old) => old.key === key && old.value === value),
    );
  const hasWritten = ({ writes }: Noted) => writes.some(({ isTaken }) => isTaken !== undefined);
  const isAttempt = (one: Noted, at: number) =>
    hasWritten(one) ||
    one.isBlocked ||
    madeBy(at).length > 0 ||
    (ATTEMPT.test(one.pressed ?? "") &&
      (one.before.route === after(at).route || changesIn(one.before).length > 0 || one.record !== undefined));
  const last = actions.length - 1;
  const found = actions.findLastIndex(isAttempt);
  const isSignIn = changesIn(actions[found]?.before ?? now).some(({ sort }) => sort === "secret");
  const at = found < 0 || isSignIn || (marked.error && !marked.success) ? last : found;
  const action = actions[at];
  if (!action) return;

  // What was entered before an earlier save belongs to that.
  const isSave = (one: Noted, index: number) =>
    index < at && one.pressed && madeBy(index).length === 0 && one.writes.some(({ isTaken }) => isTaken);
  const start = actions.findLastIndex(isSave) + 1;
  const made = actions
    .slice(start, at + 1)
    .flatMap((_, offset) => madeBy(start + offset).map((field) => ({ ...field, since: start + offset })));
  const entries = [...new Map(made.map((entry) => [entry.key, entry])).values()];

  // A page may report each click to its server, which saves nothing. Any encoding leaves a plain word as it is.
  const words = entries.flatMap(({ sort, value }) => (sort === "text" ? (value.match(/[a-z]{3,}/gi) ?? []) : []));
  const holdsEntry = (body?: string) => !body || words.length === 0 || words.some((word) => body.includes(word));
  const sent = actions
    .slice(Math.min(at, ...entries.map(({ since }) => since)), at + 1)
    .flatMap(({ writes }) => writes);
  const own = action.writes.filter(({ body, isTaken }) => isTaken !== undefined && holdsEntry(body));
  const write = own.find(({ isTaken }) => !isTaken) ?? own[0];
  const isKept = after(at).stored !== action.before.stored && holdsEntry(after(at).stored);
  const isUnseen = (one: Write) => (one.isTaken === undefined ? holdsEntry(one.body) : one.isTaken);
  const answer = write
    ? write.isTaken
      ? "taken"
      : "refused"
    : isKept
      ? "kept"
      : sent.some(isUnseen)
        ? "unseen"
        : "none";

  const [old, shown] = [wordedLines(action.text), wordedLines(actions[at + 1]?.text ?? text)];
  const isSamePage = old.filter((line) => shown.includes(line)).length >= old.length * 0.6;
  const isListed = (line: string) => after(at).listed.some((piece) => piece.length > 3 && line.includes(piece));
  const fresh = shown.filter((line) => !old.includes(line));
  // The user's own words say nothing of how it went.
  const plain = (line: string) =>
    entries.reduce((rest, { value }) => (value.length > 3 ? rest.replaceAll(value, "") : rest), line);
  const noticed = [...wordedLines(action.notices), ...wordedLines(alerts).filter((line) => !line.includes("?"))].map(
    plain,
  );
  const isFormLeft = action.before.fields.some(({ key }) => after(at).fields.some((field) => field.key === key));
  const prose = fresh.filter((line) => !isListed(line)).map(plain);
  // A page that is sure of its success may have other sentences with "not" or "must".
  const isSure = at === last && marked.success && !marked.error;
  const beside = isSamePage && isFormLeft && !isSure ? (answer === "taken" ? prose : fresh.map(plain)) : [];
  // Any page may refuse in its heading, or in the sentence that quotes the entry.
  const headings = after(at)
    .titles.filter((title) => !action.before.titles.includes(title))
    .map(plain);
  const quoting = fresh.filter((line) => !isListed(line) && plain(line) !== line).map(plain);
  const refusals = [...noticed, ...beside, ...(isSure ? [] : [...headings, ...quoting])].filter((line) =>
    REFUSAL.test(line),
  );
  const saysNo = refusals.length > 0;
  // A page that is loaded anew draws its old notices again.
  const news = noticed.filter((line) => !action.hasLoaded || !old.map(plain).includes(line));
  const isMarkedSuccess = marked.success && (news.length > 0 || noticed.length === 0);
  const isGood = (pattern: RegExp) => (line: string) =>
    pattern.test(line) && !REFUSAL.test(line) && !/\bno(t|thing)?\b|\?/i.test(line);
  const praise = [
    ...[...news, ...prose].filter(isGood(SUCCESS)),
    ...[...news, ...prose.filter((line) => isSamePage && line.split(" ").length <= 4)].filter(isGood(DONE)),
  ];
  const saysYes = praise.length > 0;
  const isPast = at < last;
  const isMarkedError = !isPast && (marked.error || now.invalid > action.before.invalid);
  return {
    action,
    at,
    isPast,
    entries,
    answer,
    isWritten: answer === "taken" || answer === "kept",
    write,
    // A single word on another page may be any link or column.
    told: [...news, ...fresh.map(plain).filter((line) => isSamePage || /\S \S/.test(line))],
    tellsOfSuccess: saysYes || (!isPast && isMarkedSuccess && !saysNo),
    successes: saysYes ? praise : news,
    // The notice of a deletion is often red.
    tellsOfError: saysNo || (isMarkedError && !saysYes),
    complaints: [...wordedLines(action.notices), ...wordedLines(alerts), ...fresh].filter(
      (line) => !saysNo || refusals.includes(plain(line)),
    ),
    isFormLeft,
  };
}
