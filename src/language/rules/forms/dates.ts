import { isOneOf } from "../../../model/element-kinds";
import type { Step } from "../../../model/step";
import { OPPOSITE_BOUNDS } from "../../../model/steps/collections";
import type { Comparison } from "../../../model/steps/kind";
import { cued, type Filled, type Form, form } from "../form";
import { holds, isDenied, modifiersOf, plain } from "./shared";

const OF_DAYS = /day|tomorrow|date|week|fortnight|month|year|future|past/;

export const DATE_INPUT: Record<string, Form[]> = {
  "Entering dates": cued(OF_DAYS, [
    form(
      ['Set "Due" to 7 days from today', "Enter tomorrow's date in the Start field", 'Pick yesterday as "From"'],
      [
        "(set*|change*|update*|move*) [<valueOf>] {dated} (to|as|for) {day}",
        "<fill> {dated} (with|as|:) {day}",
        "(<type>|<select>|set*) {day} <into> {dated}",
        "(<type>|<select>) {dated} (as|:) {day}",
        "(in|into|for) {dated} [,] [<actor>] (<type>|<select>) {day}",
      ],
      ({ dated: target, day }) =>
        (!target.kind || target.phrase !== undefined || isOneOf(target.kind, "field", "cell")) && {
          kind: "fill",
          target,
          value: day,
          isDay: true,
        },
    ),
  ]),
};

function dating({ dated: target, day, be, aux }: Filled, relation: Comparison): Step | false {
  const { not, ...modifiers } = plain(be ?? aux);
  const opposite = not && OPPOSITE_BOUNDS[relation];
  return { kind: "date", target, day, ...modifiers, ...(opposite ? { how: opposite } : { how: relation, not }) };
}

const TODAY = [{ variable: "today" }];

export const DATE_CHECKS: Record<string, Form[]> = {
  Dates: cued(OF_DAYS, [
    form(
      ["The page shows today's date", 'The row for "Ada" shows yesterday\'s date'],
      [
        "(<page>|{region}) [{aux}] <show> {day}",
        "{day} ({be} <shown>|[{aux}] <appear>) [<onPage>|{place}]",
        "[{aux}] see* {day} [<onPage>|{place}]",
      ],
      (slots) => {
        const target = slots.region ?? slots.place;
        return (
          !isDenied(slots) && {
            kind: "date",
            target,
            how: "exactly",
            day: slots.day,
            isAmongOthers: !target || holds(target) || undefined,
            ...modifiersOf(slots),
          }
        );
      },
    ),
    form(
      ['"Due on" is 7 days from today', '"Created" shows today\'s date', '"Expires" is in 2 weeks'],
      "[<valueOf>] {dated} ({be} [set to|equal to|on|dated|shown as]|[{aux}] (show*|display*|say*|read*|equal*|match*|contain*|default* to|(has|have) [the value])) {day}",
      (slots) => dating(slots, "exactly"),
    ),
    ...(
      [
        ['"Due" is after today', "after|later than", "more than"],
        ['"Paid on" is before tomorrow', "before|earlier than", "fewer than"],
        ['"Start" is on or after today', "on or after|no earlier than", "at least"],
        ['"End" is no later than 30 days from today', "on or before|no later than", "at most"],
      ] as const
    ).map(([example, words, how]) => form(example, `{dated} {be} (${words}) {day}`, (slots) => dating(slots, how))),
    form('"Renews" is in the future', "{dated} {be} in the future", (slots) =>
      dating({ ...slots, day: TODAY }, "more than"),
    ),
    form('"Joined" is in the past', "{dated} {be} in the past", (slots) =>
      dating({ ...slots, day: TODAY }, "fewer than"),
    ),
  ]),
};
