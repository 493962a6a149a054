// A shop's cart: what it holds, and the count on its icon.

import type { Step, StepOf } from "../../../model/step";
import type { Value } from "../../../model/value";
import { cued, type Filled, type Form, form } from "../form";
import { goodsInHand, isAtCart, isAtShelf } from "../slots/goods";
import { CART, isDenied } from "./shared";

const ITEMS = "(item|items|product|products|item(s))";
const ICON = `${CART} (icon|symbol)`;
const COUNT = "(badge [count|number]|count|counter|number|indicator|bubble)";
const BADGE = `(${CART} [icon] [item|items] ${COUNT}|[the] (badge [count|number]|number|count|counter|item count|number of items) (on|in|of|next to|beside) ${CART} [icon|badge])`;
const EITHER = `(${BADGE}|${ICON})`;
const SOME = `[the number|the count|a badge (with|of|showing) [the] [number]|a count of|number|count] {count} [${ITEMS}]`;
const WELL = "[correctly|accordingly|immediately]";
const SAME = "[with [the|its|their] (correct|same|right) {productParts}]";

type Counting = Pick<StepOf<"outcome">, "is" | "verb" | "number">;

function counted(counting: Counting, slots: Filled): Step | false {
  return !isDenied(slots) && { kind: "outcome", noun: "cart's count", ...counting };
}

const exactly = (slots: Filled): Step | false =>
  counted({ is: "counted", number: slots.count, verb: String(slots.count) }, slots);
const hidden: Step = { kind: "outcome", is: "uncounted", noun: "cart's count", verb: "hidden" };
const priced: Step = { kind: "outcome", is: "priced", noun: "price", verb: "the same as in the list" };
const listed = (text: Value): Step => ({
  kind: "fact",
  subject: { ways: [{ text }], is: "quoted" },
  isListed: true,
});
const atCart: Step = { kind: "page", name: ["cart"] };

const TRENDS = [
  { is: "rose", way: "up", verbs: "increase*|increment*|go* up", participles: "increased|incremented" },
  {
    is: "fell",
    way: "down",
    verbs: "decrease*|decrement*|reduce*|go* down",
    participles: "decreased|decremented|reduced",
  },
] as const;

export const CART_CHECKS: Record<string, Form[]> = {
  "The cart": cued(/cart|basket/, [
    form(
      ["The cart badge shows 2"],
      [
        `${EITHER} [{aux}] (show*|display*|read*|indicate*|reflect*) ${SOME}`,
        `${BADGE} ({be} [equal to]|=|:|[{aux}] become*) {count}`,
        `${EITHER} ({be} (updated|changed)|[{aux}] (update*|change*)) (to [show|display]|with|and (show*|display*)) ${SOME}`,
        `${BADGE} ({be} <shown>|[{aux}] <appear>) (with|showing) ${SOME}`,
        `${SOME} ({be} <shown>|[{aux}] <appear>) (on|in|next to|beside) ${EITHER}`,
      ],
      exactly,
    ),
    ...TRENDS.map(({ is, way, verbs, participles }) =>
      form(
        [],
        `${BADGE} ([{aux}] (${verbs})|[{be}] (${participles})) [by {number}|to {count}] ${WELL}`,
        (slots, { remembered }) => {
          const { number, count } = slots;
          const change = counted({ is, number, verb: number ? `${way} by ${number}` : way }, slots);
          // A count that the test has noted is compared with that note.
          return remembered.length === 0 && change && [change, count === undefined ? [] : exactly(slots) || []].flat();
        },
      ),
    ),
    form("The cart badge is updated", `${EITHER} ([{be}] updated|[{aux}] update*) ${WELL}`, (slots) =>
      counted({ is: "recounted", verb: "updated" }, slots),
    ),
    form(
      "The cart badge disappears",
      [
        `${BADGE} ({be} (<hidden>|<gone>|removed|cleared|empty)|[{aux}] <disappear>)`,
        `${ICON} [{aux}] (show*|display*|has|have) no ${COUNT}`,
        `(no ${BADGE} {be} <shown>|there {be} no ${BADGE})`,
      ],
      (slots) => !isDenied(slots) && hidden,
    ),
    form(
      [],
      [`${BADGE} ({be} <shown>|{aux} <appear>)`, `${ICON} {aux} (show|display|have) [a|any] ${COUNT}`],
      (slots) => (isDenied(slots) ? hidden : false),
    ),
    form(
      "The cart is empty",
      [
        `${CART} ({be} (empty|emptied|cleared)|[{aux}] become* empty)`,
        `${CART} [{aux}] (contain*|show*|has|have) no ${ITEMS}`,
      ],
      (slots, { isSetUp }) =>
        !isSetUp && !isDenied(slots) && { kind: "outcome", is: "emptied", noun: "cart", verb: "empty" },
    ),
    // Where it was added from, the product is still shown.
    form(
      [],
      `[the] (product|item) [{be}] [successfully] removed [successfully] from ${CART} [successfully]`,
      ({ be }, context) =>
        isAtShelf(context) && !be?.not && { kind: "outcome", is: "fell", noun: "cart", verb: "down by 1", number: 1 },
    ),
    form(
      [],
      [`${CART} [{aux}] (contain*|show*|has|have) {number} ${ITEMS}`, `there {be} {number} ${ITEMS} in ${CART}`],
      (slots, context) => {
        const { number } = slots;
        if (context.isSetUp || isDenied(slots)) return false;
        const holding: Step = { kind: "outcome", is: "counted", noun: "cart", verb: `holding ${number}`, number };
        const goods = goodsInHand(context);
        if (!isAtCart(context)) return holding;
        return goods.length === number
          ? [atCart, ...goods.map(listed), holding]
          : [atCart, { kind: "itemCount", noun: "item", how: "exactly", number: [String(number)] }];
      },
    ),
    form(
      [],
      [
        `{goodsMeant} ({be} [<shown>]|[{aux}] (appear*|remain*|stay*)) ${WELL} (in|on) ${CART} [page] ${SAME}`,
        `${CART} [page] [{aux}] (show*|display*|list*|contain*) {goodsMeant} ${SAME}`,
      ],
      (slots, context) => {
        const parts = slots.productParts?.filter((part) => part !== "name") ?? [];
        const isPlain = isAtCart(context) && !isDenied(slots) && parts.every((part) => part === "price");
        return isPlain && [atCart, ...slots.goodsMeant.map(listed), ...parts.map(() => priced)];
      },
    ),
  ]),
};
