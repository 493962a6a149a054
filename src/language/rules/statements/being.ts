// The verb "to be": "the status is Open", "Lamp is the only result", "the columns are Name and Role".
import type { Tally } from "../../../model/steps/facts";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { amount } from "../slots/values";
import type { Token } from "../tokens";
import { say } from "../tokens";
import { attachments, merged, segmentsOf } from "./attachments";
import { valued } from "./attributes";
import { factsOf, type Said, within } from "./facts";
import { optionsOf } from "./fields";
import { longName, looksLiteral, lowerCaseName, withoutArticle } from "./names";
import { places } from "./places";
import {
  hanging,
  introducesNames,
  isLabelled,
  ofEach,
  ofRecords,
  type Relation,
  recordsIn,
  type Sense,
  withSenses,
} from "./relation";
import { NONE, shown } from "./shown";
import { things } from "./subjects";
import { afterTally, counted, only, tally } from "./tallies";
import { SORTS } from "./values";
import { isItemNoun, isPlural } from "./vocabulary";

const THE_ONLY = "the (only|one|sole|one and only)";

const existing: Sense = (subject, { rest, said }, context) =>
  fits("there", subject) ? shown(before("<shown>", rest)[0] ?? rest, said, context) : undefined;

/** "The form is prefilled with the title Milk", "the list is back to five rows", "the cart is empty". */
const ofPlace: Sense = (subject, { rest, said }, context) => {
  const where = places(subject, context) ?? [];
  const kind = where.at(-1)?.kind;
  if (kind === "form" && rest.some(looksLiteral))
    return shown(rest, { ...within(said, [{ kind }]), isSole: true }, context).filter(isLabelled);
  if (kind === "list" && tally(rest, context)) return shown(rest, within(said, where), context);
  const isBasket = where.length > 0 && fits("cart|basket|wishlist|inbox|trash", subject.slice(-1));
  if (!fits("empty", rest) || !(isBasket || where.some((one) => one.kind === "list" || one.kind === "column"))) return;
  const count: Tally = said.not ? { how: "at least", number: ["1"] } : NONE;
  return [counted([], count, { ...within(said, where), not: undefined })];
};

/** "Two are listed. They are A and B." */
const naming: Sense = (subject, { rest, said, isSingular }, context) => {
  const { topic } = context;
  const [[noun, more] = []] = after("the", subject);
  const isSame = fits("it|they|these", subject) || (!more && isItemNoun(noun?.word));
  if (isSame && topic?.isCounted && !topic.isStale)
    return [only([...say("only"), ...rest], { ...said, places: topic.places }, context, isSingular)];
};

/** What hangs on "the only result", where some words start so. */
function afterTheOnly(tokens: Token[], said: Said, context: Context): Said | undefined {
  const [[noun, ...rest] = []] = after(THE_ONLY, tokens);
  if (isItemNoun(noun?.word) || noun?.word === "one")
    return hanging(after("[<shown>|left|found|remaining]", rest)[0] ?? [], said, context);
}

/** "Lamp is the only result", "the only result is Lamp". */
const alone: Sense = (subject, predicate, context) => {
  const { rest, said, isSingular } = predicate;
  const [ofRest, ofSubject] = [rest, subject].map((tokens) => afterTheOnly(tokens, said, context));
  if (!ofRest) return ofSubject && [only([...say("only"), ...rest], ofSubject, context, isSingular)];
  const [records = []] = recordsIn(subject, predicate, context);
  const isAll = isPlural(after(THE_ONLY, rest)[0]?.[0]?.word) ? records.length > 1 : records.length === 1;
  return [isAll && counted(records, { how: "exactly", number: [String(records.length)] }, ofRest)];
};

/** "The first row is Lamp". */
const ranking: Sense = (subject, predicate, context) => {
  const [{ rest, said }, { topic }] = [predicate, context];
  const [[ranked, more] = []] = recordsIn(subject, predicate, context);
  if (!ranked?.position || ranked.subject || more) return;
  const named = [things(rest, context) ?? [], [{ subject: longName(rest) }]].filter(
    (one) => one.length === 1 && one[0]?.subject,
  );
  // After a check of a menu, "the last entry" is the menu's.
  const isOpen = !topic?.isStale && !ranked.places?.length && /^(menu|dialog)$/.test(topic?.places?.at(-1)?.kind ?? "");
  const where = merged(said, ranked, { places: isOpen ? topic?.places : [] });
  if (named.length > 0) return named.map((one) => factsOf(one, { ...said, ...where, byAge: ranked.byAge }));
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
  if (introducesNames(subject)) return shown([...say("only"), ...rest], { ...said, isListed: true }, context);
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

/** With no noun, only the page says whether an empty "Backlog" is a column or a field. */
const emptyColumn: Relation = (subject, { rest, said }, context) => {
  const [place, more] = (fits("empty", rest) && !said.not && places(subject, context)) || [];
  const isBare = place && !place.kind && !more && !fits("box|tab", subject.slice(-1));
  return isBare ? [counted([], NONE, within(said, [{ ...place, kind: "column" }]))] : [];
};

const plain: Relation = (subject, predicate, context) => {
  const { rest, said, isSingular } = predicate;
  // "The order is A, B, C" is an order of things, or nothing.
  if (
    fits("order|sequence", subject.slice(-1)) &&
    segmentsOf(rest).length > 1 &&
    !rest.some(({ text }) => text === "and")
  )
    return [];
  const own = hanging(rest, said, context);
  const [count, isPlaced] = [tally(subject, context), Boolean(own?.places?.length || own?.position)];
  const isValue = !own && (fits("a|an|the", rest.slice(0, 1)) ? rest.length === 2 : rest.some(looksLiteral));
  const value = isValue ? hanging(rest, said, context, true) : undefined;
  return [
    count && own && afterTally(count, rest, said, context),
    ...emptyColumn(subject, predicate, context),
    ...enumerated(subject, predicate, context),
    ...(own && isPlaced ? [only(subject, own, context, isSingular)] : []),
    ...(isPlaced ? [] : valued(subject, predicate, context)),
    ...ofRecords(subject, predicate, own ?? (value && { ...value, isSole: true }), context),
  ];
};

export const is = withSenses([existing, ofEach, ofPlace, naming, alone, ranking], plain);
