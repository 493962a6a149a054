import { EXIT, printable } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { type Lint, lint } from "../src/language/rules/lint";
import { discoverAll } from "../src/suite/discover-all";
import { count } from "../src/suite/reports/account";
import type { FileLint } from "../src/suite/test-files/lint";
import { isFileTest } from "../src/suite/test-files/model";
import { command } from "./command";

function fateOf({ kind, isInclude }: Lint["asides"][number]): string {
  if (isInclude) return "Runs the lines of the spec that it stands for.";
  return `Read as ${kind === "data" ? "test data" : `a ${kind}`}, and not run.`;
}

function describe({ lines, asides, problems }: Lint & FileLint, isVerbose: boolean): string[] {
  const entries = [
    ...lines.map(({ suggestion, advice, steps = [], ...line }) => ({
      ...line,
      remarks: [
        ...(suggestion ? [`The rules cannot run this, so it needs an agent. Or try: ${suggestion}`] : []),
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
  const inOrder = entries
    .filter((entry) => entry.remarks.length > 0 || "isProblem" in entry)
    .sort((a, b) => a.spec.localeCompare(b.spec) || a.line - b.line);
  const runnable = lines.filter(({ needsAgent }) => !needsAgent).length;
  const tally = (level: string): string => count(problems.filter((one) => one.level === level).length, level);
  return [
    ...inOrder.flatMap(({ spec, line, text, remarks }) => [
      `${spec}:${line}  ${text}`,
      ...remarks.map((remark) => `    ${remark}`),
    ]),
    ...(inOrder.length ? [""] : []),
    `The rules can run ${runnable} of ${lines.length} ${lines.length === 1 ? "line" : "lines"}.`,
    ...(problems.length ? [`Test files have ${tally("error")} and ${tally("warning")}.`] : []),
  ];
}

export default command({
  meta: {
    name: "lint",
    description: "Check specs and test files, with no browser and without running a step",
    example: "zibby lint test-specs --verbose",
  },
  args: {
    specs: {
      type: "positional",
      required: false,
      description: "Specs, test files, folders or an inline spec (default: test-specs and tests)",
    },
    verbose: { type: "boolean", description: "Also show how every other line is read" },
    strict: { type: "boolean", description: "Exit 2 if the rules cannot run a line, or there is a warning" },
    json: { type: "boolean", description: "Print one JSON document" },
  },
  async run({ args, positionals }) {
    const project = await loadProject(process.cwd(), process.env);
    const tests = await discoverAll(positionals, project, process.cwd(), true);
    const ofSpecs = lint(tests.filter((test) => !isFileTest(test)));
    const files = tests.filter(isFileTest);
    const ofFiles = files.length ? (await import("../src/suite/test-files/lint")).lintFiles(files, project) : undefined;
    const problems = ofFiles?.problems ?? [];
    const result = { ...ofSpecs, lines: [...ofSpecs.lines, ...(ofFiles?.lines ?? [])], problems };
    console.log(
      args.json ? JSON.stringify(result, null, 2) : printable(describe(result, args.verbose ?? false).join("\n")),
    );
    if (problems.some(({ level }) => level === "error")) return EXIT.error;
    return args.strict && (problems.length > 0 || result.lines.some(({ needsAgent }) => needsAgent))
      ? EXIT.undecided
      : EXIT.passed;
  },
});
