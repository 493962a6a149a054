// What a line may choose from when it says "any product".

import { describeItem } from "../portable/describe-item";
import { indexDrawnText } from "../portable/index-drawn-text";
import { everythingIn, inOneLook, textOf } from "./dom";
import { keepElement } from "./entries";
import { listingsOf, plainListings } from "./listings";
import { wholePage } from "./misses/places";

const MOST = 12;
const SOLD_OUT = /\b(out of stock|sold out|unavailable)\b/i;

/** The title of each of the first things that the page lists, and the element that shows it. */
export function choices(noun: string): { id: number; title: string; isSoldOut: boolean }[] {
  return inOneLook(() => {
    const roots = wholePage();
    const [listing] = [...listingsOf(noun, roots), ...plainListings(roots)];
    const drawn = indexDrawnText(roots);
    return (listing?.items ?? []).slice(0, MOST).flatMap((item) => {
      const { title } = describeItem(item, [], drawn);
      const element = everythingIn([item]).findLast((one) => title !== "" && textOf(one) === title);
      return element ? { id: keepElement(element), title, isSoldOut: SOLD_OUT.test(textOf(item)) } : [];
    });
  });
}
