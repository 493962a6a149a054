import type { Explorer } from "./explore-map";
import { type Finds, findTerm, type SaidTerm } from "./find-term";
import { isOnlyMentioned } from "./is-only-mentioned";
import { type Listing, listingOf } from "./listing-of";
import type { Span } from "./map-page";
import { spansApart } from "./spans-apart";
import type { SaidFact } from "./weigh-fact";

/** The part of a page that a fact speaks of. */
export type Ground = {
  scope: Span[];
  /** Its sections of other things. */
  apart: Span[];
  /** What it lists outside those. */
  listing: Listing;
  hasList: boolean;
  /** All the words of the fact. */
  said: string;
  /** The place is one that holds items, as a cart does, though the line does not call it a list. */
  isCollection: boolean;
  /** Where it has a name. For a fact about a list, only its items count. */
  find(name: SaidTerm): Finds;
};

export function groundOf(page: Explorer, fact: SaidFact, scope: Span[]): Ground {
  const COLLECTION = /\b(cart|basket|bag|trolley|wish ?list|favou?rites|inbox|queue|playlist|results)$/i;
  const { places = [], subject, details = [], isListed } = fact;
  const place = places.at(-1);
  const isCollection = subject !== undefined && !place?.kind && COLLECTION.test(place?.name ?? "");
  const [label] = details.flatMap(({ ways }) => ways[0]?.label ?? []);
  const apart = spansApart(page, scope, isCollection ? { ...place, kind: "list" } : (place ?? { name: label }));
  const isOwn = (span: Span) => !page.isWithin(span, apart);
  const terms = [subject ?? [], details, fact.next ?? [], fact.tally?.names ?? []].flat();
  const said = [
    ...terms.flatMap(({ ways }) => ways.flatMap(({ text, label, noun }) => [text, label, noun])),
    ...places.map(({ name }) => name),
    fact.tally?.noun,
  ].join(" ");
  const all = listingOf(page, scope);
  const listing = {
    ...all,
    lists: all.lists.map((list) => list.filter(isOwn)).filter(({ length }) => length > 0),
    isListed: (span: Span) => all.isListed(span) && isOwn(span) && !isOnlyMentioned(page, span, scope, details, said),
  };
  const isMessage = (span: Span) => page.isIn(span, "notice") && page.isWithin(page.lineOf(span), [span]);
  const isInPlace = (span: Span) => isOwn(span) && (!isCollection || isMessage(span) || all.isContent(span));
  const find = (name: SaidTerm): Finds => {
    const { sure, near } = findTerm(page, name, { scope });
    const like = [...sure, ...near];
    if (isListed) return { sure: sure.filter(listing.isListed), near: like.filter(listing.mayBeListed) };
    if (!place) return { sure, near: like };
    return { sure: sure.filter(name.as || name.is === "gist" ? isOwn : isInPlace), near: like };
  };
  // "The cart does not contain Mug" may be read with the cart as a label.
  const isLabelled = !subject && COLLECTION.test(label ?? "");
  return { scope, apart, listing, said, hasList: all.lists.length > 0, isCollection: isCollection || isLabelled, find };
}
