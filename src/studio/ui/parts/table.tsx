import type { ComponentChildren, VNode } from "preact";

export type Column<Row> = { title: string; cell(row: Row): ComponentChildren; class?: string };

type Props<Row> = {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf?(row: Row): string;
  isMarked?(row: Row): boolean;
};

export function Table<Row>({ label, columns, rows, keyOf, isMarked }: Props<Row>): VNode {
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.title} scope="col" class={column.class}>
              {column.title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf?.(row) ?? index} class={isMarked?.(row) ? "marked" : undefined}>
            {columns.map((column) => (
              <td key={column.title} class={column.class}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
