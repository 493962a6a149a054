// `zibby lint`: specs and test files together, and the findings in words.

import type { Project } from "../base/project/project";
import { counted } from "../base/table";
import { type Lint, lint } from "../language/rules/lint";
import { readTest } from "../language/rules/rules";
import { flawIn } from "../model/step";
import type { Test } from "../model/test";
import { lacksOf } from "../runner/lacks";
import { missingArguments } from "./missing-arguments";
import type { FileLint, LintProblem } from "./test-files/lint";
import { isFileTest } from "./test-files/model";

function flawsOf(test: Test, project: Project): LintProblem[] {
  const read = readTest(test);
  const lacks = lacksOf(test, read, project).map(({ line: { file, line }, ...lack }) => ({
    spec: file,
    line,
    ...lack,
  }));
  const flaws = test.lines.flatMap(({ file, line }, index) => {
    const message = flawIn(read[index]);
    return message ? [{ spec: file, line, level: "error" as const, message }] : [];
  });
  const { fault } = test;
  if (!fault) return [...flaws, ...lacks];
  const message = `This test ends undecided, since ${fault.reason}`;
  return [{ spec: fault.file, line: fault.line, level: "warning", message, hint: fault.hint }, ...flaws, ...lacks];
}

export async function lintTests(tests: Test[], project: Project): Promise<Lint & FileLint> {
  const specs = tests.filter((test) => !isFileTest(test));
  const ofSpecs = lint(specs);
  const files = tests.filter(isFileTest);
  const ofFiles = files.length ? (await import("./test-files/lint")).lintFiles(files, project) : undefined;
  const lacking = specs.flatMap((test) => [...missingArguments(test, project), ...flawsOf(test, project)]);
  const once = new Map(lacking.map((problem) => [JSON.stringify(problem), problem]));
  const problems = [...once.values(), ...(ofFiles?.problems ?? [])];
  return { ...ofSpecs, lines: [...ofSpecs.lines, ...(ofFiles?.lines ?? [])], problems };
}

function fateOf({ kind, isInclude }: Lint["asides"][number]): string {
  if (isInclude) return "Runs the lines that it stands for.";
  return `Read as ${kind === "data" ? "test data" : `a ${kind}`}, and not run.`;
}

export function describeLint({ lines, asides, problems }: Lint & FileLint, isVerbose?: boolean): string[] {
  const entries = [
    ...lines.map(({ unread, suggestion, advice, steps = [], readings, ...line }) => ({
      ...line,
      remarks: [
        ...(unread ? [`Not understood: ${unread}`] : []),
        ...(suggestion ? [`The rules cannot run this, so it needs an agent. Or try: ${suggestion}`] : []),
        ...(readings
          ? [`Reads if the page has these names: ${readings.slice(0, isVerbose ? undefined : 1).join(", or: ")}`]
          : []),
        ...(isVerbose ? steps.map((step) => `→ ${step}`) : []),
        ...(advice ? [advice] : []),
      ],
    })),
    ...asides.map((aside) => ({
      ...aside,
      remarks: isVerbose || (aside.kind === "note" && !aside.isInclude) ? [fateOf(aside)] : [],
    })),
    ...problems.map(({ level, message, hint, ...place }) => ({
      ...place,
      text: `${level}: ${message}`,
      remarks: hint ? [hint] : [],
      isProblem: true,
    })),
  ];
  const sheetOf = (entry: object): string => ("sheet" in entry && entry.sheet ? ` [${entry.sheet}]` : "");
  const inOrder = entries
    .filter((entry) => entry.remarks.length > 0 || "isProblem" in entry)
    .sort((a, b) => a.spec.localeCompare(b.spec) || sheetOf(a).localeCompare(sheetOf(b)) || a.line - b.line);
  const runnable = lines.filter(({ needsAgent }) => !needsAgent).length;
  const unsettled = lines.filter(({ readings }) => readings).length;
  const tally = (level: string): string => counted(problems.filter((one) => one.level === level).length, level);
  return [
    ...inOrder.flatMap(({ spec, line, text, remarks, ...entry }) => [
      `${spec}:${line}${sheetOf(entry)}  ${text}`,
      ...remarks.map((remark) => `    ${remark}`),
    ]),
    ...(inOrder.length ? [""] : []),
    `The rules can run ${runnable} of ${lines.length} ${lines.length === 1 ? "line" : "lines"}.`,
    ...(unsettled ? [`${unsettled} of them only if the page has the names.`] : []),
    ...(problems.length ? [`Found ${tally("error")} and ${tally("warning")}.`] : []),
  ];
}
