import type { Step } from "../../../model/step";
import type { Target } from "../../../model/target";
import { type Filled, type Form, form } from "../form";
import { inside } from "../slots/targets";
import type { Showing } from "../slots/things";
import { groupOf, plain, WHERE } from "./shared";

function counting({ counted, quantity }: Filled, modifiers: Showing = {}, scope?: Target): Step | false {
  const target = inside(counted, scope);
  // "3 items" on a whole page is more likely its words than a count of its list items.
  const isClear =
    target.within !== undefined ||
    target.name !== undefined ||
    !/^(item|card|section|icon|list)$/.test(target.kind ?? "");
  return (
    isClear &&
    !modifiers.not &&
    !/^(column|toast|text|option)$/.test(target.kind ?? "") && { kind: "count", target, ...quantity }
  );
}

const [FIRST, SECOND] = ["{text}", "{second:text}"].map((slot) => `[the] ${slot} [row|card|item]`);

export const LIST_CHECKS: Record<string, Form[]> = {
  Counts: [
    form(
      ["The table has 5 rows", 'The "Tasks" list has at least one item'],
      "(<page>|{region}) [{aux}] <show> {quantity} {counted}",
      (slots) => counting(slots, slots.aux, slots.region),
    ),
    form(
      ['There are 3 "Remove" buttons', "2 rows are shown in the dialog"],
      [
        `there {be} {quantity} {counted} [<shown>] ${WHERE}`,
        `{quantity} {counted} ({be} <shown>|[{aux}] <appear>) ${WHERE}`,
        `[{aux}] see* {quantity} {counted} ${WHERE}`,
      ],
      (slots) =>
        slots.counted.name !== undefined && slots.quantity.number[0] === "0"
          ? false
          : counting(slots, groupOf(slots), slots.place),
    ),
    form(
      "The number of rows in the table is 5",
      "[the] (number|count) of {counted} ({be} [equal to]|[{aux}] equal*) {quantity}",
      (slots) => counting(slots, groupOf(slots)),
    ),
    form(
      'The "Results" table is empty',
      "{region} {be} empty",
      ({ region, be }) =>
        /^(table|list)$/.test(region.kind ?? "") && {
          kind: "count",
          target: { kind: region.kind === "table" ? "row" : "item", within: region },
          how: be.not ? "at least" : "exactly",
          number: [be.not ? "1" : "0"],
        },
    ),
  ],
  Order: [
    form(
      ['"Apples" comes before "Pears"', '"Pears" is listed after "Apples"', '"Total" is below "Tax"'],
      [
        `${FIRST} ({be} [<shown>]|[{aux}] (<appear>|come*)) {sequence} ${SECOND} ${WHERE}`,
        `[{aux}] see* {text} {sequence} {second:text} ${WHERE}`,
      ],
      ({ text, second, sequence: { isReversed, isVertical }, be, aux, place }) =>
        !(be ?? aux)?.not && {
          kind: "order",
          texts: isReversed ? [second, text] : [text, second],
          scope: place,
          ...(isVertical && { isVertical }),
          ...plain(be ?? aux),
        },
    ),
    form(
      'The list shows "One", "Two" and "Three" in that order',
      [
        "(<page>|{region}) [{aux}] <show> {texts} [,] in [that|this] order",
        `{texts} ({be} [<shown>]|[{aux}] <appear>) in (that|this) order ${WHERE}`,
      ],
      ({ texts, region, place, be, aux }) =>
        !(be ?? aux)?.not &&
        !texts.isEither &&
        texts.items.length > 1 && { kind: "order", texts: texts.items, scope: region ?? place },
    ),
    ...(["ascending", "descending"] as const).map((direction) => {
      const words = `([in] ${direction} [order]|${direction === "ascending" ? "alphabetically|[from] a to z|[from] (low|lowest) to (high|highest)" : "[from] z to a|[from] (high|highest) to (low|lowest)"})`;
      return form(
        direction === "ascending"
          ? 'The "Price" column is sorted ascending'
          : 'The table is sorted by "Name" in descending order',
        [`{region} {be} [sorted|ordered] ${words}`, `the (table|rows) {be} (sorted|ordered) by {target} [,] ${words}`],
        ({ region, target, be }) =>
          !be.not &&
          (!region || region.kind === "column") && {
            kind: "sorted",
            column: region ?? { ...target, kind: "column" },
            direction,
          },
      );
    }),
  ],
};
