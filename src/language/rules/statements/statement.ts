// Reads a statement by its parts: a subject, a verb of showing, having or being, and what hangs on each.
import { type Place, type Term, termsOf } from "../../../model/steps/facts";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { amount } from "../slots/values";
import { type Token, written } from "../tokens";
import { QUALIFIERS } from "../words";
import { attachments, segmentsOf } from "./attachments";
import { type Fact, factsOf, type Reading } from "./facts";
import { messageFact } from "./messages";
import { literal, looksLiteral, termOf } from "./names";
import { places } from "./places";
import { predicatesOf } from "./predicates";
import { RELATIONS } from "./relations";
import { shown } from "./shown";
import { isAttribute, isFiniteVerb, isItemNoun, isSaidOfName, RECORDS } from "./vocabulary";
import { tidied, withBracketsApart, withBracketsJoined, withNamesJoined } from "./wordings";

/** `subject`, `verb` and `places` are for a later clause that has none of its own. */
export type Statement = { readings: Fact[][]; subject?: Token[]; places?: Place[]; verb?: Token[]; isTerse?: boolean };

/** "At the top" is said of a list, or else of the page. */
function withEdges(readings: Fact[][], tokens: Token[]): Fact[][] {
  if (before("(at|on) [the] (top|bottom)", tokens).length === 0) return readings;
  const atEdge = (fact: Fact): Fact => {
    const { position, subject, places = [] } = fact;
    const mayBe =
      position && subject && places.length === 0 && (subject.as ?? subject.is === "quoted") && !subject.ways[0]?.noun;
    const edge: Place = { kind: "edge", side: position === 1 ? "top" : "bottom" };
    return mayBe ? { ...fact, position: undefined, isListed: undefined, places: [edge] } : fact;
  };
  return readings.flatMap((facts) => {
    const others = facts.map(atEdge);
    const isListed = facts.some(({ position, subject }) => position && !subject?.as);
    return others.every((one, at) => one === facts[at]) ? [facts] : isListed ? [facts, others] : [others];
  });
}

/** A statement with no verb, as a list of expected results has them: "Status: Open", "New row: Lamp | 24.00". */
function terse(tokens: Token[], context: Context): Reading[] {
  const saying = (verb: "is" | "shows", cut: number, rest: Token[]): Reading[] =>
    RELATIONS[verb](tokens.slice(0, cut), { verb, rest, said: {}, isSingular: true }, context);
  const colon = tokens.findIndex(({ word }) => /^(:|=)$/.test(word));
  const rest = tokens.slice(colon + 1);
  const row = colon > 0 && fits(`[a|the] [new] (${RECORDS})`, tokens.slice(0, colon)) ? segmentsOf(rest) : [];
  const key = row.find((one) => looksLiteral(one[0]) && !amount(one)) ?? [];
  const subject = literal(key, context);
  const others =
    subject &&
    attachments(
      rest.filter((token) => !key.includes(token)),
      context,
      true,
    );
  if (subject) return [others && factsOf([{ subject, isRecord: true }], others)];
  const figure = colon < 0 && tokens.length > 1 && amount(tokens.slice(-1)) ? saying("is", -1, tokens.slice(-1)) : [];
  if (colon > 0)
    return [...saying("is", colon, rest), ...saying("shows", colon, rest), ...shown(tokens, { isSole: true }, context)];
  return [...figure, ...shown(tokens, {}, context).filter((facts) => !isTakenWhole(tokens, facts))];
}

/** Bare words of which none was understood may be a sentence in another language. Their absence proves nothing. */
function isTakenWhole(tokens: Token[], facts: Reading): boolean {
  const ways = (facts || []).flatMap(termsOf).flatMap(({ ways }) => ways);
  return !tokens.every(looksLiteral) && ways.some(({ text }) => showValue(text) === written(tokens));
}

/** Without a name, a figure or a quote to go by, a line's words are all the tester's own. */
function isAnchored(facts: Fact[]): boolean {
  const isFirm = ({ is, as }: Term): boolean => is !== "described" || /^(control|field|columnHeader)$/.test(as ?? "");
  const terms = facts.flatMap(termsOf);
  const isKnown = ({ ways }: Term): boolean =>
    ways.some(
      ({ label = "", text }) => !QUALIFIERS.has(showValue(text)) && isAttribute(label.toLowerCase().split(" ").at(-1)),
    );
  const isLabelled = facts.some(({ isSole, details = [] }) => isSole && details.some(isKnown));
  return (
    isLabelled ||
    terms.some(
      ({ ways: [way] }) => way?.isPlain && /^\p{Lu}/u.test(way.label ?? "") && !/^\p{Ll}+$/u.test(showValue(way.text)),
    ) ||
    facts.some(({ subject, places }) => places && /^\p{Lu}/u.test(showValue(subject?.ways[0]?.text ?? []))) ||
    (terms.length > 1 && terms.every(({ ways: [way] }) => !showValue(way?.text ?? []).includes(" "))) ||
    terms.some(isFirm) ||
    facts.some(({ tally, position, subject, isListed }) => tally ?? position ?? (subject && isListed))
  );
}

