import type { Explorer } from "./explore-map";
import type { SaidTerm } from "./find-term";
import type { Ground } from "./ground-of";
import { isStated } from "./is-stated";
import type { Span } from "./map-page";
import { nameOfTerm } from "./name-of-term";
import { objectionAt } from "./objection-at";
import type { Belongings } from "./record-holding";
import { spansWithout } from "./spans-without";
import { weighDetail } from "./weigh-detail";
import type { SaidFact, Weighed } from "./weigh-fact";

/** Whether one row, card or part of a page stands where a fact says, and has its details. `name` is where it is named. */
export function weighRecord(page: Explorer, fact: SaidFact, ground: Ground, record: Belongings, name?: Span): Weighed {
  const { places = [], subject, details = [], isSole, position, next, isAbove, not } = fact;
  const { apart, listing, find, said } = ground;
  const { item } = record;
  const peers = listing.peersOf(item);

  if (position) {
    if (!item || !peers.includes(item)) return objectionAt(page, "It is in no list.", false);
    if (position < 0 && item.item?.isPartial) return objectionAt(page, "The list has more pages.", false);
    const due = peers.at(position > 0 ? position - 1 : position);
    if (due !== item) return objectionAt(page, `It is item ${peers.indexOf(item) + 1} of ${peers.length}.`, true, due);
  }

  if (next && name) {
    const { sure, near } = find(next);
    const amongPeers = sure.filter((span) => page.isWithin(span, peers));
    const others = amongPeers.length > 0 ? amongPeers : sure;
    const boxOf = (span: Span) => page.around(span)[0]?.box ?? { left: 0, top: 0, right: 0, bottom: 0 };
    const follows = (span: Span) => {
      const [one, other] = [boxOf(name), boxOf(span)];
      const isToRight = other.bottom > one.top + 2 && name.from < span.from && one.left <= other.left;
      return one.bottom <= other.top + 2 || (!isAbove && isToRight);
    };
    if (others.length === 0)
      return objectionAt(page, `${nameOfTerm(next)} is not shown.`, isStated(next) && near.length === 0);
    const order = `${nameOfTerm(subject as SaidTerm)} does not come before ${nameOfTerm(next)}.`;
    if (!others.every(follows)) return objectionAt(page, order, !others.some(follows));
  }

  const isAnywhere = !isSole && places.length === 0 && details.every(({ ways }) => ways[0]?.label === undefined);
  const mayBeApart = item || (name ? page.isWithin(name, apart) : isAnywhere);
  const own = mayBeApart ? record.own : spansWithout(record.own, apart);
  const { kind, name: called = "" } = places.at(-1) ?? {};
  const isOfThing = !subject && !position && !kind && /^\p{Lu}/u.test(called);
  const weighed = details.map((term) =>
    weighDetail(page, term, { ...record, own, name, isOfThing, isSole, not, said }),
  );
  const objections = weighed.flatMap(({ objection }) => objection ?? []);
  const evidence = [...(name ? [name] : []), ...weighed.flatMap((one) => one.evidence ?? [])];
  const isMisleading = weighed.some((one) => one.isMisleading);
  return { objection: objections.find(({ isFalse }) => isFalse) ?? objections[0], evidence, isMisleading };
}
