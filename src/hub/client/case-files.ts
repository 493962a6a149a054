// Specs on a disk into stored cases, and back.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { ZibbyError } from "../../base/errors";
import { InnerPath } from "../../base/hub/names";
import type { Project } from "../../base/project/project";
import { writeWhole } from "../../base/write-whole";
import { readTest } from "../../language/rules/rules";
import { shownPath } from "../../language/spec/files";
import { enteredBy } from "../../model/step";
import type { Test } from "../../model/test";
import { fillValue } from "../../model/value";
import type { NewCase, StoredCase } from "../store/cases";

export type CaseFile = StoredCase["files"][number];

/** The files that a test's literal lines upload, where the runner would find them. */
function fixturesOf(test: Test, root: string): string[] {
  return readTest(test).flatMap((steps = [], index) => {
    const folders = [dirname(resolve(root, test.lines[index]?.file ?? "")), root];
    const names = steps.flatMap((step) => enteredBy(step, "files"));
    return names.flatMap((name) => {
      const paths = folders.map((folder) =>
        resolve(
          folder,
          fillValue(name, (key) => test.data[key] ?? key),
        ),
      );
      const path = paths.find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
      return path ? [shownPath(path, root)] : [];
    });
  });
}

/** Whether a path, which need not exist, is in the folder even once links are followed. */
export function staysIn(folder: string, path: string): boolean {
  return existsSync(path)
    ? `${realpathSync(path)}${sep}`.startsWith(join(realpathSync(folder), sep))
    : staysIn(folder, dirname(path));
}

/** One case for each spec. */
export function casesFrom(tests: Test[], { root }: Project): NewCase[] {
  return [...Map.groupBy(tests, ({ spec }) => spec)].map(([path, own]) => {
    const needed = own.flatMap((test) => [...test.lines, ...test.asides].map(({ file }) => file));
    const paths = [...new Set([path, ...needed, ...own.flatMap((test) => fixturesOf(test, root))])].sort();
    const stray = paths.find((file) => !InnerPath.safeParse(file).success || !staysIn(root, join(root, file)));
    if (stray)
      throw new ZibbyError(
        `${stray}${stray === path ? "" : `, which ${path} needs,`} is hidden or lies outside the project.`,
        `Move it to a plain folder below ${root}.`,
      );
    const title = own.length === 1 && own[0] ? own[0].title : `${basename(path)} (${own.length} tests)`;
    return {
      path,
      title: title.replace(/\p{Cc}+/gu, " ").slice(0, 200),
      files: paths.map((file) => ({ path: file, base64: readFileSync(join(root, file), "base64") })),
    };
  });
}

export function changeOf({ path, base64 }: CaseFile, folder: string): "new" | "same" | "differs" {
  const target = join(folder, path);
  if (!staysIn(folder, target))
    throw new ZibbyError(`${path} leads out of ${folder} through a link.`, "Pull into another folder with --to.");
  if (!existsSync(target)) return "new";
  return statSync(target).isFile() && readFileSync(target, "base64") === base64 ? "same" : "differs";
}

export function writeFiles(files: CaseFile[], folder: string): void {
  for (const { path, base64 } of files) writeWhole(join(folder, path), Uint8Array.fromBase64(base64));
}
