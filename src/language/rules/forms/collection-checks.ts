// What can be said of every item of a collection, of some or of one, and of their number and order.
import type { Step } from "../../../model/step";
import { type Items, OPPOSITE_BOUNDS, pluralOf, type Quality } from "../../../model/steps/collections";
import type { Value } from "../../../model/value";
import { cued, type Filled, type Form, form } from "../form";
import type { Several, Subject } from "../slots/collections";
import type { List } from "../slots/listed";
import { inside } from "../slots/targets";
import { NUMBERS, ORDINALS } from "../words";
import { isDenied, WHERE } from "./shared";

const FIGURE = `\\d|\\{\\{|\\b(no|${NUMBERS.join("|")})\\b`;
const OF_ONE = new RegExp(
  String.raw`\b(${ORDINALS.join("|")}|last|\d+(st|nd|rd|th)|price|costs?|cell|column)\b|(^| )(row ("|\d)|" (row|card|product|item)('s| has| have))|(of|for) the "`,
  "u",
);
const OF_SEVERAL = new RegExp(
  String.raw`\b(every|each|all|none|some|only|one)\b|^(\S+ ){0,4}?(${FIGURE})\S* \p{L}`,
  "u",
);
const OF_NUMBER = new RegExp(String.raw`(${FIGURE})\S* \p{L}|(number|count) of`, "u");

type Qualities = (slots: Filled) => Quality[] | undefined | false;

function stepsFor(subject: Subject, qualities: ReturnType<Qualities>, isNegated = false): Step[] | false {
  const { items, which, count, isNone } = subject;
  const not = isNone || isNegated;
  const isOne = typeof which === "number" || typeof which === "object";
  if (!qualities || (isNegated && (isNone || (which !== "every" && !isOne)))) return false;
  // Two things that are said of some items, or denied, need not be true of the same ones.
  if (qualities.length > 1 && (not || (which !== "every" && !isOne))) return false;
  if (qualities.some(({ part, isDescribed }) => (part && subject.part) || (not && isDescribed))) return false;
  const all = qualities.map((quality) => ({ ...quality, part: quality.part ?? subject.part }));
  if (which === undefined) return count !== undefined && [{ kind: "itemCount", ...items, ...count, having: all[0] }];
  const each = all.map((quality): Step => {
    const opposite = not ? OPPOSITE_BOUNDS[quality.how] : undefined;
    return { kind: "each", ...items, which, ...quality, ...(opposite ? { how: opposite } : not && { not }) };
  });
  return count ? [{ kind: "itemCount", ...items, ...count }, ...each] : each;
}

/** "A" or "B" is one quality, and "A" and "B" are two. */
function valued({ items, isEither }: List<Value>, how: Quality["how"], part?: string): Quality[] {
  return (isEither ? [items] : items.map((value) => [value])).map((values) => ({ how, values, part }));
}
const valuesIn = ({ texts, expected }: Filled): List<Value> => texts ?? { items: [expected], isEither: false };

const HAS = "[{aux}] [all|each] (<show>|<say>|carry*)";
const IS = "{be} [all|each]";
const VALUES = "({texts:listed}|{expected})";
const EQUAL = "of|as|is|set to|equal to|=|:";

