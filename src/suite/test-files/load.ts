import { readFileSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { ZibbyError } from "../../base/errors";
import type { Project } from "../../base/project/project";
import { importUserFile } from "../../base/user-file";
import { shownPath } from "../../language/spec/files";
import type { Failure } from "../../model/results";
import type { Line } from "../../model/test";
import { loadFailureFrom, shown, TestFileError } from "./errors";
import type { FileTest, Place } from "./model";
import { ShellScript } from "./shell-script";
import { type Sources, sourcesOf } from "./sources";
import { defined, type TestDefinition } from "./test";
import { asLine, show } from "./text";

const EXPORT_IT = 'A test file has one test: export default test("an_id", { name, steps }).';
/** How JavaScript says that something was used before it was made. */
const TOO_EARLY = /before initialization|uninitialized variable|is not a function/;

/** A file that cannot be loaded gives a test with a fault. One that only exports helpers or a component gives none. */
export async function loadTestFiles(paths: string[], project: Project): Promise<FileTest[]> {
  const tests: FileTest[] = [];
  for (const path of paths) {
    const spec = shownPath(path, project.root);
    const sources = sourcesOf(path);
    try {
      const definition = await definitionIn(realpathSync(path), sources, project);
      if (definition) tests.push(testOf(definition, spec, sources, project));
    } catch (error) {
      const fault = shown(inPlainWords(loadFailureFrom(error, path), sources, project), project.root);
      const program = { requires: [], steps: [], files: sources.files, fault };
      tests.push({ id: spec, spec, title: spec, tags: [], data: {}, lines: [], asides: [], program });
    }
  }
  return tests;
}

async function definitionIn(file: string, { files }: Sources, { env }: Project): Promise<TestDefinition | undefined> {
  // Each test loads its components anew: for --watch, and since Bun reports a module's error only once.
  for (const source of files) delete require.cache[source];
  defined.length = 0;
  const exports = await importTestFile(file, env);
  const definition = defined.find((one) => one === exports.default);
  const stray = defined.find((one) => one !== definition && one.place.file === file);
  if (stray) throw new TestFileError(stray.place, `The test ${stray.id} is not the file's default export.`, EXPORT_IT);
  const isHelper = "default" in exports ? typeof exports.default === "function" : Object.keys(exports).length > 0;
  if (definition || (isHelper && !/export\s+default\s+test\b/.test(readFileSync(file, "utf8")))) return definition;
  const problem = "default" in exports ? "The default export is not a test." : "The file has no default export.";
  throw new TestFileError({ file, line: rowOf(file, /^export\s+default\b/) || 1 }, problem, EXPORT_IT);
}

/** The file cannot end the run, which would look like a pass. */
async function importTestFile(file: string, env: Project["env"]): Promise<Record<string, unknown>> {
  const { exit } = process;
  process.exit = () => {
    throw new ZibbyError("A test file may not call process.exit().", "To leave a test out, give it a requirement.");
  };
  try {
    return await importUserFile(file, { env });
  } finally {
    process.exit = exit;
  }
}

/** From 1, or 0 where there is none. */
function rowOf(file: string, pattern: RegExp): number {
  const rows = readFileSync(file, "utf8").split("\n");
  return rows.findIndex((row) => pattern.test(row)) + 1;
}

function inPlainWords(failure: Failure & Place, { files, cycles }: Sources, { root }: Project): Failure & Place {
  const missing = /^Export named '(\w+)' not found|^Missing '(default)' export/.exec(failure.reason);
  if (missing) {
    // The error does not say who asked for it.
    const row = missing[1] ? new RegExp(`^import\\b.*\\b${missing[1]}\\b`) : /^import\s+\w+\s.*["']\./;
    const file = files.find((one) => rowOf(one, row)) ?? failure.file;
    return { ...failure, file, line: rowOf(file, row) || 1, reason: failure.reason.replace(root + sep, "") };
  }
  if (!TOO_EARLY.test(failure.reason) || !files.includes(failure.file)) return failure;
  const cycle = cycles.find((ring) => ring.includes(failure.file));
  const name = /'([\w$]+)' before/.exec(failure.reason)?.[1];
  const above = readFileSync(failure.file, "utf8").split("\n").slice(0, failure.line).join("\n");
  const within = [...above.matchAll(/([\w$]+)\s*=\s*component\(/g)].at(-1)?.[1];
  const hint = "A component's steps are a fixed list. Put what is shared into a component that calls neither.";
  if (name && name === within) return { ...failure, reason: `The component ${name} calls itself.`, hint };
  if (!cycle) return failure;
  const ring = [...cycle, ...cycle.slice(0, 1)].map((file) => shownPath(file, root)).join(" → ");
  return { ...failure, reason: `A component calls itself: ${ring}.`, hint };
}

function testOf(definition: TestDefinition, spec: string, { files }: Sources, { root }: Project): FileTest {
  const { id, name: title, tags, requires, steps } = definition;
  // A command that cannot take its parameters as data is refused before any step runs.
  for (const { kind, body, place } of steps) if (kind === "shell") new ShellScript(body, place);
  const lines = steps.map(
    ({ kind, name, body, place }): Line => ({
      ...shown(place, root),
      text: kind === "english" ? asLine(body).line : show(name),
      section: "step",
    }),
  );
  return { id: `${spec}#${id}`, spec, title, tags, data: {}, lines, asides: [], program: { requires, steps, files } };
}
