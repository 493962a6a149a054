// Verbs of being there: "Lamp is listed", "three orders appear", "Brush is gone".
import type { Tally } from "../../../model/steps/facts";
import type { Context } from "../context";
import { after, before } from "../pattern";
import { amount } from "../slots/values";
import type { Token } from "../tokens";
import { valued } from "./attributes";
import { type Reading, within } from "./facts";
import { amongOptions, atFields } from "./fields";
import { looksLiteral, withoutArticle } from "./names";
import type { Predicate } from "./predicates";
import { hanging, introducesNames, ofRecords, type Relation, recordsIn, type Sense, withSenses } from "./relation";
import { IN_ORDER, shown, withoutContrast, withoutDenial } from "./shown";
import { things } from "./subjects";
import { afterTally, counted, only, tally } from "./tallies";
import { isAttribute } from "./vocabulary";

/** "Lamp is listed only once". */
function repeated(subject: Token[], { rest, said }: Predicate, context: Context): Reading[] | undefined {
  const at = rest.findIndex(({ text }) => /^(once|twice)$/.test(text));
  if (at < 0) return;
  const others = [...(before("[only|exactly|just]", rest.slice(0, at))[0] ?? rest.slice(0, at)), ...rest.slice(at + 1)];
  const [own, [thing, more] = []] = [hanging(others, said, context), things(subject, context)];
  if (!own || own.details?.length || !thing?.subject || thing.subject.as || thing.details?.length || more) return [];
  const count: Tally = { how: "exactly", number: [rest[at]?.word === "once" ? "1" : "2"], isOfSome: true };
  return [counted([], count, { ...own, details: [thing.subject] })];
}

/** "No other cards are shown". */
const noOthers: Sense = (subject, { rest, said }, context) =>
  after("no (other|more)|nothing else", subject)[0] && shown([...subject, ...rest], said, context).slice(0, 1);

/** "Six orders are listed, in this order: A, B". */
const spelledOut: Sense = (subject, { rest, said, isSingular }, context) => {
  const cut = rest.findIndex((token, at) => token.word === ":" || after(IN_ORDER, rest.slice(at)).length > 0);
  // In "under Group: Support" the colon is part of a name.
  const isInName = isSingular && looksLiteral(rest[cut - 1]);
  const placed = cut < 0 || isInName ? undefined : hanging(rest.slice(0, cut), said, context);
  if (!placed || placed.details?.length) return;
  const words = [...(introducesNames(subject) ? [] : subject), ...rest.slice(cut)];
  const readings = shown(
    words,
    { ...placed, isListed: placed.isListed ?? (introducesNames(subject) || undefined) },
    context,
  );
  return readings.some(Boolean) ? readings : undefined;
};

/** "3 results" may be a count, or the page's own words. */
const counting: Sense = (subject, { rest, said }, context) => {
  const count = tally(subject, context);
  const mayBeWords = rest.length === 0 && amount(subject.slice(0, 1));
  return count && [afterTally(count, rest, said, context), ...(mayBeWords ? shown(subject, said, context) : [])];
};

const plain: Relation = (subject, predicate, context) => {
  const { said, isSingular } = predicate;
  const { words: rest, denials } = withoutContrast(predicate.rest, said, context);
  const own = hanging(rest, said, context);
  const records = recordsIn(subject, predicate, context);
  const isBare = own && !own.details?.length && !own.position && !own.neighbours?.length;
  const isPlain =
    isBare &&
    (records.length === 0
      ? subject.some(looksLiteral) || isAttribute(withoutArticle(subject)[0]?.word)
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

export const appears = withSenses([amongOptions, atFields, repeated, noOthers, spelledOut, counting], plain);
