import type { Explorer } from "./explore-map";
import { findTerm, type SaidTerm } from "./find-term";
import { groundOf } from "./ground-of";
import { hasNoQuantity } from "./has-no-quantity";
import { isCart } from "./is-cart";
import { isLoading } from "./is-loading";
import { isPlaceholder } from "./is-placeholder";
import { isStated } from "./is-stated";
import type { Span } from "./map-page";
import { nameOfTerm } from "./name-of-term";
import { objectionAt } from "./objection-at";
import { reasonForNoList } from "./reason-for-no-list";
import { showsEmptyList } from "./shows-empty-list";
import { spansApart } from "./spans-apart";
import { type SaidPlace, spansOfPlace } from "./spans-of-place";
import { spansSaying } from "./spans-saying";
import { standsAlone } from "./stands-alone";
import type { Objection } from "./weigh-collections";
import { weighRecord } from "./weigh-record";
import { weighRecords } from "./weigh-records";
import { type SaidTally, weighTally } from "./weigh-tally";

export type SaidFact = {
  tally?: SaidTally;
  places?: SaidPlace[];
  subject?: SaidTerm;
  details?: SaidTerm[];
  isListed?: boolean;
  isSole?: boolean;
  position?: number;
  next?: SaidTerm;
  isAbove?: boolean;
  not?: boolean;
};
/**
 * With no objection, `evidence` has the words that bear the fact out. With `isMisleading`, the page's bare
 * words would seem to: its subject is there but does not count, or its list is missing, loading or garbled.
 */
export type Weighed = { objection?: Objection; evidence?: Span[]; isMisleading?: boolean };

/** Whether a page bears a fact out, contradicts it, or does neither. */
export function weighFact(page: Explorer, fact: SaidFact): Weighed {
  const { tally, places = [], subject, details = [], isListed, position, not } = fact;
  const object = (reason: string, isFalse = false, span?: Span): Weighed => objectionAt(page, reason, isFalse, span);
  const amiss = (reason: string, span?: Span): Weighed => ({ ...object(reason, false, span), isMisleading: true });
  const called = subject && nameOfTerm(subject);
  const onlyApart = ([first, ...rest]: Span[], apart: Span[]): Weighed | undefined =>
    first && [first, ...rest].every((span) => page.isWithin(span, apart))
      ? amiss(`${called} is there only in a section of other things.`, page.lineOf(first))
      : undefined;

  const withoutPlace = (place: SaidPlace): Weighed => {
    const unknown = object(`Nothing on the page goes by "${[place.name, place.kind].filter(Boolean).join(" ")}".`);
    if (not) return unknown;
    // Wherever the place is, what is nowhere on the page is not in it.
    const isNowhere = (term: SaidTerm) =>
      isStated(term) && term.ways.every(({ text }) => text && spansSaying(page, text, term.bound).length === 0);
    const missing = [subject ?? [], details].flat().find(isNowhere);
    const elsewhere = subject ? findTerm(page, subject, { scope: [page.whole] }).near : [];
    const apart = onlyApart(elsewhere, spansApart(page, [page.whole], place));
    return apart ?? (missing ? object(`${nameOfTerm(missing)} is nowhere on the page.`, true) : unknown);
  };
  let scope: Span[] = [page.whole];
  for (const place of places) {
    scope = spansOfPlace(page, place, scope);
    if (scope.length === 0) return withoutPlace(place);
  }

  const ground = groundOf(page, fact, scope);
  const { listing, said } = ground;
  const noList = (tally || (not && (isListed || ground.isCollection))) && reasonForNoList(page, ground.hasList);
  if (noList) return amiss(noList);
  if ((not || tally) && isLoading(page, listing)) return amiss("The page shows that it is still loading.");
  const isNameless = (item: Span) =>
    isPlaceholder(
      page
        .textOf(item)
        .trim()
        .split(/[\n\t]/)[0] ?? "",
    );
  const nameless = not && (isListed || ground.isCollection) && listing.lists.flat().find(isNameless);
  if (nameless) return amiss("Something stands in the place of an item.", nameless);
  if (tally)
    return weighTally(page, tally, { scope, listing, details, said, isPlaced: !page.isWithin(page.whole, scope) });

  if (!subject) {
    if (!position) return weighRecord(page, fact, ground, { own: scope, widest: scope });
    const [list, rival] = listing.lists;
    if (!list || rival) return object(list ? "The page has several lists." : "The page has no list.");
    const item = list.at(position > 0 ? position - 1 : position);
    if (!item) return object(`The list has only ${list.length}.`, true);
    return weighRecord(page, fact, ground, { own: [item], widest: [item], item });
  }

  const { sure, near } = ground.find(subject);
  const saysZero = details.some(({ ways }) => ways.some(({ text }) => text === "0"));
  if (isCart(places.at(-1)?.name) && !saysZero && sure[0] && sure.every((span) => hasNoQuantity(page, span)))
    return amiss(`${called} is there with a quantity of 0.`, page.lineOf(sure[0]));
  const there = isListed ? "listed" : "shown";
  if (not && details.length === 0) {
    // 'Deleted "Lamp"' tells of a thing that is gone.
    const isFarewell = (span: Span) =>
      page.isIn(span, "notice", "success") &&
      /\b(deleted|removed|archived|trash(ed)?)\b/i.test(page.textOf(page.lineOf(span)).replace(page.textOf(span), ""));
    // "Desk la…" may be the desk lamp.
    const cutShort = page.lines.filter((line) => {
      const [, start] = /^(.{3,}?) ?(…|\.{3})$/.exec(page.textOf(line).toLowerCase()) ?? [];
      return (
        start && page.isWithin(line, scope) && subject.ways.some(({ text }) => text.toLowerCase().startsWith(start))
      );
    });
    const [shown, like] = [sure, [...near, ...cutShort]].map((spans) => spans.find((span) => !isFarewell(span)));
    if (shown) return object(`${called} is ${there}.`, true, page.lineOf(shown));
    if (like) return object(`${called} is not there, but something much like it is.`, false, page.lineOf(like));
    if ((isListed || ground.isCollection) && !ground.hasList && !showsEmptyList(page, scope, said))
      return amiss("The page has no list, and nothing shows that it is empty.");
    const isPartial = isListed && listing.lists.flat().some(({ item }) => item?.isPartial);
    return isPartial ? object("The list has more pages.") : {};
  }

  if (sure.length > 0) return weighRecords(page, fact, ground, sure);
  const [like] = near;
  if (!like) return object(`${called} is not ${there}${places.length > 0 ? " there" : ""}.`, isStated(subject));
  const asPart = object(`${called} is there only as part of something else.`, false, page.lineOf(like));
  // "Did you mean: Milk?" has the whole name, which is all that a search for the words would ask.
  const whole = isListed && subject.is !== "quoted" ? findTerm(page, subject, { scope }).sure : [];
  const isMisleading = whole.length > 0 && whole.every((name) => !standsAlone(page, name, { said, isName: true }));
  return onlyApart(near, ground.apart) ?? { ...asPart, isMisleading };
}
