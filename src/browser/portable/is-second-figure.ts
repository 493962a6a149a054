import type { Explorer } from "./explore-map";
import { fitOfLabel } from "./fit-of-label";
import type { Span } from "./map-page";

/** Whether a count only follows the one that its cell has for a label, as a remark: "1, only 3 in stock". */
export function isSecondFigure(page: Explorer, count: Span, label: string): boolean {
  const cell = page.around(count).find(({ tag }) => tag === "td");
  if (!cell?.name || !/^\d+$/.test(page.textOf(count))) return false;
  const first = /(?<=^[^\p{L}\d]*)\d+,?\s/u.exec(page.text.slice(cell.from, count.from));
  if (!first || fitOfLabel(label, page.topics)(cell.name) === undefined) return false;
  const from = cell.from + first.index;
  return !page.isIn({ from, to: from + 1 }, "struck");
}
