import type { Effect } from "./effect-of";
import { rootsOfWords } from "./roots-of-words";

/**
 * Whether the success that a page tells of is that of saving or sending. A message that names a deed must name such
 * a one, the line's own or the button's: "Changes discarded" and "Logged out successfully" confirm other things.
 */
export function confirmsSaving(verb: string, { successes, action }: Effect): boolean {
  const SAVING =
    "saved stored recorded added created updated changed modified edited applied set submitted sent posted published " +
    "placed registered received accepted processed confirmed completed uploaded booked reserved renamed";
  const own = rootsOfWords(`${SAVING} ${verb} ${action.pressed ?? ""}`);
  const deedsIn = (text: string) => rootsOfWords(text.match(/\b(\p{L}{3,}ed|sent|set|paid)\b/giu)?.join(" ") ?? "");
  const confirms = (line: string) => {
    const [first = "", ...others] = line.split(/(?<=[.!])\s/);
    const isPlain = deedsIn(first).length === 0 && !/\bno(t|thing)?\b/i.test(first);
    return isPlain || [first, ...others].flatMap(deedsIn).some((deed) => own.includes(deed));
  };
  return successes.length === 0 || successes.some(confirms);
}
