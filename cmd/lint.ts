import { EXIT, printable } from "../src/errors";
import { loadProject } from "../src/project/project";
import { type Lint, lint } from "../src/rules/lint";
import { discover } from "../src/run/discover";
import { command } from "./command";

function describe({ lines, asides }: Lint, isVerbose: boolean): string[] {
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
      remarks:
        isVerbose || aside.kind === "note"
          ? [`Read as ${aside.kind === "data" ? "test data" : `a ${aside.kind}`}, and not run.`]
          : [],
    })),
  ];
  const inOrder = entries
    .filter(({ remarks }) => remarks.length > 0)
    .sort((a, b) => a.spec.localeCompare(b.spec) || a.line - b.line);
  const runnable = lines.filter(({ needsAgent }) => !needsAgent).length;
  return [
    ...inOrder.flatMap(({ spec, line, text, remarks }) => [
      `${spec}:${line}  ${text}`,
      ...remarks.map((remark) => `    ${remark}`),
    ]),
    ...(inOrder.length ? [""] : []),
    `The rules can run ${runnable} of ${lines.length} ${lines.length === 1 ? "line" : "lines"}.`,
  ];
}

export default command({
  meta: {
    name: "lint",
    description: "Say which lines the built-in rules cannot run, with no browser",
    example: "zibby lint test-specs --verbose",
  },
  args: {
    specs: {
      type: "positional",
      required: false,
      description: "Spec files, folders or an inline spec (default: test-specs)",
    },
    verbose: { type: "boolean", description: "Also show how every other line is read" },
    strict: { type: "boolean", description: "Exit 2 if the rules cannot run a line" },
    json: { type: "boolean", description: "Print one JSON document" },
  },
  async run({ args, positionals }) {
    const project = await loadProject(process.cwd(), process.env);
    const result = lint(await discover(positionals, project, process.cwd()));
    console.log(
      args.json ? JSON.stringify(result, null, 2) : printable(describe(result, args.verbose ?? false).join("\n")),
    );
    return args.strict && result.lines.some(({ needsAgent }) => needsAgent) ? EXIT.undecided : EXIT.passed;
  },
});