/** Examples with no subject, what follows the subject, and what that says of an item. */
const PREDICATES: [string[], string[], Qualities][] = [
  ...(["button", "link", "image", "checkbox"] as const).map((how): [string[], string[], Qualities] => [
    how === "button" ? ['has an "Add" button'] : how === "image" ? ["has an image"] : [],
    [`${HAS} [a|an|the|its own] [{text:proper}] (${how === "image" ? "image|picture|photo|thumbnail" : how})`],
    ({ text }) => [{ how, values: text ? [text] : [] }],
  ]),
  [
    ['shows "In stock"'],
    [
      `${HAS} [[the|a|an] (text|word|label|badge|tag)] {texts:listed}`,
      `${HAS} (a|an|the) {texts:listed} (badge|label|tag|text|chip)`,
    ],
    ({ texts }) => valued(texts, "shows"),
  ],
  [
    ['has "Status" "Open"', 'shows "Open" in the "Status" column'],
    [
      `[{aux}] [all|each] (has|have|say*|read*) {texts:listed} (in|as|for|under) {part}`,
      `[{aux}] [all|each] (show*|display*|contain*|include*|mention*) {others:listed} (in|as|for|under) {part}`,
      `${HAS} {part} [${EQUAL}] ${VALUES}`,
      `${HAS} (a|an|the) {texts:listed} {part}`,
      `[{aux}] [all] belong* to [the] {texts:listed} {part}`,
      `${IS} (in|of) the {texts:listed} {part}`,
    ],
    (slots) => {
      const { others, part } = slots;
      // A word is looked for in a name, but a status is all of its text.
      const how = /^(name|title|description)$/.test(part) && !slots.expected ? "shows" : "is";
      return others ? valued(others, "shows", part) : valued(valuesIn(slots), how, part);
    },
  ],
  [
    ["costs less than $50"],
    [
      `(${IS} [priced [at]]|[{aux}] cost*) {extent}`,
      `${HAS} {part} [of|that is] {extent}`,
      `(${IS} [priced]|[{aux}] cost*|${HAS} {part}) between {extent} and {limit:extent}`,
    ],
    ({ extent, limit, part, be }) => {
      // "Is 5" compares no price.
      if (be && !limit && extent.how === "exactly") return false;
      if (!limit) return [{ how: extent.how, values: [extent.number], part }];
      const ends: Quality[] = [
        { how: "at least", values: [extent.number], part },
        { how: "at most", values: [limit.number], part },
      ];
      return extent.how === "exactly" && limit.how === "exactly" && ends;
    },
  ],
  [
    ['is "Open" or "Paid"', "is in stock"],
    [
      `(${IS} [marked [as]|labelled|labeled|tagged|set to|equal to|shown as|priced [at]]|[{aux}] equal*) (${VALUES}|{description})`,
    ],
    (slots) =>
      slots.description
        ? [{ how: "is", values: [slots.description], isDescribed: true }]
        : valued(valuesIn(slots), "is"),
  ],
  [['starts with "A"'], ["[{aux}] (start*|begin*) with {texts:listed}"], ({ texts }) => valued(texts, "starts")],
  [[], ["[{aux}] end* (with|in) {texts:listed}"], ({ texts }) => valued(texts, "ends")],
  [["has a price"], [`${HAS} (a|an|its) {part}`], ({ part }) => [{ how: "has", values: [], part }]],
];

/** Other forms read a row or a card that a line names, and the text of one at a position. */
function isOwnWording({ items: { noun }, which, part }: Subject, [quality]: Quality[]): boolean {
  const isKind = /^(row|card|tile|item|entry|result|record|line)?$/.test(noun ?? "");
  const isAboutPart = Boolean(part ?? quality?.part) || OPPOSITE_BOUNDS[quality?.how ?? ""] !== undefined;
  const isPrice = /^(price|cost)$/i.test(part ?? quality?.part ?? "");
  if (isKind && part && (!isPrice || noun === "row")) return false;
  if (typeof which === "number") return (!isKind || isAboutPart) && !quality?.isDescribed;
  return noun ? isAboutPart && (quality?.how !== "has" || isPrice) : isPrice;
}

/** These come before the forms for any element, which would take "the first product" for a name. */
export const ITEM_CHECKS: Record<string, Form[]> = {
  "One item of a collection": cued(OF_ONE, [
    form(
      'The cell in row "Brush" and column "Status" is "Open"',
      [
        "[the] (cell|value) (in|at|of) {oneItem} (,|and|, and|under|in) [the] (column {part}|{part}) ({be}|[{aux}] (read*|show*|say*)) {expected}",
        "{oneItem} , column {part} ({be}|[{aux}] (read*|show*|say*)) {expected}",
      ],
      (slots) => stepsFor(slots.oneItem, [{ how: "is", values: [slots.expected], part: slots.part }], isDenied(slots)),
    ),
    form('"Apron" costs $7.99', "{oneItem} [{aux}] cost* {extent}", ({ oneItem, extent, aux }) =>
      stepsFor(oneItem, [{ how: extent.how, values: [extent.number], part: "price" }], aux?.not),
    ),
    ...PREDICATES.map(([[example = ""], patterns, qualities]) =>
      form(
        /^(is|has) "/.test(example) ? `The first order ${example}` : [],
        patterns.map((pattern) => `{oneItem} ${pattern}`),
        (slots) => {
          const said = qualities(slots);
          return said && isOwnWording(slots.oneItem, said) && stepsFor(slots.oneItem, said, isDenied(slots));
        },
      ),
    ),
  ]),
};

