import type { Explorer } from "./explore-map";
import { fitOfLabel } from "./fit-of-label";
import { isHedged } from "./is-hedged";
import { isToldOf } from "./is-told-of";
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
  // "Ann paid Bob" is not "Bob paid Ann".
  const names = telling(gist.match(/\b[\p{Lu}\d]\S*/gu)?.join(" ") ?? "");
  const isInOrder = (text: string) => {
    const own = telling(text);
    const shown = names.filter((name) => own.includes(name));
    return shown.every((name, at) => at === 0 || own.lastIndexOf(name) >= own.indexOf(shown[at - 1] ?? ""));
  };

  const [, subject = "", predicate = ""] =
    /^(?:(?:the|an?|this|that|your|my) )?(?:user['’]s )?(.+?) ((?:is|are|was|were|has|have|must|can|could|will|does|already)(?:n['’]t|not)?\b.*)/i.exec(
      gist,
    ) ?? [];
  const hasKinds = page.blocks.some(
    ({ kinds, name }) => kinds.includes("entry") && fitOfLabel(subject, "")(name ?? "") === 0,
  );
  const values = page.lines.filter((line) => page.isIn(line, "entry", "row")).map(page.textOf);
  const account = { subject, predicate, hasKinds, names: values };
  const isOfSubject = (clause: string, field = ""): boolean => {
    const [own, shown] = [telling(subject), telling(clause)];
    // The user is "you", or goes without saying.
    if (/^users?$/i.test(subject))
      return (
        /\byou\b/i.test(clause) || isToldOf(clause, account) || shown.every((word) => telling(gist).includes(word))
      );
    const isImplied = own.every((word) => !shown.includes(word) && telling(field).includes(word));
    return isImplied || isToldOf(clause, account);
  };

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
      .flatMap((sentence) => sentence.split(NEXT_CLAUSE));
    const has = (words: string[]) => (clause: string) => {
      const own = telling(`${clause} ${other ? "" : (field?.name ?? "")}`);
      return words.some((word) => telling(clause).includes(word)) && words.every((word) => own.includes(word));
    };
    const used = parts.map((words, at) =>
      clauses
        .filter(has(words))
        .filter((clause) => !isHedged(clause, gist, denies(gist)) && (at > 0 || isOfSubject(clause, field?.name))),
    );
    if (used.length === 0 || used.some(({ length }) => length === 0)) return false;
    return used.flat().some(denies) === denies(gist) && isInOrder(page.textOf(line));
  });
}
