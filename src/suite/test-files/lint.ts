// Checks test files without running a step.
import type { Project } from "../../base/project/project";
import { type LintedLine, lint } from "../../language/rules/lint";
import { shownPath } from "../../language/spec/files";
import { Secrets } from "../../sessions/secrets";
import { syntaxErrorIn } from "./bash";
import { doubtsAbout, onlyPrints } from "./doubts";
import { maskAll } from "./mask";
import type { FileTest, Place, Text } from "./model";
import { ShellScript } from "./shell-script";
import { argumentsIn } from "./text";

/** An `error` keeps the test from running. */
export type LintProblem = { spec: string; line: number; level: "error" | "warning"; message: string; hint?: string };

export type FileLint = { lines: LintedLine[]; problems: LintProblem[] };

function linesOf(test: FileTest): LintedLine[] {
  const { steps } = test.program;
  const english = lint([{ ...test, lines: test.lines.filter((_, index) => steps[index]?.kind === "english") }]).lines;
  return test.lines.map(({ file: spec, line, text }, index) => {
    const kind = steps[index]?.kind;
    const read = english.find((one) => one.spec === spec && one.line === line && one.text === text);
    return (kind === "english" && read) || { spec, line, text, needsAgent: kind === "agent" };
  });
}

function problemsOf(
  { spec, program }: FileTest,
  root: string,
  syntaxError: (code: string) => string | undefined,
): LintProblem[] {
  const { fault, requires, steps } = program;
  if (fault)
    return [
      { spec: fault.file ?? spec, line: fault.line ?? 1, level: "error", message: fault.reason, hint: fault.hint },
    ];
  const at = ({ file, line }: Place, level: LintProblem["level"], message: string): LintProblem => ({
    spec: shownPath(file, root),
    line,
    level,
    message,
  });
  const ofCommand = (text: Text, place: Place, phase: string): LintProblem[] => {
    const script = new ShellScript(text, place);
    const error = syntaxError(script.code);
    if (error) return [at(place, "error", `Bash cannot read the command: ${error}`)];
    const doubts = [...doubtsAbout(script, phase), phase === "steps" && onlyPrints(script)];
    return doubts.flatMap((doubt) => (doubt ? at(place, "warning", doubt) : []));
  };
  const unset = requires.some((one) => "env" in one) ? [] : steps.flatMap(({ body }) => argumentsIn(body));
  return [
    ...requires.flatMap((one) => ("command" in one ? ofCommand(one.command, one.place, "requires") : [])),
    ...steps.flatMap(({ kind, body, place, phase }) => (kind === "shell" ? ofCommand(body, place, phase) : [])),
    ...unset.flatMap(({ name, value, place }) =>
      value ? [] : [at(place, "warning", `The parameter "${name}" is undefined here, which would stop the test.`)],
    ),
  ];
}

/** What a component shares among tests is listed once. */
const once = <T>(items: T[]): T[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];

export function lintFiles(tests: FileTest[], project: Project): FileLint {
  const secrets = new Secrets();
  const values = { ...project.env, ...project.config.variables };
  for (const test of tests) maskAll(test, values, { project, settings: { secrets: [] }, session: { secrets } });
  const known = new Map<string, string | undefined>();
  const syntaxError = (code: string): string | undefined =>
    known.getOrInsertComputed(code, () => syntaxErrorIn(code, project.env));
  const found = {
    lines: once(tests.flatMap(linesOf)),
    problems: once(tests.flatMap((test) => problemsOf(test, project.root, syntaxError))),
  };
  return secrets.redactJson(found, (key) => key === "spec" || key === "level");
}
