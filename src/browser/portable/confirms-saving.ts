import type { Effect } from "./effect-of";
import { isAbout } from "./is-about";
import { rootsOfWords } from "./roots-of-words";
import type { OutcomeClaim } from "./weigh-outcome";

/**
 * Whether the success that a page tells of is that of saving or sending. A message that names a deed must name such
 * a one, the line's own or the button's: "Changes discarded" and "Logged out successfully" confirm other things.
 * One that names what is saved must name something of the line or of the form.
 */
export function confirmsSaving({ is, noun, verb }: OutcomeClaim, effect: Effect): boolean {
  const SAVING =
    "saved stored recorded added created updated changed modified edited applied set submitted sent posted published " +
    "placed registered received accepted processed confirmed completed uploaded booked reserved renamed";
  const DEED = /\b(\p{L}{3,}ed|sent|set|paid)\b/giu;
  const SUBJECT = /^(.*?)\b(?:is|are|was|were|has|have|\p{L}{3,}ed)\b/iu;
  const NO_THING = /\b(the|an?|my|your|our|all|new|we|you|ve|everything|success\w*|settings?|preferences?)\b/gi;
  const { successes, action, write } = effect;
  const { route, titles, forms, fields } = action.before;
  const own = rootsOfWords(`${SAVING} ${verb} ${action.pressed ?? ""}`);
  const topic = [
    ...[noun, route, action.pressed, write?.description].map((text) => text ?? ""),
    ...titles.slice(1),
    ...forms.map(({ words }) => words),
    ...fields.map(({ key, label, value }) => `${key} ${label} ${value}`),
  ];

  const deedsIn = (text: string) => rootsOfWords(text.match(DEED)?.join(" ") ?? "");
  const isOfTopic = (subject: string) => {
    const words = subject.replace(NO_THING, "").match(/\p{L}+/gu);
    return !words || words.some((word) => isAbout(word, topic));
  };
  const confirms = (line: string) => {
    const [first = "", ...others] = line.split(/(?<=[.!])\s/);
    const subjects = first.split(/[,;:] | and /).flatMap((clause) => SUBJECT.exec(clause)?.[1] ?? []);
    // Thanks for what was sent may call it anything.
    if (is !== "sent" && subjects.length > 0 && !subjects.some(isOfTopic)) return false;
    const isPlain = deedsIn(first).length === 0 && !/\bno(t|thing)?\b/i.test(first);
    return isPlain || [first, ...others].flatMap(deedsIn).some((deed) => own.includes(deed));
  };
  return successes.length === 0 || successes.some(confirms);
}