/** What is "listed under Garden" may have that name in its own row, unless as a link, which may only move it there. */
function withPlaceAsValue(readings: Fact[][]): Fact[][] {
  const asValue = (fact: Fact): Fact => {
    const [{ kind, name } = {}, more] = fact.places ?? [];
    const isName = name && !kind && !more && /^\p{Lu}/u.test(showValue(name));
    if (!isName || !fact.subject || fact.subject.as || fact.not || fact.isOfPlace || fact.next || fact.position)
      return fact;
    return {
      ...fact,
      places: undefined,
      isListed: true,
      details: [{ ...termOf(name, "described"), as: "text" as const }, ...(fact.details ?? [])],
    };
  };
  const [first = []] = readings;
  const other = first.map(asValue);
  return other.every((one, at) => one === first[at]) ? readings : [...readings, other];
}

/** Unquoted, "3 results" counts a list. A page that only has those words does not bear it out. */
function withoutCountAsText(readings: Fact[][]): Fact[][] {
  const [{ tally, places: where = [], details } = {} as Fact] =
    readings.find(([fact, more]) => fact?.tally && !more) ?? [];
  const isOfList = where.length > 0 ? where.every(({ kind }) => kind === "list") : isItemNoun(tally?.noun);
  if (!tally || tally.names || details || !isOfList || tally.noun?.includes(" ")) return readings;
  const isCount = ({ ways: [way] }: Term): boolean =>
    way !== undefined && !way.label && showValue(way.text).startsWith(`${showValue(tally.number)} `);
  return readings.filter(([fact, more]) => !fact || more || fact.tally || !termsOf(fact).every(isCount));
}

/** What follows a join with a verb of its own is another clause, and so is "with Inbox selected". */
function goesOn(rest: Token[]): boolean {
  const join = rest.findIndex(({ text }) => /^(,|and|but)$/.test(text));
  const isAbsolute =
    isSaidOfName(rest.at(-1)) && rest.some((token, at) => token.text === "with" && looksLiteral(rest[at + 1]));
  return isAbsolute || (join >= 0 && rest.slice(join).some(isFiniteVerb));
}

export function statementOf(all: Token[], isTerse: boolean, context: Context): Statement | undefined {
  const message = messageFact(all);
  if (message) return { readings: [[message]] };
  const tokens = tidied(all);
  const read = (words?: Token[]): Statement | undefined => words && byParts(words, isTerse, context);
  const [apart, joined] = [
    read(withBracketsApart(tokens)) ?? read(withBracketsJoined(tokens)),
    read(withNamesJoined(tokens)),
  ];
  // Any page lacks a name that was only guessed at.
  const isDenial = apart?.readings.flat().some(({ not }) => not);
  const readings = [...(isDenial ? [] : (joined?.readings ?? [])), ...(apart?.readings ?? [])];
  const own = apart ?? joined;
  return own && { ...own, readings: withPlaceAsValue(withEdges(withoutCountAsText(readings), tokens)) };
}

function byParts(tokens: Token[], isTerse: boolean, context: Context): Statement | undefined {
  // "In the sidebar, Olga is at 0.00".
  const fronted = tokens.slice(0, fits("in|on|under", tokens.slice(0, 1)) ? 8 : 0).flatMap((_, cut) => {
    const where = cut > 1 ? places(tokens.slice(1, cut), context) : undefined;
    return where ? [{ where, words: after("[,]", tokens.slice(cut))[0] ?? [] }] : [];
  });
  const kept = (readings: Reading[]): Fact[][] =>
    readings.flatMap((facts) => (facts && facts.length > 0 && isAnchored(facts) ? [facts] : []));

  for (const { where, words } of [...fronted.toReversed(), { where: [], words: tokens }]) {
    const predicates = predicatesOf(words);
    for (const { subject, ...predicate } of predicates) {
      // "Get a quote" and "Show Archived" are deeds, and so may be a line with no verb that the rules know.
      const isDeed =
        subject.length === 0 && !/^(should|must|will|can|shows|displays|lists|sees)$/.test(words[0]?.word ?? "");
      const isStated =
        predicate.isSure ||
        (predicate.verb !== "other" && /s$|^(appear|remain|stay)$/.test(words[subject.length]?.word ?? ""));
      if ((!isTerse && (isDeed || !isStated)) || goesOn(predicate.rest)) continue;
      const readings = kept(RELATIONS[predicate.verb](before(",", subject)[0] ?? subject, predicate, context));
      if (readings.length > 0)
        return {
          readings,
          subject,
          places: where,
          verb: words.slice(subject.length, subject.length + predicate.length),
        };
    }
    const readings = isTerse && !predicates.some(({ isSure }) => isSure) ? kept(terse(words, context)) : [];
    if (readings.length > 0) return { readings, places: where, isTerse: true };
  }
}
