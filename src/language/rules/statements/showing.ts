import { after, fits } from "../pattern";
import { amount } from "../slots/values";
import { say, written } from "../tokens";
import { valued } from "./attributes";
import { factsOf, within } from "./facts";
import { asError, ofField, optionsOf } from "./fields";
import { looksLiteral, verbatim } from "./names";
import { places } from "./places";
import { isOfPage, reference, topicOf } from "./references";
import { hanging, isLabelled, ofEach, ofRecords, type Relation, recordsIn, type Sense, withSenses } from "./relation";
import { IN_ORDER, shown } from "./shown";
import { isAttribute, isGeneric } from "./vocabulary";

/** Such a thing is no more than its words. */
const WORDED =
  "pager|pagination|paginator|placeholder|empty state|greeting|caption|subtitle|hint|counter|summary|message|text|(result*|status|summary|count|page|info|pagination) (line|bar|text|count|counter|label|indicator|summary)";

const OVERVIEW = "details|detail view|summary|overview|profile|stats|statistics|information|info";

/** "The task is called A" is said of its page, or of its row. A menu is headed by its first entry. */
const naming: Sense = (subject, { rest, said }, context) => {
  if (!said.isNaming || said.not) return;
  const [headline] = after("the heading", rest);
  const where = headline && places(subject, context);
  if (headline && where?.at(-1)?.kind === "menu")
    return shown(headline, { ...within(said, where), position: 1, isListed: true }, context);
  const isName =
    subject.length > 0 && subject.every((token) => looksLiteral(token) || (token.startsLine && !isGeneric(token)));
  const isRecord = fits("it", subject) ? !headline : isName || isOfPage(subject, { ...context, topic: undefined });
  if (!isRecord) return;
  const name = headline ?? rest;
  // What is now called B is no longer listed as A.
  const old = isName ? shown(subject, { isListed: true, not: true }, context).find(Boolean) : [];
  return [
    ...shown([...say("the heading"), ...name], said, context),
    ...shown(name, { ...said, isListed: true }, context),
  ].map((facts) => facts && old && [...facts, ...old]);
};

/** "The pager reads 1 to 10 of 23". */
const quoting: Sense = (subject, { rest, said }) => {
  const text = fits(`[the|a] (${WORDED})`, subject) ? verbatim(after("[:]", rest)[0] ?? rest) : undefined;
  if (text && written(rest).includes(" "))
    return [factsOf([{ details: [{ ...text, isPart: true, edge: said.edge }] }], said)];
};

/** The page itself, or the place that "it" stands for. */
const ofPage: Sense = (subject, { rest, said }, context) => {
  const { topic } = context;
  const isIt = fits("it", subject) && !reference(subject, context)?.single && !topicOf(context);
  if (isIt) return shown(rest, within(said, (!topic?.isStale && topic?.places) || []), context);
  const isSearch = fits("[the] (search|filter|query)", subject) && said.isListed;
  if (subject.length === 0 || isSearch || places(subject, context)?.length === 0)
    return shown(rest, within(said, []), context);
};

/** "The list starts with Lamp". */
const atEnd: Sense = (subject, { rest, said }, context) => {
  const where = said.edge && places(subject, context);
  if (where?.at(-1)?.kind !== "list") return;
  const position = said.edge === "start" ? 1 : -1;
  return shown(rest, { ...within(said, where), position, edge: undefined, isPart: undefined }, context);
};

/** The subject may be a place, a label or a record. */
const plain: Relation = (subject, predicate, context) => {
  const { rest, said } = predicate;
  const where = [places(subject, context)].find((all) => all?.at(-1)?.kind !== "field");
  const noun = subject.at(-1)?.word ?? "";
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

const bySense = withSenses([ofEach, ofField, naming, quoting, ofPage, atEnd], plain);

export const shows: Relation = (subject, predicate, context) =>
  predicate.rest.length > 0 ? [...asError(subject, predicate, context), ...bySense(subject, predicate, context)] : [];
