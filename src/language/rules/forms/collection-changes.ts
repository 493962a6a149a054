// Remembering a collection, and what has become of it since.
import { looseName } from "../../../model/name-key";
import type { Step, StepOf } from "../../../model/step";
import type { Items } from "../../../model/steps/collections";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { cued, type Filled, type Form, form } from "../form";
import { RECORD } from "../slots/formulas";
import { isDenied } from "./shared";

type Change = Pick<StepOf<"itemsChanged">, "gained" | "lost" | "by" | "allowsOthers" | "except">;

const GENERAL = /\b(row|item|card|entry|result|record|tile)$/;
const isRecord = ({ noun = "item" }: Items): boolean => GENERAL.test(noun) || RECORD.test(noun);
const keyOf = ({ within, noun = "" }: Items): string =>
  looseName(within?.name ? showValue(within.name) : noun.replace(GENERAL, "")).replace(/e?s$|e$/, "");

/** The latest thing that was remembered under these words. One that was taken for a value will do for `isSure`. */
export function rememberedItems(
  said: Items,
  { remembered }: Context,
  isSure: boolean,
): { name: string; items: Items & { part?: string } } | undefined {
  const all = remembered.flatMap(({ name, target, items }) => {
    if (items || !isSure || !target?.name) return items ? { name, items } : [];
    const isNoun = !target.quoted && !target.kind && !target.within && /^\p{Ll}+s$/u.test(showValue(target.name));
    return {
      name,
      items: isNoun ? { noun: showValue(target.name).slice(0, -1) } : { within: { kind: "list" as const, ...target } },
    };
  });
  const named = all.findLast(({ name, items }) => [keyOf(items), keyOf({ noun: name })].includes(keyOf(said)));
  // "The list" and "the rows" are the only collection that was remembered.
  return named ?? (all.length === 1 && keyOf(said) === "" ? all[0] : undefined);
}

function changed(said: Items, change: Change, context: Context, isSure = true): Step | false {
  const earlier = rememberedItems(said, context, isSure);
  if (!earlier || earlier.items.part) return false;
  const isThisPage = said.isThisPage ?? earlier.items.isThisPage;
  return { kind: "itemsChanged", ...earlier.items, isThisPage, since: [{ variable: earlier.name }], ...change };
}

function saidIn({ collection, text }: Filled): Items | false {
  return collection ? !collection.part && collection.items : text ? { within: { name: text } } : {};
}

function changing(change: (slots: Filled) => Change | false, isSure = true): Form["steps"] {
  return (slots, context) => {
    const [said, own] = [saidIn(slots), change(slots)];
    return said && own && !isDenied(slots) && changed(said, own, context, isSure);
  };
}

function remembering({ collection: { items, part, isHeld }, name }: Filled, isSure: boolean): Step | false {
  const as = name ?? (items.within?.name ? showValue(items.within.name) : `${items.noun ?? "item"}s`);
  // "Remember the points" is a value, unless a later line speaks of its items.
  const isCollection = isSure || isHeld || (items.within !== undefined && items.noun !== undefined) || isRecord(items);
  return !part && isCollection && { kind: "rememberItems", ...items, as };
}

const AS = "[(as|and (save|store|call) (it|them) [as]) {name}]";

export const REMEMBERING_ITEMS: Form[] = [
  form(
    ['Remember the "Tasks" list', "Remember the rows in the table as before"],
    `<remember> [the (contents|state) of|what is in] [the current] {collection} ${AS}`,
    (slots) => remembering(slots, false),
  ),
  form(
    'Remember the "Number" column in the "Overdue" table as late',
    `<remember> {columnOf} ${AS}`,
    ({ columnOf, name }) =>
      columnOf.items.noun === "row" && {
        kind: "rememberItems",
        ...columnOf.items,
        part: columnOf.part,
        as: name ?? columnOf.part ?? "",
      },
  ),
  form([], `<remember> (which|what) {collection} are (listed|shown|there) ${AS}`, (slots) => remembering(slots, true)),
  form(
    "Remember the number of rows",
    "<remember> (the (number|count) of {collection}|how many {collection} there are)",
    (slots) => remembering(slots, false),
  ),
];

const IT = "({collection}|{text})";
const HAS = "[{aux}] [has|have] [now]";
const BEFORE = "[than (before|it did [before]|it had [before]|there were [before])]";
const NOTHING_ELSE = "[,] and (nothing else [(has|was|is)] [changed|added|removed]|no others)";

const AS_BEFORE =
  "({be} (unchanged|the same [as before]|as (before|it was))|(has|have|did|does|do|should) not (changed|change))";
const EARLIER = "the (initial|original|previous|earlier|remembered|old) (list|table|items|rows|one|ones)";

