import type { Explorer } from "./explore-map";
import type { Block, Span } from "./map-page";

/** A single comment has no neighbours of its make, but its markup may call it one. A form for a new one is none. */
export function loneItem(page: Explorer, noun: string, scope: Span[]): Block | undefined {
  const isCalled = (block: Block) => block.marks.split(" ").includes(noun) && page.textOf(block).includes("\n");
  const isForm = (block: Block) =>
    page.blocks.some((one) => one.kinds.includes("entry") && page.isWithin(one, [block]));
  const [lone, second] = page.blocks.filter(
    (block) => isCalled(block) && page.isWithin(block, scope) && !isForm(block),
  );
  return second ? undefined : lone;
}
