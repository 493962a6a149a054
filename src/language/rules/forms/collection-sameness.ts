// One collection against another, on the same page or remembered from an earlier one.
import type { Step } from "../../../model/step";
import type { Quality } from "../../../model/steps/collections";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { cued, type Filled, type Form, form } from "../form";
import type { Several } from "../slots/collections";
import { rememberedItems } from "./collection-changes";
import { isDenied } from "./shared";

const THESE = "({collection}|{columnOf})";
const HAVING = "[(with|whose|where) {part} [is|of] {text}]";
const SAME_ITEMS = "[{aux}] (<show>|hold*) [exactly] the same (items|rows|entries|{words}) as";
const AGREES =
  "({be} ([exactly] the same as|identical to|consistent with|equal to)|[{aux}] (match*|equal*|agree* with))";
const THOSE =
  "[(those|the ones|that) (in|of)] [the remembered] ({name}|{compared:collection}|{comparedColumn:columnOf})";
const IN_ORDER = "[,] in the same order";

function otherOf(
  these: Several,
  { name, compared, comparedColumn }: Filled,
  context: Context,
): { as: string; first: Step[] } | undefined {
  const said: Several | undefined = name ? { items: { noun: name } } : (compared ?? comparedColumn);
  const earlier = said && rememberedItems(said.items, context, false);
  if (earlier && (name || !said.part || said.part === earlier.items.part)) return { as: earlier.name, first: [] };
  // On one page both must be named, or a list could be compared with itself.
  const [own, as] = [these, said].map((one) => showValue(one?.items.within?.name ?? []));
  if (!said || !own || !as || own === as) return;
  return { as, first: [{ kind: "rememberItems", ...said.items, part: said.part, as }] };
}

function same(slots: Filled, context: Context, isInOrder?: true): Step[] | false {
  const { collection, columnOf, part, text, words } = slots;
  const these = collection ?? columnOf;
  const other = otherOf(these, slots, context);
  // "The same overdue invoices" are only some of them.
  if (!other || isDenied(slots) || (words !== undefined && !/^\p{Ll}+$/u.test(words))) return false;
  const having: Quality | undefined = text && { part, how: "is", values: [text] };
  const as = [{ variable: other.as }];
  return [...other.first, { kind: "sameItems", ...these.items, part: these.part, having, as, isInOrder }];
}

const PATTERN = `${THESE} ${HAVING} (${SAME_ITEMS}|${AGREES}) ${THOSE}`;

export const COLLECTION_SAMENESS: Record<string, Form[]> = {
  "Two collections": cued(/same|identical|consistent|equal|match|agree/, [
    form(
      [
        'The "Receipt" table shows the same items as the "Cart" list',
        'The rows in the "Invoices" table with "Status" "Late" match those in the "Overdue" table',
      ],
      PATTERN,
      (slots, context) => same(slots, context),
    ),
    form([], `${PATTERN} ${IN_ORDER}`, (slots, context) => same(slots, context, true)),
  ]),
};
