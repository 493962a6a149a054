import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";

/** Whether some words may only have been typed: the page has not heeded their field, or has a button to save it. */
export function isUnsaved(page: Explorer, span: Span): boolean {
  const SAVES = /^(save|update|apply|submit|confirm|create|ok|cancel)\b/i;
  if (!page.isIn(span, "entry")) return false;
  return (
    page.isIn(span, "typing") ||
    !page.around(span).some(({ item }) => item?.isSure) ||
    page.blocks.some((block) => block.kinds.includes("button") && SAVES.test(page.textOf(block)))
  );
}
