import { existsSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { Catalog } from "./catalog";
import { matcher } from "./listing";
import type { Query, Row } from "./row";

/** A test's id or file is taken as it is; other words are looked for in its id, path and title. */
export async function findRuns(
  catalog: Catalog,
  { test, ...query }: Query,
  wanted: number,
  root: string,
): Promise<Row[]> {
  const name = test && existsSync(test) ? relative(root, resolve(test)).replaceAll(sep, "/") : test;
  if (!name || (await catalog.find(matcher({ test: name }), 1)).length > 0)
    return catalog.find(matcher({ ...query, test: name }), wanted);
  const fits = matcher(query);
  const isNamed = ({ testId, spec, title }: Row): boolean =>
    `${testId}\n${spec}\n${title}`.toLowerCase().includes(name.toLowerCase());
  return catalog.find((row) => fits(row) && isNamed(row), wanted);
}
