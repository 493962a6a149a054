import type { Explorer } from "./explore-map";
import type { SaidTerm } from "./find-term";
import type { Ground } from "./ground-of";
import type { Span } from "./map-page";
import { nameOfTerm } from "./name-of-term";
import { objectionAt } from "./objection-at";
import { type Belongings, recordHolding } from "./record-holding";
import type { SaidFact, Weighed } from "./weigh-fact";
import { weighRecord } from "./weigh-record";

type Named = Belongings & { name: Span };

/** Whether a fact is true of its subject, whose name the page has at `names`. Each may be that of another record. */
export function weighRecords(page: Explorer, fact: SaidFact, ground: Ground, names: Span[]): Weighed {
  const { isListed, position, next, not } = fact;
  const { listing } = ground;
  const called = nameOfTerm(fact.subject as SaidTerm);

  // A name in a message or a trail of links has nothing of its own.
  const own = names.filter((span) => !page.isIn(span, "notice", "breadcrumb"));
  const all = (own.length > 0 ? own : names).slice(0, 50).map((name) => ({ name, ...recordHolding(page, name) }));
  const isTitle = ({ name }: Named) => page.around(name).some(({ tag }) => tag === "h1");
  // A page that lists the thing among others does not speak of it alone.
  const isAmongOthers = all.some(({ item }) => item?.item?.isSure && item.item.isRich) && !all.some(isTitle);
  const records = isAmongOthers ? all.filter(({ item }) => item) : all;

  const heads = ({ name, item }: Named) =>
    item !== undefined && (page.isIn(name, "heading") || !/\p{L}/u.test(page.text.slice(item.from, name.from)));
  const headed = records.filter(heads).flatMap(({ item }) => item ?? []);
  const verdicts = records.map(({ name, ...record }): Weighed => {
    // "Blocked by Eggs" does not make a row that of Eggs, which has one of its own.
    const isMention =
      !headed.some((item) => item === record.item) &&
      listing.peersOf(record.item).some((item) => headed.includes(item));
    const verdict = weighRecord(page, fact, ground, record, name);
    return isMention && !verdict.objection && !not
      ? objectionAt(page, `That is true only of an item that mentions ${called}.`, false, record.item)
      : verdict;
  });

  const held = verdicts.find(({ objection }) => !objection);
  const open = verdicts.find(({ objection }) => objection && !objection.isFalse);
  const refuted = verdicts.find(({ objection }) => objection?.isFalse);
  const lists = listing.lists.filter((list) => records.some(({ item }) => item && list.includes(item)));
  const hasNamesake = lists.some((list) => list.filter((item) => headed.includes(item)).length > 1);
  const takesAll = not || next || (position && lists.length > 1) || (!isListed && refuted && hasNamesake);
  if (held && takesAll && (refuted ?? open))
    return objectionAt(page, `${called} is there several times, and it is true of only some.`, false);
  return held ?? open ?? refuted ?? {};
}
