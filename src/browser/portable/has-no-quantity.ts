import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";
import { recordHolding } from "./record-holding";
import { valuesLabelled } from "./values-labelled";

/** Whether the row or card with this name has a quantity of 0: under that label, in its one field, or as "× 0". */
export function hasNoQuantity(page: Explorer, name: Span): boolean {
  const { item } = recordHolding(page, name);
  if (!item) return false;
  const labelled = ["quantity", "qty"].flatMap((label) => valuesLabelled(page, label, [item]));
  const fields = page.blocks.filter((block) => block.kinds.includes("entry") && page.isWithin(block, [item]));
  const values = [...labelled, ...(fields.length === 1 ? fields : [])];
  return (
    values.some((value) => /^\D*0\D*$/.test(page.textOf(value))) ||
    /(^|\s)([x×] ?0|0 ?[x×])(\s|$)/.test(page.textOf(item))
  );
}
