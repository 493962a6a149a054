import type { Notation } from "./amount-readings";
import type { Item } from "./describe-item";
import { isPlaceholder } from "./is-placeholder";
import type { Asked } from "./items-having";
import { itemsWith } from "./items-with";
import { meetsBound } from "./meets-bound";
import type { Collection } from "./survey-collections";
import type { Outcome } from "./weigh-collections";

export type Count = { noun?: string; isThisPage?: boolean; how: string; number: string; having?: Asked };

/** Whether there are so many items, or so many that have a quality. */
export function testCount(count: Count, items: Item[], collection: Collection & { notation: Notation }): Outcome {
  const { noun = "item", how, having, isThisPage } = count;
  const { isNamed, isLone, stated } = collection;
  const doubt = (reason: string): Outcome => ({ objection: { reason } });
  // A remembered counter has its words with it, as in "3 pages" or "Cart (3)".
  const [, counter] = /^[\p{L} :]*\(?(?<!\p{L})([\d,]+)\)?(?: \p{L}+)*$/u.exec(count.number) ?? [];
  const wanted = Number((counter ?? count.number).replace(/,(?=\d{3})/g, ""));
  if (!Number.isInteger(wanted)) return doubt(`"${count.number}" is not a whole number.`);
  const counted = itemsWith(having, items, collection);
  if (!Array.isArray(counted)) return counted;
  const total = counted.length;
  if (having?.isDescribed && total === 0) return doubt(`No ${noun} has the words "${having.values[0]}".`);

  const filler = counted.find(({ title }) => isPlaceholder(title));
  if (filler) return doubt(`"${filler.title}" may be no ${noun}.`);

  const holds = meetsBound(how, total - wanted);
  const allowsMore = meetsBound(how, 1);
  if (!isNamed && (items.length === 0 || isLone)) return doubt(`Nothing on the page is called "${noun}".`);
  if (holds && !isNamed && collection.isOfOtherSort)
    return doubt(`There are ${total} side by side, but nothing calls them "${noun}".`);
  // "3 items" may be the page's own words for something else, such as the quantities in a cart.
  const isDisputed = holds
    ? !isThisPage && stated.length > 0 && !stated.includes(total)
    : !isNamed && stated.includes(wanted);
  if (!having && isDisputed) return doubt(`There are ${total} side by side, but the page speaks of ${stated[0]}.`);
  // More items could only raise the count.
  const restsOnAll = allowsMore ? !holds : holds || total < wanted;
  const titles = counted.slice(0, 10).map(({ title }) => `"${title}"`);
  const actual = `${total}${total > 0 ? `: ${titles.join(", ")}` : ""}${total > 10 ? ", …" : ""}`;
  return {
    restsOnAll,
    needsOne: !(holds && allowsMore),
    objection: holds ? undefined : { reason: `The count is ${total}.`, actual, isFalse: true },
  };
}
