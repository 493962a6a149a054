// What all relations share: the records that a subject names, and what hangs on its verb.
import type { Term } from "../../../model/steps/facts";
import type { Context } from "../context";
import { fits } from "../pattern";
import type { Token } from "../tokens";
import { withoutPossessive } from "../tokens";
import { attachments, merged } from "./attachments";
import { factsOf, type Reading, type Said } from "./facts";
import { longName, looksLiteral } from "./names";
import type { Predicate } from "./predicates";
import { isOfPage } from "./references";
import { withoutDenial } from "./shown";
import { type Thing, things } from "./subjects";
import { counted, tally, universal } from "./tallies";
import { isGeneric, isItemNoun, isPlural } from "./vocabulary";

export type Relation = (subject: Token[], predicate: Predicate, context: Context) => Reading[];
/** A narrower use of a verb. It gives nothing for words that are not of its sort. */
export type Sense = (...parts: Parameters<Relation>) => Reading[] | undefined;

/** The first sense that takes the words reads them, and else the plain relation. */
export function withSenses(senses: Sense[], plain: Relation): Relation {
  return (...parts) =>
    senses.reduce<Reading[] | undefined>((found, sense) => found ?? sense(...parts), undefined) ?? plain(...parts);
}

/** Each value has a label, which says by itself where that is. */
export function isLabelled(facts: Reading): boolean {
  const hasLabel = ({ ways }: Term): boolean => ways.some(({ label }) => label);
  return facts ? facts.every(({ not, subject, details }) => !not && !subject && details?.every(hasLabel)) : false;
}

/** Each way to take a subject for records: as a list of them, or as one with "and" or "on" in its name. */
export function recordsIn(subject: Token[], { said, isSingular }: Predicate, context: Context): Thing[][] {
  const { words, isDenial, isTwice } = withoutDenial(subject, said);
  const [split, long] = [things(words, context), longName(words)];
  const whole = long && [{ subject: long, isGuess: words[0]?.startsLine }];
  const isOwn = words.length === subject.length;
  // "Orders are shown" names no record.
  const isSort =
    !isSingular && split?.length === 1 && isPlural(words.at(-1)?.word) && (isOwn || !looksLiteral(words[0]));
  const isOne = isSingular && isOwn && (split?.length ?? 0) > 1;
  const isHung = split?.some((one) => one.details?.length || one.places?.some(({ kind }) => !kind));
  // "Test headsets" may be a name all the same.
  const mayBeName = isSort && words.length > 1 && !words.some(isGeneric) && split?.[0]?.subject;
  if (mayBeName && !isDenial) return [[{ ...split?.[0], subject: { ...mayBeName, is: "described" } }]];
  if (isSort || isTwice) return [];
  const ways = isOne || (isDenial && isHung && whole) ? [whole] : [split, isDenial ? undefined : whole];
  return ways.filter((one) => one !== undefined);
}

export function ofRecords(subject: Token[], predicate: Predicate, said: Said | undefined, context: Context): Reading[] {
  const { isDenial } = withoutDenial(subject, predicate.said);
  // "No order has a discount" is said of every order.
  if (!said || (isDenial && !predicate.said.not && said.details?.length)) return [];
  const own = recordsIn(subject, predicate, context).map((all) =>
    factsOf(all, { ...said, not: isDenial || undefined }),
  );
  const isOwn = isOfPage(subject, context) && said.details?.length && !said.position && !said.as;
  return [...own, Boolean(isOwn) && factsOf([{ details: said.details }], { ...said, details: [], isSole: true })];
}

export function hanging(tokens: Token[], said: Said, context: Context, isOpen = false): Said | undefined {
  const own = attachments(tokens, context, isOpen);
  return own && merged(said, own) && { ...said, ...merged(said, own) };
}

/** "The books", "Ben's bills", "the following results": what introduces a list of names. */
export function introducesNames(subject: Token[]): boolean {
  const isLead = (token: Token): boolean =>
    fits("the|these|following|matching|search", [token]) || Boolean(withoutPossessive(token));
  return (
    isPlural(subject.at(-1)?.word) &&
    isItemNoun(subject.at(-1)?.word) &&
    !fits("tags|categories|roles", subject.slice(-1)) &&
    subject.slice(0, -1).every(isLead)
  );
}

/** "Every result contains the word lamp". */
export function ofEach(subject: Token[], { rest, said }: Predicate, context: Context): Reading[] | undefined {
  // "At least one result mentions Lamp" is said of some.
  const some = [tally(subject, context)].find((count) => count && /^at least$|^more than$/.test(count.how));
  const all = some ? { count: { ...some, isOfSome: true }, rest: [] } : universal(subject);
  const where = all && attachments(all.rest, context);
  if (!all || !where || where.details?.length) return;
  const own = hanging(rest, { ...said, places: where.places }, context, true);
  const details = own?.details?.map((one) => ({ ...one, isPart: said.isPart }));
  return [own && Boolean(details?.length) && counted([], all.count, { ...own, details })];
}