function whole(
  { items, part }: Several | undefined = { items: {} },
  { place }: Filled,
  isShown = false,
): Items | false {
  const within = items.within ? inside(items.within, place) : place;
  const isBare =
    within && !within.name && /^(list|table)$/.test(within.kind ?? "") && !within.within && !within.ordinal;
  const noun = items.noun ?? (isBare && within.kind === "table" ? "row" : undefined);
  return !part && { noun, within: isBare ? undefined : within, isThisPage: items.isThisPage ?? (isShown || undefined) };
}

function counting(slots: Filled, isShown: boolean): Step | false {
  const { tally, collection } = slots;
  const noun = [collection?.items.noun, tally.items.noun].join(" ").split(" ");
  const both = {
    ...tally.items,
    within: tally.items.within ?? collection?.items.within,
    noun: [...new Set(noun)].join(" ").trim(),
  };
  const items = whole({ ...tally, items: both }, slots, isShown);
  return items && !isDenied(slots) && !collection?.part && { kind: "itemCount", ...items, ...tally.count };
}

function only(slots: Filled, isInOrder: boolean): Step | false {
  const items = whole(slots.collection, slots);
  const { items: names, isEither } = slots.texts;
  return (
    items && !isDenied(slots) && !isEither && { kind: "onlyItems", ...items, names, ...(isInOrder && { isInOrder }) }
  );
}

const LISTED = "({be} [the only ones] (<shown>|left|returned)|[{aux}] (appear*|remain*))";
const ONLY = [
  `only the ({texts:listed} {collection}|{collection} [for|named|called] {texts:listed}) ${LISTED}`,
  `(only|just|exactly|nothing but) {texts:listed} (${LISTED} ${WHERE}|{be} {place})`,
  `(<page>|{collection}) [{aux}] ((<show>|hold*) (only|just|exactly|nothing but)|only <show>|consist* [only] of) [:] {texts:listed}`,
  `(<page>|{collection}) [{aux}] <show> {texts:listed} (only|[,] and (nothing else|no others|no other (items|rows)))`,
  `[{aux}] (see* only|only see*) {texts:listed} ${WHERE}`,
  `{texts:listed} {be} the only {collection}`,
  "the only {collection} {be} [:] {texts:listed}",
  "{collection} {be} (exactly|only|just) [:] {texts:listed}",
];
const SORTED = "(sorted|ordered|arranged|listed|shown|displayed)";

export const QUANTIFIED_CHECKS: Record<string, Form[]> = {
  "Every item, some or none": cued(OF_SEVERAL, [
    ...PREDICATES.map(([examples, patterns, qualities]) =>
      form(
        examples.map((example) => `Every ${example.includes("Status") ? "row" : "product"} ${example}`),
        patterns.map((pattern) => `{subject} ${pattern} [<onPage>]`),
        (slots) => stepsFor(slots.subject, qualities(slots), isDenied(slots)),
      ),
    ),
    form(
      ['"In stock" is shown on every card', '"Sale" appears in at least one row'],
      "{texts:listed} ({be} <shown>|[{aux}] <appear>) (on|in|for) {subject}",
      (slots) => !isDenied(slots) && stepsFor(slots.subject, valued(slots.texts, "shows")),
    ),
    form(
      'In every row, "Status" is "Open"',
      [
        `(in|for|on) {subject} [,] {part} ({be}|[{aux}] (<say>|show*)) ${VALUES}`,
        `{part} ({be}|[{aux}] (<say>|show*)) ${VALUES} (in|for|on) {subject}`,
      ],
      (slots) => stepsFor(slots.subject, valued(valuesIn(slots), "is", slots.part), isDenied(slots)),
    ),
    form(
      'There are no rows with "Status" "Failed"',
      `there {be} {subject} (with|containing|showing|whose|where) [{part} [${EQUAL}]] {texts:listed}`,
      (slots) =>
        !isDenied(slots) && stepsFor(slots.subject, valued(slots.texts, slots.part ? "is" : "shows", slots.part)),
    ),
    form(
      'The "Status" column shows only "Open"',
      "{columnOf} [{aux}] (<show> only|only <show>) {texts:listed}",
      (slots) =>
        !isDenied(slots) &&
        slots.columnOf.items.noun !== undefined &&
        stepsFor({ ...slots.columnOf, which: "every" }, [{ how: "is", values: slots.texts.items }]),
    ),
    form(
      ['Only rows with "Status" "Open" are listed', 'Only "Open" orders are listed'],
      [`{collection} (with|containing|showing|whose|where) [{part} [${EQUAL}]] {text}`, "{text} {collection}"].flatMap(
        (some) => [
          `only ${some} ${LISTED} ${WHERE}`,
          `(<page>|the (table|list)) [{aux}] (<show> only|only <show>) ${some}`,
        ],
      ),
      (slots) => {
        const { collection, part, text } = slots;
        const items = whole(collection, slots);
        const quality: Quality = { how: part ? "is" : "shows", values: [text], part };
        return items && !isDenied(slots) && stepsFor({ items, which: "every" }, [quality]);
      },
    ),
  ]),
  "The number of items": cued(OF_NUMBER, [
    form(
      "The product list has no more than 20 items",
      "{collection} [{aux}] <show> {tally}",
      (slots) => !/^(row)?$/.test(slots.collection.items.noun ?? "") && counting(slots, false),
    ),
    form(
      "The number of products is 4",
      "[the] [total] (number|count) of {collection} ({be} [equal to]|[{aux}] equal*) {extent}",
      (slots) => {
        const items = whole(slots.collection, slots);
        const isPlain = items && !items.within && !items.isThisPage && slots.extent.how === "exactly";
        const label = isPlain ? `number of ${pluralOf(items.noun)}` : undefined;
        const isCountedByKind = items && items.noun === "row";
        return items && !isCountedByKind && !isDenied(slots) && { kind: "itemCount", ...items, ...slots.extent, label };
      },
    ),
  ]),
};

