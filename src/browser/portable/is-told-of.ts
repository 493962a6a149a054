import { rootsOfWords } from "./roots-of-words";

/**
 * What a line says that a message tells. With `hasKinds`, a word before the subject makes it another thing, as
 * "Company name" is on a form with a field "Name". `names` are what the page's fields hold and its lists show.
 */
export type Account = { subject: string; predicate: string; hasKinds: boolean; names: string[] };

/**
 * Whether a clause is about a subject, and says no more of it than the line does. Names aside, the subject must end its
 * phrase: "User group deleted", "Comment deleted by the user" and "Password reset link sent" are about other things.
 */
export function isToldOf(clause: string, { subject, predicate, hasKinds, names }: Account): boolean {
  const HARMLESS =
    "the a an this that these your my our its their new we you user is are was were be been has have had do does did " +
    "must should not no cannot can t could couldn unable failed to error problem while when with now just already " +
    "still too all successful success complete done sorry please oops field value address format input entered given " +
    "provided selected";
  const BREAK = /[,:;(–—!]| - |\.(?: |$)| (?:and|or|because|so) /;
  const LINK = /^(of|for|by|to|from|in|into|on|at|with|as|than|you|that|which|via)$/i;
  const VERB = /^(is|are|was|were|has|have|must|should|may|can|could|will|does|do|did)(n['’]t|['’]t|not)?$/;
  const [own, said] = [rootsOfWords(subject), rootsOfWords(predicate)];
  const harmless = rootsOfWords(HARMLESS);
  const known = [...own, ...said, ...harmless];
  const isKnown = (word: string) => /ly$/.test(word) || rootsOfWords(word).every((root) => known.includes(root));
  const isSubject = (word: string) => rootsOfWords(word).some((root) => own.includes(root));
  const isPredicate = (word: string) =>
    rootsOfWords(word).some((root) => said.includes(root) && !harmless.includes(root));
  const isLiteral = (word: string) => /^["“‘'#]|[\d@_]|\w\.\w|^\p{Lu}.*['’]s$/u.test(word) || names.includes(word);
  const isName = (word: string) => isLiteral(word) || /^\p{Lu}/u.test(word);

  const fits = (part: string): boolean => {
    const words: string[] = part.match(/["“‘'][^"”’']*["”’']|\S+/g) ?? [];
    const [first, last] = [words.findIndex(isSubject), words.findLastIndex(isSubject)];
    if (first < 0) return false;
    // What stands right before the subject says which one it is.
    const start = words.slice(0, first).findLastIndex((word) => LINK.test(word) || isKnown(word)) + 1;
    const lead = words.slice(0, hasKinds ? first : start);
    const after = words.slice(last + 1);
    // Where the predicate comes after the verb, that may go on in any words. A name may do so before it.
    const end = after.findIndex(
      (word, at) => LINK.test(word) || (VERB.test(word) && !words.slice(0, last + 1 + at).some(isPredicate)),
    );
    const phrase = end < 0 ? after : after.slice(0, end);
    if (hasKinds && after[end] === "of" && phrase.length === 0) return false;
    const afterName = isName(phrase[0] ?? "") ? phrase.findIndex(isKnown) : 0;
    const tail = afterName < 0 ? [] : phrase.slice(afterName);
    return (
      lead.every((word, at) => isKnown(word) || (at > 0 ? isName(word) : isLiteral(word))) &&
      tail.every((word) => isKnown(word) || isName(word))
    );
  };
  return clause.split(BREAK).some(fits);
}
