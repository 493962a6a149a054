import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";

/** The lines that are drawn towards one side of a page, or of a part of it. */
export function spansAtEdge(page: Explorer, side: string | undefined, scope: Span[]): Span[] {
  const PAGE_EDGE = 320;
  return scope.flatMap((outer) => {
    // An edge of an edge is a corner of the page.
    const part = page.around(outer).find(({ kinds }) => kinds.some((kind) => /^(form|dialog|sidebar)$/.test(kind)));
    const isLine = page.lines.some(({ from, to }) => from === outer.from && to === outer.to);
    const { top = 0, right = 0, bottom = 0, left = 0 } = ((!isLine && part) || page.blocks[0])?.box ?? {};
    const depth = part && !isLine ? (bottom - top) / 2 : PAGE_EDGE;
    const isThere = (line: Span) => {
      const box = page.around(line)[0]?.box;
      if (!box) return false;
      const across = ((box.left + box.right) / 2 - left) / (right - left);
      const isLow = bottom - box.bottom < depth && box.top - top > bottom - box.bottom;
      return { top: box.top - top < depth, bottom: isLow, left: across < 0.45, right: across > 0.55 }[side ?? ""];
    };
    return page.lines.filter((line) => page.isWithin(line, [outer]) && isThere(line));
  });
}
