import { digestOf } from "../../base/digest";
import { fits } from "../mend";
import type { ObservationTable, Row } from "../schema";

export type Stamp = { session_id: string; created_at: string };

/** `about` tells the thing observed from others on its page. */
export type Observed<Table extends ObservationTable> = Omit<Row<Table>, "id" | "item" | keyof Stamp> & {
  about: unknown;
};

/** An id comes from the session and the content alone, so what a session saw twice is one row, wherever it is imported. */
export function stamped<Table extends ObservationTable>(
  table: Table,
  observed: Observed<Table>[],
  stamp: Stamp,
): Row<Table>[] {
  // A selector or a list of steps that had to be cut would be worthless.
  const rows = observed
    .filter((one) => fits(table, one))
    .map(({ about, ...content }) => {
      const { domain, page } = content as { domain?: string; page?: string };
      const [id, item] = [`${stamp.session_id}.${digestOf(content, 10)}`, digestOf([table, domain, page, about])];
      return [id, { ...content, ...stamp, id, item } as unknown as Row<Table>] as const;
    });
  return [...new Map(rows).values()];
}
