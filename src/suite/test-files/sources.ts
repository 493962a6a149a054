// What can be told of a file without running it.
import { readFileSync, realpathSync } from "node:fs";
import { dirname } from "node:path";

const OWN = "@zibby/testing";
const OTHER_RUNNER = /^(vitest|@jest\/globals|@playwright\/test|playwright\/test|node:test|bun:test|mocha|ava)$/;
const IMPORT_ROW = /^\s*(?:import\b[^"'\n]*|\}\s*from\s*)["']([^"'\n]+)["']/gm;
const transpiler = new Bun.Transpiler({ loader: "ts" });

function importsIn(source: string): string[] {
  try {
    return transpiler.scanImports(source).map(({ path }) => path);
  } catch {
    // A test with a syntax error must still be found, to be reported.
    return [...source.matchAll(IMPORT_ROW)].map(([, name = ""]) => name);
  }
}

/** Whether zibby may import the file. Another runner's test is never its own, even if it tests a component. */
export function isOwn(source: string): boolean {
  const names = source.includes(OWN) ? importsIn(source) : [];
  return names.includes(OWN) && !names.some((name) => OTHER_RUNNER.test(name));
}

/** Components are loaded by the tests that call them. Tests of an app's components may share their folder. */
export function isComponentFile(file: string, source: string): boolean {
  return /(^|\/)components\//.test(file) && !/(?<![.\w])test\s*\(\s*["'`]/.test(source);
}

export type Sources = {
  /** The file and all of the project's that it imports, directly or not. */
  files: string[];
  /** Files that import each other in a ring. */
  cycles: string[][];
};

export function sourcesOf(path: string): Sources {
  const files = new Set<string>();
  const cycles: string[][] = [];
  const visit = (file: string, chain: string[]): void => {
    if (chain.includes(file)) cycles.push(chain.slice(chain.indexOf(file)));
    if (files.has(file)) return;
    files.add(file);
    if (/\.[mc]?[tj]sx?$/.test(file)) for (const next of localImports(file)) visit(next, [...chain, file]);
  };
  visit(realpathSync(path), []);
  return { files: [...files], cycles };
}

function localImports(file: string): string[] {
  return importsIn(readFileSync(file, "utf8")).flatMap((name) => {
    try {
      const path = Bun.resolveSync(name, dirname(file));
      return path === name || /[\\/]node_modules[\\/]/.test(path) ? [] : [realpathSync(path)];
    } catch {
      // Importing the file tells what is wrong.
      return [];
    }
  });
}
