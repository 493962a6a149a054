import { after, fits } from "../pattern";
import { appears } from "./appearing";
import { attachments } from "./attachments";
import { valued } from "./attributes";
import { is } from "./being";
import { factsOf } from "./facts";
import { labelled } from "./names";
import type { Predicate } from "./predicates";
import type { Relation } from "./relation";
import { shows } from "./showing";
import { shown } from "./shown";
import { things } from "./subjects";
import { isRecordNoun } from "./vocabulary";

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
  shows,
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