/** These come after the forms for any element, which count links and buttons, and read "there is no dialog". */
export const COLLECTION_CHECKS: Record<string, Form[]> = {
  "Counting any items": cued(OF_NUMBER, [
    form(
      ["4 products are shown", "The page shows at least 3 cards"],
      [
        `[there {be}] [all] {tally} [{be}] (shown|displayed|visible) ${WHERE}`,
        `(<page>|{collection}) [{aux}] (show*|display*) {tally}`,
        `[{aux}] see* {tally} ${WHERE}`,
      ],
      (slots) => counting(slots, true),
    ),
    form(
      "There are 4 products",
      [
        `there {be} {tally} [listed|left|in total] ${WHERE}`,
        `{tally} (${LISTED}|{be} found) ${WHERE}`,
        "(<page>|{collection}) [{aux}] <show> {tally}",
      ],
      (slots) => counting(slots, false),
    ),
  ]),
  "Only these items": cued(/\b(only|just|exactly|consists?|nothing|others?)\b/, [
    form('Only "Paint", "Brush" and "Ladder" are listed', ONLY, (slots) => only(slots, false)),
    form(
      'The list shows exactly "One" and "Two", in that order',
      ONLY.map((pattern) => `${pattern} [,] in (that|this) order`),
      (slots) => only(slots, true),
    ),
  ]),
  "Sorted items": cued(
    /sorted|order(ed|$| of| by)|\bby\b|first$|top$|\bto (the )?(a|z|\w+est|high|low|new|old|most|least)\b|-to-|a-z|z-a|cally|(as|de)c\b|creasing|scending/,
    [
      form(
        ["The products are sorted by price, lowest first", "The results are in alphabetical order"],
        [
          `{collection} {be} (sorted|ordered|[${SORTED}] {ordering}) [,] (by|on|according to) {part} [[,|:|-] {direction:ordering}]`,
          `{collection} {be} ${SORTED} by {part} [,|:|-] {ordering}`,
          `{collection} ({be} [${SORTED}]|[{aux}] (appear*|go*|run*)) [by] {ordering} [of {part}]`,
          `{collection} {be} ${SORTED} [by|in] {ordering} {part} [order]`,
          `{collection} {be} [${SORTED}] in {part} order [[,|:|-] {ordering}]`,
          `{collection} {be} [${SORTED}] in order of {ordering} {part}`,
        ],
        (slots) => {
          const { collection, ordering = slots.direction, direction = ordering } = slots;
          const part = slots.part ?? collection.part ?? ordering?.part;
          const isClear =
            !(slots.part && collection.part) &&
            (ordering?.direction === direction?.direction || ordering?.part === "name");
          return (
            part !== undefined &&
            isClear &&
            !isDenied(slots) && { kind: "sortedBy", ...collection.items, part, direction: direction?.direction }
          );
        },
      ),
    ],
  ),
};
