import { stemsOf } from "./stems-of";

/**
 * Whether a line faults one of some names, or the input as a whole. "Invalid title" and "Title must be short" do.
 * "You must upgrade to search by title" only has the words.
 */
export function faultsName(line: string, names: string[]): boolean {
  const FAULTS = stemsOf(
    "invalid valid incorrect correct wrong bad required must missing blank empty already taken exists match another too " +
      "allowed declined rejected refused locked failed cannot not unable enter fill select choose provide fix",
  );
  const wordsOf = (text: string) =>
    stemsOf(text).filter((word) => !/^(an?|the?|your?|thi|that|all|to|in|of|or|and|i|be?|wa|are?)$/.test(word));
  const known = ["field form input value data credentials validation errors", ...names].flatMap(wordsOf);
  return wordsOf(line).some(
    (word, at, words) =>
      known.includes(word) && [at - 1, at + 1, at + 2].some((near) => FAULTS.includes(words[near] ?? "")),
  );
}
