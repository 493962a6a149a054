import { existsSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { Catalog } from "./catalog";
import { matcher, withFlakiness } from "./listing";
import type { Query, Row } from "./row";

/** A test's id or file is taken as it is; other words are looked for in its id, path and title. */
export async function findRuns(
  catalog: Catalog,
  { test, ...query }: Query,
  wanted: number,
  root: string,
): Promise<Row[]> {
  const name = test && existsSync(test) ? relative(root, resolve(test)).replaceAll(sep, "/") : test;
  const find = async (fits: (row: Row) => boolean): Promise<Row[]> => {
    if (query.status === "flaky") return (await catalog.all()).filter(fits).slice(0, wanted);
    const found = await catalog.find(fits, wanted);
    // As in Studio's list, a pass is held against the sessions that have been read.
    const marked = new Map(withFlakiness(catalog.soFar()).map((row) => [row.id, row]));
    return found.map((row) => marked.get(row.id) ?? row);
  };
  if (!name || (await catalog.find(matcher({ test: name }), 1)).length > 0)
    return find(matcher({ ...query, test: name }));
  const fits = matcher(query);
  const isNamed = ({ testId, spec, title }: Row): boolean =>
    `${testId}\n${spec}\n${title}`.toLowerCase().includes(name.toLowerCase());
  return find((row) => fits(row) && isNamed(row));
}
