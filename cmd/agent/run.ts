import { relative } from "node:path";
import { defineCommand, type ParsedArgs } from "citty";
import { allOf, refuseTogether, refuseWithout } from "../../src/base/cli/flags";
import { printJson, withStdoutReserved } from "../../src/base/cli/output";
import { EXIT, printable } from "../../src/base/errors";
import { interruptSignal } from "../../src/base/interrupt";
import { loadProject } from "../../src/base/project/project";
import { readPrompt } from "../../src/base/prompt-file";
import { describeUsage } from "../../src/model/usage";
import { Reporter } from "../../src/suite/reporter";
import { seconds } from "../../src/suite/test-rows";
import { type Execution, executeWorkflow, type WorkflowReport } from "../../src/workflows/execute";
import { AGENT_FLAGS, input, name } from "../../src/workflows/flags";
import { parseInput } from "../../src/workflows/input";
import { loadWorkflow } from "../../src/workflows/load";
import { refuseEarlyExit } from "../../src/workflows/unhandled";

const FLAGS = {
  name: { ...name, tooMany: "Give input with --input." },
  input,
  ...AGENT_FLAGS,
  resume: { type: "boolean", description: "Go on where the last run, or that of --session, failed or was stopped" },
  session: { type: "string", valueHint: "id|last", description: "The session to go on with" },
  node: { type: "string", valueHint: "name", description: "Run only this node of the session again" },
  onward: { type: "boolean", description: "Also run the nodes after --node" },
  copy: { type: "boolean", description: "Run --node in a copy of the session" },
  "prompt-file": { type: "string", valueHint: "path", description: "Give --node this prompt; implies --copy" },
  json: { type: "boolean", description: "Print one JSON document; progress goes to stderr" },
} as const;
type Flags = ParsedArgs<typeof FLAGS>;

async function againOf(flags: Flags): Promise<Execution["again"]> {
  const { resume, session, node, onward, copy, "prompt-file": file } = flags;
  const example = `For example: zibby agent run ${flags.name} --session last --node <name>`;
  refuseWithout(flags, "node", ["onward", "copy", "prompt-file"], example);
  refuseTogether(flags, "resume", ["node"], "To go on from a node, add --onward.");
  refuseWithout(flags, "session", ["node"], example);
  if (!resume && !session) return undefined;
  const prompt = file === undefined ? undefined : await readPrompt(file);
  return { session: session ?? "last", node, onward, prompt, copy: copy || prompt !== undefined };
}

function summaryOf(report: WorkflowReport, { screen }: Reporter, agent?: string): string[] {
  const { status, interrupted, failure, nodes, state, durationMs, tokens, workflow, sessionId } = report;
  const last = nodes.findLast(
    ({ status, startedAt = "" }) => status === "done" && nodes.every((other) => (other.startedAt ?? "") <= startedAt),
  );
  const output =
    failure || interrupted || !last ? [] : ["", printable(JSON.stringify(state[last.name] ?? null, null, 2))];
  const verdict = interrupted
    ? "Stopped"
    : { passed: "Finished", failed: "Failed", undecided: "Undecided", error: "Error" }[status];
  const cost = nodes.some((node) => node.tokens) ? `, ${describeUsage(tokens)}` : "";
  const resume = `zibby agent run ${workflow} --resume --session ${sessionId}${agent ? ` --agent ${agent}` : ""}`;
  return [
    ...output,
    ...(failure ? ["", screen.paint("red", printable(failure.reason)), printable(failure.hint)] : []),
    "",
    `${screen.paint(status === "passed" ? "green" : "red", verdict)} after ${seconds(durationMs)}${cost}`,
    screen.paint("gray", relative(process.cwd(), report.sessionPath)),
    ...(report.canResume ? [`To go on from there: ${resume}`] : []),
  ];
}

export default defineCommand({
  meta: {
    description: "Run a workflow once",
    example: [
      `zibby agent run triage --input '{"ticket": "SHOP-1"}' --json`,
      "zibby agent run triage --resume",
      "zibby agent run triage --session last --node summarise --prompt-file better.md",
    ],
  },
  args: FLAGS,
  async run({ args, rawArgs }) {
    const again = await againOf(args);
    const input = await parseInput(allOf("input", rawArgs), process.cwd());
    const project = await loadProject(process.cwd(), process.env);
    const reporter = new Reporter(args.json ? process.stderr : process.stdout, process.env, project.root);
    const report = await withStdoutReserved(args.json, async () => {
      using _ = refuseEarlyExit();
      const workflow = await loadWorkflow(project, args.name);
      using signal = interruptSignal();
      const { agent, model, headless } = args;
      return await executeWorkflow(workflow, { project, reporter, signal, input, agent, model, headless, again });
    });
    reporter.screen.print(summaryOf(report, reporter, args.agent));
    if (args.json) printJson(report);
    return report.interrupted ? EXIT.interrupted : EXIT[report.status];
  },
});