function naming(way: "gained" | "lost", verbs: string, done: string): Form[] {
  const named = ({ texts }: Filled, allowsOthers?: true): Change | false =>
    !texts.isEither && { [way]: texts.items, allowsOthers };
  const passive = `({be}|have been) (${done}) ${IT}`;
  return [
    form(
      `The "Tasks" list has ${way} only "Milk"`,
      [
        `${IT} ${HAS} ((${verbs}) (only|just|exactly)|(only|just) (${verbs})) {texts}`,
        `${IT} ${HAS} (${verbs}) {texts} (only|${NOTHING_ELSE})`,
        `(only|just) {texts} (${passive}|({be}|have been) ${way === "gained" ? "(added|new)" : "<gone>"})`,
        `{texts} ${passive} ${NOTHING_ELSE}`,
        `${IT} ({be} [equal to|the same as]|[{aux}] (equal*|match*)) (${EARLIER}|before) [,] ${way === "gained" ? "plus" : "(minus|without|less)"} {texts}`,
        `the only change (to|in) ${IT} is that {texts} ({be}|have been) ${way === "gained" ? "added" : "<gone>"}`,
        `{texts} {be} the only ${way === "gained" ? "new (item|items|row|rows|entry|entries) in" : "(item|items|row|rows|entry|entries) <gone> from"} ${IT}`,
      ],
      changing((slots) => named(slots)),
    ),
    form(
      [],
      `${IT} ${HAS} (${verbs}) {texts}`,
      changing((slots) => named(slots, true)),
    ),
  ];
}

function counting(sign: number, more: string, verbs: string, moved: string, example: string): Form {
  const THINGS = "(item|items|row|rows|entry|entries|card|cards|result|results|{words})";
  return form(
    example,
    [
      `${IT} [{aux}] <show> [exactly] {number} ((${more}) ${THINGS}|${THINGS} (${more})) ${BEFORE}`,
      `${IT} ${HAS} (${verbs}) [exactly] {number} ${THINGS}`,
      `{collection} ${HAS} (${sign > 0 ? "grown|grew|grow*" : "shrunk|shrank|shrink*"}) by {number}`,
      `there {be} [exactly] {number} (${more}) ${THINGS} [in ${IT}] ${BEFORE}`,
      `[the] (number|count) of {collection} ${HAS} (${moved}) by [exactly] {number}`,
    ],
    (slots, context) => {
      const { words, number, collection, text } = slots;
      // "One more overdue task" says more than a count does.
      if (words !== undefined && !/^\p{Ll}+$/u.test(words)) return false;
      const own = words && !collection && !text ? { collection: { items: { noun: words } } } : {};
      const isOfValue = collection && !words && !isRecord(collection.items) && !collection.items.within;
      return changing(() => ({ by: sign * number }), !isOfValue)({ ...slots, ...own }, context);
    },
  );
}

export const COLLECTION_CHANGES: Record<string, Form[]> = {
  "A remembered collection": cued(
    /gain|los[et]|added|new|gone|removed|deleted|more|extra|additional|fewer|less|\bby\b|change|same|before|it was|plus|minus|without|other/,
    [
      form(
        [],
        `${IT} ${HAS} (gained|gain*) only {texts} [,] and [has|have] (lost|lose*) only {others:listed}`,
        changing(
          ({ texts, others }) => !texts.isEither && !others.isEither && { gained: texts.items, lost: others.items },
        ),
      ),
      ...naming("gained", "gained|gain*", "added to"),
      ...naming("lost", "lost|lose*", "<gone> from"),
      counting(
        1,
        "more|extra|additional",
        "gained|gain*|(grown|grew|grow*) by",
        "(gone|went|go*) up|increased|increase*|grown|risen",
        'The "Tasks" list has one more item',
      ),
      counting(
        -1,
        "fewer|less",
        "lost|lose*|(shrunk|shrank|shrink*) by",
        "(gone|went|go*) down|decreased|decrease*|dropped|fallen",
        'The "Tasks" list has 2 fewer items',
      ),
      form(
        'The "Tasks" list is unchanged',
        [`${IT} ${AS_BEFORE}`, `${IT} [{aux}] <show> the same (items|rows|entries) [as before]`],
        changing(() => ({}), false),
      ),
      form(
        'The "Tasks" list is unchanged except for "Milk"',
        [
          `${IT} ${AS_BEFORE} [,] (except [for]|apart from|but for|other than) {texts}`,
          `(except for|apart from|other than) {texts} [,] ${IT} ${AS_BEFORE}`,
        ],
        changing(({ texts }) => !texts.isEither && { except: texts.items }),
      ),
      form(
        [],
        "[the] (number|count) of {collection} ({be} (unchanged|the same [as before])|(has|did|does|should) not (changed|change))",
        changing(() => ({ by: 0 }), false),
      ),
    ],
  ),
};

/** A line that remembers "the products" reads a value, until a later one turns out to speak of their items. */
export function withItemsRemembered(lines: (Step[] | undefined)[]): (Step[] | undefined)[] {
  const all = lines.flatMap((steps) => steps ?? []);
  const upgraded = (step: Step): Step => {
    if (step.kind !== "remember") return step;
    const later = all
      .slice(all.indexOf(step) + 1)
      .filter((other) => other.kind === "itemsChanged")
      .find(({ since }) => showValue(since) === `{{${step.as}}}`);
    if (!later) return step;
    const { noun, within } = later;
    return { kind: "rememberItems", ...(noun && { noun }), ...(within && { within }), as: step.as };
  };
  return lines.map((steps) => steps?.map(upgraded));
}
