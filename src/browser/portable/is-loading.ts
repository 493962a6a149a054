import type { Explorer } from "./explore-map";
import type { Listing } from "./listing-of";
import type { Block } from "./map-page";

/** Whether a spinner stands where a list may yet come, or the list itself is marked as busy. */
export function isLoading(page: Explorer, { lists }: Listing): boolean {
  const isAtEdge = (block?: Block): boolean =>
    block !== undefined &&
    (block.kinds.some((kind) => /^(navigation|header|footer|sidebar|control)$/.test(kind)) ||
      isAtEdge(page.blocks[block.parent]));
  const items = lists.flat();
  return page.blocks
    .filter((block) => block.kinds.includes("busy") && !isAtEdge(block))
    .some((busy) => items.length === 0 || items.some((item) => page.isWithin(item, [busy])));
}
