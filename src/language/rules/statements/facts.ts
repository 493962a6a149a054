// The facts that a statement comes to, once its things and what it says of them are known.
import type { StepOf } from "../../../model/step";
import type { Place, Term } from "../../../model/steps/facts";
import { showValue } from "../../../model/value";
import type { Showing } from "../slots/things";
import { type Attached, merged } from "./attachments";
import { labelled } from "./names";
import type { Thing } from "./subjects";
import { isScreenNoun } from "./vocabulary";

export type Fact = StepOf<"fact">;
/** One way to read a statement, if its words allow that. */
export type Reading = Fact[] | undefined | false;
/** `isListed`: the verb says that the things are in a list. `isSole`: it says that a value is all that there is. */
export type Said = Attached &
  Showing & {
    isListed?: boolean;
    isOffered?: boolean;
    isNaming?: boolean;
    byAge?: boolean;
    isSole?: boolean;
    isPart?: boolean;
    isOfPlace?: boolean;
    isOrdered?: boolean;
    isQuoting?: boolean;
    edge?: Term["edge"];
  };

export const within = (said: Said, outer: Place[]): Said => ({
  ...said,
  isOfPlace: outer.length > 0 || undefined,
  places: [...(said.places ?? []), ...outer],
});

const some = <Item>(items: Item[] | undefined): Item[] | undefined => (items?.length ? items : undefined);
const isOwnWords = (term: Term): boolean =>
  /^(described|gist)$/.test(term.is) && term.as !== "done" && term.as !== "control" && term.as !== "field";

function factsOfOne(thing: Thing, said: Said): Fact[] | undefined {
  const { not, still, isSole, isPart, byAge = thing.byAge } = said;
  const {
    details: all = [],
    lacks = [],
    neighbours = [],
    places: named = [],
    position,
    as,
  } = merged(thing, said) ?? {};
  // "An error under Email" is at the field of that name.
  const isAtField = thing.subject?.as === "error" && named.at(-1)?.name && !named.at(-1)?.kind;
  const places = isAtField ? named.with(-1, { ...named.at(-1), kind: "field" }) : named;
  if (!merged(thing, said) || (as && thing.subject?.as && !(as === "current" && thing.subject.as === "control")))
    return;
  if (thing.single) {
    const isPlain = !not && !as && !position && lacks.length + neighbours.length === 0;
    const details = all.map((one) => ({ ...one, isPart: isPart ?? said.isQuoting }));
    return isPlain && all.length > 0
      ? [{ kind: "fact", tally: thing.single, places: some(places), details }]
      : undefined;
  }
  // "It is shown with its new name" says its name twice.
  const isName = ({ ways }: Term): boolean =>
    Boolean(thing.isReference) && Bun.deepEquals(ways[0]?.text, thing.subject?.ways[0]?.text);
  const edged = said.edge && !thing.subject ? all.map((one) => ({ ...one, edge: said.edge, isPart: true })) : all;
  const details = edged.filter((one) => not || !isName(one));
  if (said.edge && thing.subject && (said.isListed || all.length > 0)) return;
  const isInList =
    said.isListed ||
    thing.isRecord ||
    places.some(({ kind }) => kind === "list" || kind === "options") ||
    position !== undefined;
  const subject = thing.subject && {
    ...thing.subject,
    ...(as && { as }),
    ...(isPart && !isInList && { isPart, edge: said.edge }),
  };
  const isListed = (subject && !subject.as && isInList) || undefined;
  const base: Fact = {
    kind: "fact",
    places: some(places),
    subject,
    isListed,
    isSole,
    isOfPlace: said.isOfPlace,
    ...(still && { still }),
  };
  const isAnyMessage = (term?: Term): boolean => term?.is === "any" && term.as !== undefined;
  if (isAnyMessage(subject) && details.length + lacks.length + neighbours.length > 0) return;
  if ([...details, ...lacks].some(isAnyMessage) && (subject || position || details.length + lacks.length > 1)) return;
  if (subject ? subject.as === "field" && details.length > 0 : as || neighbours.length > 0) return;

  const denied = (term: Term): Fact => ({
    ...base,
    position,
    byAge,
    details: [term],
    not: true,
    wasShown: isOwnWords(term) || undefined,
  });
  if (not) {
    const [own, other] = subject || position ? (said.details ?? []) : details;
    if (
      lacks.length > 0 ||
      neighbours.length > 0 ||
      said.position ||
      other ||
      (own && subject && thing.details?.length)
    )
      return;
    if (own) return [denied(own)];
    if (!subject || details.length > 0 || position) return;
    // What is not drawn in some way must still be there. What is not in a heading need not be.
    if (as === "heading") return [{ ...base, not }];
    if (as)
      return [
        { ...base, subject: thing.subject },
        { ...base, not },
      ];
    // "A link to reset the password" may go by any words.
    const isControl =
      (subject.as === "control" || subject.as === "field") && !(subject.is === "described" && subject.isGuess);
    // No page has the tester's own account of a thing, and no place that of a message.
    if (subject.is === "gist" || (subject.is === "any" && places.length === 0)) return;
    const isPinned = isControl || !thing.isGuess || (isListed && subject.is !== "described" && !thing.isReference);
    return [{ ...base, not, wasShown: !isPinned || undefined }];
  }

  const ordered = neighbours.flatMap(({ name, isLater, isVertical, details }): Fact[] => {
    const [first, next] = isLater ? [subject, name] : [name, subject];
    return [
      { ...base, subject: first, next, isAbove: isVertical || undefined },
      ...(details ? [{ ...base, subject: name, details }] : []),
    ];
  });
  // A line's first capital may start the tester's own words.
  const isDoubtful =
    (subject?.is === "stated" || (subject?.is === "quoted" && thing.isReference)) &&
    thing.isGuess &&
    (thing.isReference ||
      isScreenNoun(
        showValue(subject.ways[0]?.text ?? [])
          .toLowerCase()
          .split(" ")[0],
      ) ||
      (!isListed && details.length + places.length === 0));
  const own: Fact = {
    ...base,
    subject: isDoubtful ? { ...subject, is: "described" } : subject,
    position,
    byAge,
    details: some(details),
  };
  const isSaid = details.length > 0 || position !== undefined || (subject && ordered.length + lacks.length === 0);
  return [...(isSaid ? [own] : []), ...ordered, ...lacks.map(denied)];
}

/** In "the Quantity column shows 3 for Lamp", the column holds the value and not the name. */
function inColumn(thing: Thing, said: Said): [Thing, Said] {
  const { kind, name } = said.places?.at(-1) ?? {};
  if (!thing.isPaired || kind !== "column" || !name) return [thing, said];
  const details = thing.details?.map((one) => labelled(one, [{ label: showValue(name) }]));
  return [
    { ...thing, details, isRecord: true },
    { ...said, places: said.places?.slice(0, -1) },
  ];
}

export function factsOf(things: Thing[], said: Said): Fact[] | undefined {
  // Several things cannot all be first.
  if (things.length > 1 && said.position) return;
  const all = things.map((thing) => some(factsOfOne(...inColumn(thing, said))));
  return all.every((facts) => facts !== undefined) ? all.flat() : undefined;
}
