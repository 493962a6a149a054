// Which files are test files. No other is ever imported.
import { readFileSync, statSync } from "node:fs";
import type { Project } from "../../base/project/project";
import { shownPath } from "../../language/spec/files";
import { isComponentFile, isOwn } from "./sources";

const sourceOf = (path: string): string =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : "";

/** A component is left to the tests that call it, unless `withComponents`. */
export function ownAmong(paths: string[], { root }: Project, withComponents: boolean): string[] {
  return paths.filter((path) => {
    const source = sourceOf(path);
    return isOwn(source) && (withComponents || !isComponentFile(shownPath(path, root), source));
  });
}
