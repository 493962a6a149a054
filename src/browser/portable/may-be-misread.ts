import type { Explorer } from "./explore-map";
import { findTerm, type SaidTerm } from "./find-term";
import type { Span } from "./map-page";
import { spansSaying } from "./spans-saying";
import { valuesLabelled } from "./values-labelled";
import { type SaidFact, weighFact } from "./weigh-fact";

/** Whether a page that lacks a fact has what the line may as well mean. `scope` is the fact's place. */
export function mayBeMisread(page: Explorer, fact: SaidFact, scope: Span[]): boolean {
  const SEAM = /\s*[(),:]\s*| (?:with|without|on|in|at|for|from|by|to|of|as|and) |(?<= \p{Ll}+) (?=\p{Lu})/u;
  const { tally, places = [], subject, details = [], next, position, not } = fact;
  const place = places.at(-1);
  if (not) return false;
  const isShown = (term: SaidTerm) =>
    findTerm(page, { ...term, as: undefined }, { scope: [page.whole] }).sure.length > 0;

  // Words that were taken for one name may hold a shorter one, or be a label.
  const isMiscut = (term: SaidTerm & { isGuess?: boolean }) => {
    const [{ text = "", label } = {}] = term.ways;
    // A date is no name.
    if (!term.isGuess || /\d, \d{4}/.test(text)) return false;
    const spans = spansSaying(page, text);
    if (spans.length > 0) return !label && spans.every((span) => page.isIn(span, "columnHeader"));
    const [start = ""] = /^(\p{Lu}\S* )+/u.exec(text) ?? [];
    const pieces = [...text.split(SEAM), start.trim()].filter((piece) => !term.ways.some((way) => way.label === piece));
    return pieces.some((name) => /^\p{Lu}/u.test(name) && isShown({ ways: [{ text: name }], is: "stated" }));
  };
  if ([tally?.names ?? [], subject ?? [], details, next ?? []].flat().some(isMiscut)) return true;

  // Under the label "Fix login", "3 comments" may be written "Comments: 3".
  const isCountBelow = ({ ways, is }: SaidTerm) => {
    const [{ text = "", label } = {}] = ways;
    const [, figure, noun] = /^(\d+) (\p{L}.*)$/u.exec(text) ?? [];
    if (!label || !figure || is === "quoted") return false;
    const count = { ways: [{ text: figure, label: noun }], is };
    return !weighFact(page, { places, subject: { ways: [{ text: label }], is }, details: [count] }).objection;
  };
  if (details.some(isCountBelow)) return true;

  // No line says where "the top" ends, or whether it is that of a list.
  if (place?.kind === "edge") return !subject || isShown(subject);
  if (subject && position) return isShown(subject) && !!weighFact(page, { places, subject, isListed: true }).objection;

  // "The summary" may be more of the page than what stands under that word.
  const isOutside = ({ ways }: SaidTerm) =>
    ways.some(({ label }) => label) &&
    ways.every(({ label }) => !label || valuesLabelled(page, label, scope).length === 0);
  return Boolean(place && !place.kind && !subject && details.some((term) => isOutside(term) && isShown(term)));
}
