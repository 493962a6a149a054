// What each sort of verb makes of its subject and of the words that follow it.
import type { Tally, Term } from "../../../model/steps/facts";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { say } from "../rewording";
import { type Token, written } from "../tokens";
import { amount } from "../values";
import { attachments, merged, segmentsOf } from "./attachments";
import { valued } from "./attributes";
import { factsOf, type Reading, type Said, within } from "./facts";
import { amongOptions, asError, atFields, ofField, optionsOf } from "./fields";
import { isMarked, labelled, longName, lowerCaseName, verbatim, withoutArticle } from "./names";
import { places } from "./places";
import type { Predicate } from "./predicates";
import { isOfPage, reference, topicOf } from "./references";
import { IN_ORDER, NONE, shown, withoutContrast, withoutDenial } from "./shown";
import { type Thing, things, withoutPossessive } from "./subjects";
import { afterTally, counted, only, tally, universal } from "./tallies";
import { SORTS } from "./values";
import { isAttribute, isGeneric, isItemNoun, isPlural, isRecordNoun } from "./vocabulary";

type Relation = (subject: Token[], predicate: Predicate, context: Context) => Reading[];

/** Such a thing is no more than its words. */
const WORDED =
  "pager|pagination|paginator|placeholder|empty state|greeting|caption|subtitle|hint|counter|summary|message|text|(result*|status|summary|count|page|info|pagination) (line|bar|text|count|counter|label|indicator|summary)";

const OVERVIEW = "details|detail view|summary|overview|profile|stats|statistics|information|info";

/** Each value has a label, which says by itself where that is. */
function isLabelled(facts: Reading): boolean {
  const hasLabel = ({ ways }: Term): boolean => ways.some(({ label }) => label);
  return facts ? facts.every(({ not, subject, details }) => !not && !subject && details?.every(hasLabel)) : false;
}

/** Each way to take a subject for records: as a list of them, or as one with "and" or "on" in its name. */
function recordsIn(subject: Token[], { said, isSingular }: Predicate, context: Context): Thing[][] {
  const { words, isDenial, isTwice } = withoutDenial(subject, said);
  const [split, long] = [things(words, context), longName(words)];
  const whole = long && [{ subject: long, isGuess: words[0]?.startsLine }];
  const isOwn = words.length === subject.length;
  // "Orders are shown" names no record.
  const isSort = !isSingular && split?.length === 1 && isPlural(words.at(-1)?.word) && (isOwn || !isMarked(words[0]));
  const isOne = isSingular && isOwn && (split?.length ?? 0) > 1;
  const isHung = split?.some((one) => one.details?.length || one.places?.some(({ kind }) => !kind));
  // "Test headsets" may be a name all the same.
  const mayBeName = isSort && words.length > 1 && !words.some(isGeneric) && split?.[0]?.subject;
  if (mayBeName && !isDenial) return [[{ ...split?.[0], subject: { ...mayBeName, is: "described" } }]];
  if (isSort || isTwice) return [];
  const ways = isOne || (isDenial && isHung && whole) ? [whole] : [split, isDenial ? undefined : whole];
  return ways.filter((one) => one !== undefined);
}

function ofRecords(subject: Token[], predicate: Predicate, said: Said | undefined, context: Context): Reading[] {
  const { isDenial } = withoutDenial(subject, predicate.said);
  // "No order has a discount" is said of every order.
  if (!said || (isDenial && !predicate.said.not && said.details?.length)) return [];
  const own = recordsIn(subject, predicate, context).map((all) =>
    factsOf(all, { ...said, not: isDenial || undefined }),
  );
  const isOwn = isOfPage(subject, context) && said.details?.length && !said.position && !said.as;
  return [...own, Boolean(isOwn) && factsOf([{ details: said.details }], { ...said, details: [], isSole: true })];
}

