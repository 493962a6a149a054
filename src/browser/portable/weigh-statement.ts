import type { Explorer } from "./explore-map";
import { isNewestFirst } from "./is-newest-first";
import { mayBeMisread } from "./may-be-misread";
import { objectionAt } from "./objection-at";
import { rivalFigure } from "./rival-figure";
import { spansOfPlace } from "./spans-of-place";
import { weighAnyMessage } from "./weigh-any-message";
import { type SaidFact, type Weighed, weighFact } from "./weigh-fact";
import { weighOptions } from "./weigh-options";

/** Whether a page bears a fact of any sort out, contradicts it, or does neither. */
export function weighStatement(page: Explorer, { byAge, ...fact }: SaidFact & { byAge?: boolean }): Weighed {
  const { places = [], subject, details = [], position = 0 } = fact;
  if (places.at(-1)?.kind === "options") return weighOptions(page, fact, places.at(-1)?.name);
  const scope = places.reduce((outer, place) => spansOfPlace(page, place, outer), [page.whole]);
  if (byAge) {
    const isAsListed = isNewestFirst(page, scope);
    if (isAsListed === undefined)
      return objectionAt(page, "No one list shows by its times which item is newest.", false);
    return weighStatement(page, { ...fact, position: isAsListed ? position : -position });
  }
  const message = [subject, ...details].find((term) => term?.is === "any" && term.as);
  const weighed = message ? weighAnyMessage(page, scope, message.as, fact.not) : weighFact(page, fact);
  const { objection } = weighed;
  const rival = !objection && rivalFigure(page, fact);
  if (rival) return objectionAt(page, "Another figure stands at that name.", false, rival);
  return objection?.isFalse && mayBeMisread(page, fact, scope)
    ? { objection: { ...objection, isFalse: false } }
    : weighed;
}
