import { boxOf, closest, innermost, lineage, select, textOf, view } from "./dom";
import { KINDS } from "./kinds";

const { cell, columnHeader, row } = KINDS;

function isUnder(element: Element, header: Element): boolean {
  const [box, { left, right }] = [boxOf(element), boxOf(header)];
  const middle = box.left + box.width / 2;
  return middle > left && middle < right;
}

/** Rows of data: no header, no footer, and no row that only says "nothing here" across all columns. */
export function dataRows(roots: Element[]): Element[] {
  return select(roots, row.css).filter((candidate) => {
    const cells = [...candidate.children];
    const isNotice = cells.length === 1 && Number(cells[0]?.getAttribute("colspan")) > 1;
    const isHeader =
      select([candidate], columnHeader.css).length > 0 &&
      select([candidate], "tbody > tr > td, [role=cell], [role=gridcell]").length === 0;
    return !isNotice && !isHeader && !closest(candidate, "thead, tfoot") && view(candidate).seen;
  });
}

/** Columns go by position on the screen, which also serves grids whose header is a table of its own. */
export function cellsUnder(header: Element): Element[] {
  const table = closest(header, KINDS.table.css) ?? header;
  const rows =
    lineage(table)
      .slice(0, 4)
      .map((around) => dataRows([around]))
      .find((found) => found.length > 0 || table.querySelector("tbody")) ?? [];
  return innermost(select(rows, cell.css).filter((candidate) => isUnder(candidate, header)));
}

const headersOf = new WeakMap<Element, Element[]>();

export function headerTextOf(element: Element): string | undefined {
  const [own, table] = [closest(element, cell.css), closest(element, KINDS.table.css)];
  if (!own || !table) return;
  if (!headersOf.get(table)?.[0]?.isConnected) headersOf.set(table, select([table], columnHeader.css));
  const header = headersOf.get(table)?.findLast((candidate) => candidate !== own && isUnder(own, candidate));
  return header && textOf(header);
}