function hanging(tokens: Token[], said: Said, context: Context, isOpen = false): Said | undefined {
  const own = attachments(tokens, context, isOpen);
  return own && merged(said, own) && { ...said, ...merged(said, own) };
}

/** "The books", "Ben's bills", "the following results": what heralds a list of names. */
function isHerald(subject: Token[]): boolean {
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
function ofEach(subject: Token[], { rest, said }: Predicate, context: Context): Reading[] | undefined {
  // "At least one result mentions Lamp" is said of some.
  const some = [tally(subject, context)].find((count) => count && /^at least$|^more than$/.test(count.how));
  const all = some ? { count: { ...some, isOfSome: true }, rest: [] } : universal(subject);
  const where = all && attachments(all.rest, context);
  if (!all || !where || where.details?.length) return;
  const own = hanging(rest, { ...said, places: where.places }, context, true);
  const details = own?.details?.map((one) => ({ ...one, isPart: said.isPart }));
  return [own && Boolean(details?.length) && counted([], all.count, { ...own, details })];
}

const shows: Relation = (subject, predicate, context) => {
  const [{ rest, said }, { topic }] = [predicate, context];
  if (rest.length === 0) return [];
  const special = ofEach(subject, predicate, context) ?? ofField(subject, predicate, context);
  if (special) return special;
  // "The task is called A" is said of its page, or of its row.
  const isNamed = fits("it", subject)
    ? !after("the heading", rest)[0]
    : isOfPage(subject, { ...context, topic: undefined }) ||
      (subject.length > 0 && subject.every((token) => isMarked(token) || (token.startsLine && !isGeneric(token))));
  if (said.isNaming && !said.not && isNamed) {
    const [name = rest] = after("the heading", rest);
    return [
      ...shown([...say("the heading"), ...name], said, context),
      ...shown(name, { ...said, isListed: true }, context),
    ];
  }
  const text = fits(`[the|a] (${WORDED})`, subject) ? verbatim(after("[:]", rest)[0] ?? rest) : undefined;
  if (text && written(rest).includes(" "))
    return [factsOf([{ details: [{ ...text, isPart: true, edge: said.edge }] }], said)];
  const isIt = fits("it", subject) && !reference(subject, context)?.single;
  const held = isIt && !topic?.isStale && !topic?.subject ? topic?.places : undefined;
  const isPage = subject.length === 0 || (fits("[the] (search|filter|query)", subject) && said.isListed);
  const where =
    isPage || (isIt && !topicOf(context))
      ? (held ?? [])
      : [places(subject, context)].find((all) => all?.at(-1)?.kind !== "field");
  if (where && (where.length === 0 || held)) return shown(rest, within(said, where), context);

  const noun = subject.at(-1)?.word ?? "";
  const [headline] = said.isNaming && where?.at(-1)?.kind === "menu" ? after("the heading", rest) : [];
  if (where && headline) return shown(headline, { ...within(said, where), position: 1 }, context);
  if (said.edge && where?.at(-1)?.kind === "list") {
    const position = said.edge === "start" ? 1 : -1;
    return shown(rest, { ...within(said, where), position, edge: undefined, isPart: undefined }, context);
  }
  const isLabel =
    where?.every(({ kind }) => !kind) &&
    isAttribute(noun) &&
    !/^(description|summary|body|content|comments?|notes?)$/.test(noun);
  const isObject = !fits("in|on|under|as|with|at", rest.slice(0, 1)) || after(IN_ORDER, rest).length > 0;
  const ofPlace = where && !isLabel && isObject ? shown(rest, within(said, where), context) : [];
  if (where?.some(({ kind }) => kind)) return ofPlace;
  // No page need call its details so.
  if (fits(`[the] (${OVERVIEW})`, subject)) return [...ofPlace, ...shown(rest, said, context).filter(isLabelled)];
  const ofRecord = ofRecords(subject, predicate, hanging(rest, said, context, true), context);
  const [records] = recordsIn(subject, predicate, context);
  if (records?.every(({ isRecord }) => isRecord)) return ofRecord;
  if (records?.[0]?.isReference) return [...ofRecord, ...ofPlace];
  const list = said.isOffered ? optionsOf([...subject, ...say("options")], context) : undefined;
  const byLabel = list ? shown(rest, within(said, list), context) : valued(subject, predicate, context);
  const isWide = fits("the", subject.slice(0, 1)) && !amount(rest) && !isOfPage(subject, context);
  return isWide ? [...ofPlace, ...byLabel, ...ofRecord] : [...byLabel, ...ofRecord, ...ofPlace];
};

/** "Lamp is listed only once". */
function repeated(subject: Token[], { rest, said }: Predicate, context: Context): Reading[] | undefined {
  const at = rest.findIndex(({ text }) => /^(once|twice)$/.test(text));
  if (at < 0) return;
  const others = [
    ...(before("[only|exactly|just]", [...rest.slice(0, at)])[0] ?? rest.slice(0, at)),
    ...rest.slice(at + 1),
  ];
  const [own, [thing, more] = []] = [hanging(others, said, context), things(subject, context)];
  if (!own || own.details?.length || !thing?.subject || thing.subject.as || thing.details?.length || more) return [];
  const count: Tally = { how: "exactly", number: [rest[at]?.word === "once" ? "1" : "2"], isOfSome: true };
  return [counted([], count, { ...own, details: [thing.subject] })];
}

const appears: Relation = (subject, predicate, context) => {
  const { said, isSingular } = predicate;
  const special =
    amongOptions(subject, predicate, context) ??
    atFields(subject, predicate, context) ??
    repeated(subject, predicate, context);
  if (special) return special;
  // "Six orders are listed, in this order: A, B".
  const cut = predicate.rest.findIndex(
    (token, at) => token.word === ":" || after(IN_ORDER, predicate.rest.slice(at)).length > 0,
  );
  if (after("no (other|more)|nothing else", subject)[0])
    return shown([...subject, ...predicate.rest], said, context).slice(0, 1);
  const isNamed = isSingular && isMarked(predicate.rest[cut - 1]);
  const placed = cut < 0 || isNamed ? undefined : hanging(predicate.rest.slice(0, cut), said, context);
  const count = tally(subject, context);
  if (placed && !placed.details?.length) {
    const words = [...(isHerald(subject) ? [] : subject), ...predicate.rest.slice(cut)];
    const readings = shown(
      words,
      { ...placed, isListed: placed.isListed ?? (isHerald(subject) || undefined) },
      context,
    );
    if (readings.some(Boolean)) return readings;
  }
  if (count)
    return [
      afterTally(count, predicate.rest, said, context),
      ...(predicate.rest.length > 0 || !amount(subject.slice(0, 1)) ? [] : shown(subject, said, context)),
    ];

  const { words: rest, denials } = withoutContrast(predicate.rest, said, context);
  const own = hanging(rest, said, context);
  const records = recordsIn(subject, predicate, context);
  const isBare = own && !own.details?.length && !own.position && !own.neighbours?.length;
  const isPlain =
    isBare &&
    (records.length === 0
      ? subject.some(isMarked) || isAttribute(withoutArticle(subject)[0]?.word)
      : !withoutDenial(subject, said).isDenial && (records[0]?.length !== 1) === !isSingular);
  const isOffer =
    said.isOffered && rest.length === 0 && !withoutDenial(subject, said).isDenial && !records[0]?.[0]?.subject?.as;
  return [
    ...(isOffer ? shown(subject, within(said, [{ kind: "options" }]), context) : []),
    own && only(subject, own, context, isSingular),
    ...(isBare && /^(only|just|exactly|\d+|one)$/.test(subject[0]?.word ?? "") ? shown(subject, own, context) : []),
    ...ofRecords(subject, predicate, own, context),
    ...after("as", rest).flatMap((words) => valued(subject, { ...predicate, verb: "is", rest: words }, context)),
    ...(isPlain ? shown(subject, own, context) : []),
  ].map((facts) => facts && denials && [...facts, ...denials]);
};

/** "The columns are Name and Role", "the results are A and B", "the counts are: red 2, blue 4". */
const enumerated: Relation = (subject, { rest: all, said }, context) => {
  const [noun, [rest = []]] = [withoutArticle(subject), after("[:]", all)];
  if (said.not || segmentsOf(rest).length < 2) return [];
  const list = optionsOf(after("[the] [available]", subject)[0] ?? subject, context);
  if (list) return shown([...say("only"), ...rest], within(said, list), context);
  const offered = fits("options|choices", noun)
    ? shown([...say("only"), ...rest], within(said, [{ kind: "options" }]), context)
    : [];
  if (noun.length === 1 && SORTS.some(([nouns, as]) => as && fits(nouns, noun)))
    return [...offered, ...shown([...noun, ...rest], said, context)];
  if (isHerald(subject)) return shown([...say("only"), ...rest], { ...said, isListed: true }, context);
  const pairs = fits("counts|totals|numbers|values|amounts|balances", noun) ? segmentsOf(rest) : [];
  const each = pairs.map((pair) => {
    const [name, figure] = [pair.slice(0, -1), pair.slice(-1)];
    const [[owner] = [], details] = [
      things(name, context) ?? [{ subject: lowerCaseName(name) }],
      attachments(figure, context, true),
    ];
    return owner?.subject && amount(figure) && factsOf([owner], { ...said, ...details, isSole: true });
  });
  return [each.length > 0 && each.every(Boolean) && each.flatMap((facts) => facts || [])];
};

const THE_ONLY = "the (only|one|sole|one and only)";

const is: Relation = (subject, predicate, context) => {
  const [{ rest, said, isSingular }, { topic }] = [predicate, context];
  if (fits("there", subject)) return shown(before("<shown>", rest)[0] ?? rest, said, context);
  const each = ofEach(subject, predicate, context);
  if (each) return each;
  if (places(subject, context)?.at(-1)?.kind === "form" && rest.some(isMarked))
    return shown(rest, { ...within(said, [{ kind: "form" }]), isSole: true }, context).filter(isLabelled);
  // "The list is back to five rows".
  const list = tally(rest, context) && places(subject, context);
  if (list?.at(-1)?.kind === "list") return shown(rest, within(said, list), context);
  // "Two are listed. They are A and B."
  const isSame =
    fits("it|they|these", subject) ||
    (fits("the", subject.slice(0, 1)) && subject.length === 2 && isItemNoun(subject[1]?.word));
  if (isSame && topic?.isCounted && !topic.isStale)
    return [only([...say("only"), ...rest], { ...said, places: topic.places }, context, isSingular)];
  const where = fits("empty", rest) ? places(subject, context) : undefined;
  const isBasket = fits("cart|basket|wishlist|inbox|trash", subject.slice(-1));
  if (where?.some(({ kind }) => kind === "list" || kind === "column" || isBasket))
    return [
      counted([], said.not ? { how: "at least", number: ["1"] } : NONE, {
        ...within(said, where),
        not: undefined,
      }),
    ];

  const [records = []] = recordsIn(subject, predicate, context);
  const [[noun, ...tail] = []] = after(THE_ONLY, rest);
  const lone =
    isItemNoun(noun?.word) || noun?.word === "one"
      ? hanging(after("[<shown>|left|found]", tail)[0] ?? [], said, context)
      : undefined;
  const isAll = isPlural(noun?.word) ? records.length > 1 : records.length === 1;
  if (lone) return [isAll && counted(records, { how: "exactly", number: [String(records.length)] }, lone)];
  const [[sole, ...others] = []] = after(THE_ONLY, subject);
  const alone = isItemNoun(sole?.word)
    ? hanging(after("[<shown>|left|found|remaining]", others)[0] ?? [], said, context)
    : undefined;
  if (alone) return [only([...say("only"), ...rest], alone, context, isSingular)];
  const [ranked, more] = records;
  if (ranked?.position && !ranked.subject && !more) {
    const named = [things(rest, context), [longName(rest)].map((name) => ({ subject: name }))].filter(
      (one) => one?.length === 1 && one[0]?.subject,
    );
    // After a check of a menu, "the last entry" is the menu's.
    const isOpen =
      !topic?.isStale && !ranked.places?.length && /^(menu|dialog)$/.test(topic?.places?.at(-1)?.kind ?? "");
    const where = merged(said, ranked, { places: isOpen ? topic?.places : [] });
    if (named.length > 0) return named.map((one) => factsOf(one ?? [], { ...said, ...where, byAge: ranked.byAge }));
  }

  const own = hanging(rest, said, context);
  const [count, isPlaced] = [tally(subject, context), Boolean(own?.places?.length || own?.position)];
  const value =
    !own && (fits("a|an|the", rest.slice(0, 1)) ? rest.length === 2 : rest.some(isMarked))
      ? hanging(rest, said, context, true)
      : undefined;
  return [
    count && own && afterTally(count, rest, said, context),
    // With no noun, only the page says whether "Backlog" is a column or a field.
    where?.length === 1 &&
      !where[0]?.kind &&
      !fits("box|tab", subject.slice(-1)) &&
      !said.not &&
      counted([], NONE, within(said, [{ ...where[0], kind: "column" }])),
    ...enumerated(subject, predicate, context),
    ...(own && isPlaced ? [only(subject, own, context, isSingular)] : []),
    ...(isPlaced ? [] : valued(subject, predicate, context)),
    ...ofRecords(subject, predicate, own ?? (value && { ...value, isSole: true }), context),
  ];
};

/** The verb labels its subject, as under "Who pays?", or else its object. */
const other: Relation = (subject, { rest, said, word }, context) => {
  const own = attachments(rest, context, true);
  const [[first, ...others], [one, more] = []] = [own?.details ?? [], things(subject, context)];
  const labels = [{ label: word, ...(word === "costs" && { isPlain: true }) }];
  const isValue = first && first.is !== "described" && !first.ways[0]?.label;
  if (!isValue || !one?.subject || more || rest.some((token) => token.word === word)) return [];
  return [
    factsOf([{ ...one, subject: { ...labelled(one.subject, labels), is: "described" } }], { ...said, ...own }),
    factsOf([one], { ...said, ...own, details: [labelled(first, labels), ...others] }),
  ];
};

/** "The status changes from Open to Closed": it is the one, and the page had the other before the last action. */
const changes: Relation = (subject, predicate, context) => {
  const { rest, said } = predicate;
  const cut = rest.findLastIndex(({ text }) => text === "to");
  if (cut < 1 || said.not) return [];
  const [olds, news] = [
    valued(subject, { ...predicate, verb: "is", rest: rest.slice(0, cut), said: { not: true } }, context),
    valued(subject, { ...predicate, verb: "is", rest: rest.slice(cut + 1) }, context),
  ];
  return news.map(
    (facts, at) => facts && olds[at] && [...facts, ...olds[at].map((fact) => ({ ...fact, wasShown: true }))],
  );
};

export const RELATIONS: Record<Predicate["verb"], Relation> = {
  shows: (...parts) => [...asError(...parts), ...shows(...parts)],
  appears,
  is,
  other,
  changes,
  sees: (subject, { rest, said }, context) =>
    subject.length === 0 || fits("<actor>|[the] search", subject) ? shown(rest, said, context) : [],
  groups: (subject, { rest, said }, context) => (isRecordNoun(subject.at(-1)?.word) ? shown(rest, said, context) : []),
  chosen: (subject, predicate, context) =>
    after("as|in|for", predicate.rest).flatMap((field) =>
      valued(field, { ...predicate, verb: "is", rest: subject }, context),
    ),
};
