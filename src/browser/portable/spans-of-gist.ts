import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";
import { rootsOfWords } from "./roots-of-words";

/** The messages that have each telling word of a line's account of them, and deny no more and no less than it does. */
export function spansOfGist(page: Explorer, gist: string, isMessage: boolean): Span[] {
  const IDLE =
    /(?<!\p{L})(an?|the|this|that|these|those|its?|they|their|them|is|are|was|were|be|been|being|has|have|had|do|does|did|to|of|and|with|for|in|on|at|by|as|must|should|can|could|will|would|please|you|yours?|users?|there|ones?|success(ful(ly)?)?|fields?)(?!\p{L})/giu;
  const DENIAL =
    /\b(not?|never|cannot|unable|failed|fails?|nothing)\b|n['’]t\b|\b(error|problem)(?= (while |when )?\w+ing\b)/gi;
  const NEXT_CLAUSE = /(?<=\b(?:is|are|was|were|must)\b.*)(?:,| and) (?=(?:\w+ ){1,3}(?:is|are|was|were|must)\b)/;
  const telling = (text: string) =>
    rootsOfWords(
      text
        .replace(/\b\p{L}+n['’]t\b/giu, "")
        .replace(DENIAL, "")
        .replace(IDLE, " "),
    );
  const denies = (text: string) => text.search(DENIAL) >= 0;
  // Each thing that the line tells must be said in one breath.
  const parts = gist
    .split(/[.,;!:] | (?:and|but|so|because) /)
    .map(telling)
    .filter(({ length }) => length > 0);
  const HEDGES = [
    /\bpart(ial)?ly\b/i,
    /\bwithout\b/i,
    /\b(almost|nearly)\b/i,
    /(^|\s)0 \p{L}/u,
    /\b(whether|if|unless)\b/i,
    /: ?(false|no)\W*$/i,
  ];
  // The field that repeats the email is not that of the email.
  const TWIN_FIELD =
    /(\w confirmation( field)?|\b(confirm|repeat|re-?type|re-?enter) [\w -]+?)["”']?:? (is |(can ?not|can['’]t|must not) be )(required|blank|empty|missing|invalid)\b/i;
  const UNDONE = /\b((will|must|should|may|to) be|being)\b|\?$|^\w+ing\b.*(…|\.\.\.)$/i;
  const isDone = /\b(was|were|been|(is|are) \w+ed)\b/i.test(gist) && !denies(gist) && !UNDONE.test(gist);
  const deed = /\b(?:was|were|been|is|are) (?:\w+ly )?(\w+ed)\b/.exec(gist.toLowerCase())?.[1];
  const isHedged = (clause: string) => {
    const isStillToCome = isDone && UNDONE.test(clause) && !/\b(was|were|been|(is|are) \w+ed)\b(?!.*\?$)/i.test(clause);
    // "Please change it" and "Change requested" have the word, but not as something done.
    const isBareVerb =
      isDone && deed && !clause.toLowerCase().includes(deed) && !/success|complete|\bdone\b/i.test(clause);
    const isPlanned = isDone && deed && clause.toLowerCase().includes(` be ${deed}`);
    const isOfTwin = TWIN_FIELD.test(clause) && !/confirm|repeat|re-?(type|enter)/i.test(gist);
    return (
      isStillToCome ||
      isPlanned ||
      isBareVerb ||
      isOfTwin ||
      HEDGES.some((hedge) => hedge.test(clause) && !hedge.test(gist))
    );
  };
  // "Ann paid Bob" is not "Bob paid Ann".
  const names = telling(gist.match(/\b[\p{Lu}\d]\S*/gu)?.join(" ") ?? "");
  const isInOrder = (text: string) => {
    const own = telling(text);
    const shown = names.filter((name) => own.includes(name));
    return shown.every((name, at) => at === 0 || own.lastIndexOf(name) >= own.indexOf(shown[at - 1] ?? ""));
  };
  // "Bob was deleted by Ann" does not say that Ann was.
  const withoutDoer = (clause: string) =>
    deed && !/\bby\b/i.test(gist) ? clause.replace(new RegExp(`(?<=${deed}) by( \\p{Lu}\\S*)+`, "u"), "") : clause;
  const messages = page.blocks.filter(
    (block) => block.to > block.from && block.kinds.some((kind) => /^(notice|error|success)$/.test(kind)),
  );
  const lines = page.lines.filter(
    (line) =>
      (isMessage ? page.isWithin(line, messages) : !page.isIn(line, "control", "entry", "label")) &&
      !page.leftOver.includes(page.textOf(line)),
  );

  return lines.filter((line) => {
    // "This field is required" is about the one field that it stands at.
    const fieldsIn = (outer: Span) =>
      page.blocks.filter((block) => block.kinds.includes("entry") && page.isWithin(block, [outer]));
    const [field, other] =
      page
        .around(line)
        .map(fieldsIn)
        .find(({ length }) => length > 0) ?? [];
    const clauses = page
      .textOf(line)
      .split(/(?<=[.!?;])\s+|\sbut\s/)
      .flatMap((sentence) => sentence.split(NEXT_CLAUSE))
      .map(withoutDoer);
    const has = (words: string[]) => (clause: string) => {
      const own = telling(`${clause} ${other ? "" : (field?.name ?? "")}`);
      return words.some((word) => telling(clause).includes(word)) && words.every((word) => own.includes(word));
    };
    const used = parts.map((words) => clauses.filter(has(words)).filter((clause) => !isHedged(clause)));
    if (used.length === 0 || used.some(({ length }) => length === 0)) return false;
    return used.flat().some(denies) === denies(gist) && isInOrder(page.textOf(line));
  });
}
