import type { Explorer } from "./explore-map";
import { findTerm, type SaidTerm } from "./find-term";
import { spansSaying } from "./spans-saying";
import { weighAnyMessage } from "./weigh-any-message";
import { type SaidFact, type Weighed, weighFact } from "./weigh-fact";
import { weighOptions } from "./weigh-options";

/** Whether a page bears a fact out. It is not contradicted by a page that the rules may only have misread the line for. */
export function weighStatement(page: Explorer, fact: SaidFact): Weighed {
  const { tally, places = [], subject, details = [], next, position } = fact;
  const place = places.at(-1);
  const message = [subject, ...details].find((term) => term?.is === "any" && term.as);
  if (place?.kind === "options") return weighOptions(page, fact, place.name);
  const weighed = message ? weighAnyMessage(page, fact, message.as) : weighFact(page, fact);
  if (!weighed.objection?.isFalse || fact.not) return weighed;

  const SEAM = /\s*[(),:]\s*| (?:with|without|on|in|at|for|from|by|to|of|as|and) |(?<= \p{Ll}+) (?=\p{Lu})/u;
  const isShown = (term: SaidTerm) =>
    findTerm(page, { ...term, as: undefined }, { scope: [page.whole] }).sure.length > 0;
  const isMiscut = (term: SaidTerm & { isGuess?: boolean }) => {
    const [{ text = "", label } = {}] = term.ways;
    const spans = term.isGuess ? spansSaying(page, text) : undefined;
    if (spans?.length) return !label && spans.every((span) => page.isIn(span, "columnHeader"));
    const names = spans ? text.split(SEAM).filter((piece) => /^\p{Lu}/u.test(piece)) : [];
    return names.some((name) => isShown({ ways: [{ text: name }], is: "stated" }));
  };
  const terms = [tally?.names ?? [], subject ?? [], details, next ?? []].flat();
  // No line says where "the top" ends, or whether it is that of a list.
  const isElsewhere =
    subject !== undefined &&
    isShown(subject) &&
    (place?.kind === "edge" ||
      (position !== undefined && weighFact(page, { places, subject, isListed: true }).objection));
  const isInDoubt = terms.some(isMiscut) || isElsewhere || (place?.kind === "edge" && !subject);
  return isInDoubt ? { objection: { ...weighed.objection, isFalse: false } } : weighed;
}
