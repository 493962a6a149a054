// The data of a fact: a thing, what it has, and where, in words that the page itself must bear out.
import { z } from "zod";
import { describeOrdinal } from "../ordinal";
import { quoteValue, showValue, Value } from "../value";
import { pluralOf } from "./collections";
import { Comparison, check } from "./kind";

const Way = z.object({
  text: Value,
  /** The column, label or preposition that it stands under. */
  label: z.string().optional(),
  /** The label only says what the text plainly is, so a page may do without it. */
  isPlain: z.boolean().optional(),
  /** The line's word for such a thing, which a page may put beside its name. */
  noun: z.string().optional(),
});
export type Way = z.infer<typeof Way>;

export const Term = z.object({
  /** Each way to cut its words into a text and what that is called. The first is the likeliest. */
  ways: z.array(Way).min(1),
  /** Words that are only "described" may be the tester's own. Those of a "gist" may come in any order and form.
   * With "any", its label has some value, or a message of its sort has some words. */
  is: z.enum(["quoted", "stated", "described", "gist", "any"]),
  /** What it must be, or be drawn as. */
  as: z
    .enum([
      ...["control", "field", "heading", "columnHeader", "image", "notice", "error", "success"],
      ...["struck", "bold", "italic", "current", "done", "text"],
    ] as const)
    .optional(),
  /** The rules have guessed where its words end, so they may hold a shorter name. */
  isGuess: z.boolean().optional(),
  /** The thing is said to be this, and not just to have it. */
  isState: z.boolean().optional(),
  /** It may be part of a longer name. */
  isPart: z.boolean().optional(),
  /** It is what its line of text starts or ends with. */
  edge: z.enum(["start", "end"]).optional(),
  /** Its text is a bound for a figure. */
  bound: Comparison.optional(),
});
export type Term = z.infer<typeof Term>;

export const Place = z.object({
  kind: z
    .enum([
      "list",
      "column",
      "sidebar",
      "header",
      "footer",
      "navigation",
      "breadcrumb",
      "menu",
      "dialog",
      "form",
      "main",
      "field",
      "options",
      "edge",
    ])
    .optional(),
  name: Value.optional(),
  /** The name only says what the list is of, so a page may do without it. */
  isPlain: z.boolean().optional(),
  side: z.enum(["left", "right", "top", "bottom"]).optional(),
});
export type Place = z.infer<typeof Place>;

/** How many items a list has. Each of the `names` is that of one of them. */
export const Tally = z.object({
  how: Comparison,
  number: Value,
  noun: z.string().optional(),
  /** Only those count that have the fact's details. */
  isOfSome: z.boolean().optional(),
  /** The noun is one for records, so the list in a place may be of them without saying so. */
  isPlain: z.boolean().optional(),
  names: z.array(Term).optional(),
});
export type Tally = z.infer<typeof Tally>;

const shape = {
  /** With one, the details are those of each item. */
  tally: Tally.optional(),
  /** The line's own subject is the place, which a later "it" then means. */
  isOfPlace: z.boolean().optional(),
  /** The outermost first. */
  places: z.array(Place).optional(),
  /** The thing that is spoken of. Left out, it is the place itself, or the item at a position. */
  subject: Term.optional(),
  /** All are in the subject's own row, card or page. With `not`, the subject is there and lacks them. */
  details: z.array(Term).optional(),
  /** The subject is an item of a list. */
  isListed: z.boolean().optional(),
  /** A label has just this value, and not this among others. */
  isSole: z.boolean().optional(),
  /** From 1; -1 is the last. */
  position: z.int().optional(),
  /** The position counts from the newest item, at whichever end the page has that. */
  byAge: z.boolean().optional(),
  /** What the subject comes before. */
  next: Term.optional(),
  isAbove: z.boolean().optional(),
  /** Words that are denied may be the tester's own, so the page must have had them before the last action. */
  wasShown: z.boolean().optional(),
};
export type Fact = z.infer<z.ZodObject<typeof shape>> & { not?: boolean };

export const termsOf = ({ tally, subject, details = [], next }: Fact): Term[] =>
  [tally?.names ?? [], subject ?? [], details, next ?? []].flat();

const SORTS: Partial<Record<string, string>> = {
  ...{
    control: "a link or button",
    field: "a field",
    heading: "a heading",
    columnHeader: "a column",
    image: "an image",
  },
  ...{ notice: "a message", error: "an error", success: "a success message", struck: "struck out" },
};

function describeTerm({ ways: [way], is, as, bound, edge }: Term): string {
  const { text = [], label, noun } = way ?? {};
  const words =
    is === "gist"
      ? `the gist of ${quoteValue(text)}`
      : text.length > 0
        ? quoteValue(text)
        : is === "any"
          ? as
            ? "anything"
            : "with any value"
          : "nothing";
  return [label ?? noun, bound, words, as && `as ${SORTS[as] ?? as}`, edge && `at the ${edge}`]
    .filter(Boolean)
    .join(" ");
}

function describePlace({ kind, name, side }: Place): string {
  return ["the", side, name && showValue(name), kind].filter(Boolean).join(" ");
}

function describeFact(fact: Fact): string {
  const { places = [], subject, details = [], isListed, isSole, position, next, isAbove, not } = fact;
  const where = places.toReversed().map(describePlace).join(" in ");
  if (fact.tally) {
    const { how, number, noun, names } = fact.tally;
    const own = [
      names && `among them ${names.map(describeTerm).join(", ")}`,
      details.length > 0 &&
        `${fact.tally.isOfSome ? "counting those" : "each"} with ${details.map(describeTerm).join(", ")}`,
    ];
    return [`${where || "the page"} lists ${how} ${showValue(number)} ${pluralOf(noun)}`, ...own]
      .filter(Boolean)
      .join(", ");
  }
  const rank = position && (fact.byAge ? (position > 0 ? "newest" : "oldest") : describeOrdinal(position));
  const thing = subject ? describeTerm(subject) : rank && `the ${rank} item`;
  const has = `${not ? "does not show" : "shows"} ${isSole ? "just " : ""}${details.map(describeTerm).join(", ")}`;
  if (!thing) return `${where || "the page"} ${has}`;
  const order = next ? `${isAbove ? "above" : "before"} ${describeTerm(next)}` : subject && rank;
  const isThere = [`is ${not && details.length === 0 ? "not " : ""}${isListed ? "listed" : "shown"}`, order];
  return [
    thing,
    ...(subject ? isThere : []),
    where && `in ${where}`,
    details.length > 0 && `${subject ? "and " : ""}${has}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export const fact = check("fact", {
  shape,
  describe: describeFact,
  values: (step) => termsOf(step).flatMap(({ ways: [way] }) => (way?.text.length ? [way.text] : [])),
  reads: "text",
  isLastResort: true,
  denies: ({ not, tally }) => Boolean(not) || (tally !== undefined && showValue(tally.number) === "0"),
  asksWhatCame: ({ wasShown }) => Boolean(wasShown),
  asked: { that: [] },
});
