import { explain } from "../../base/errors";
import { interruptSignal } from "../../base/interrupt";
import { messages } from "../../base/messages";
import { loadProject } from "../../base/project/project";
import { writeWhole } from "../../base/write-whole";
import { Reporter } from "../../suite/reporter";
import { executeWorkflow } from "../../workflows/execute";
import { loadWorkflow } from "../../workflows/load";
import { placesIn, type Report, type Task } from "./protocol";

/** The report is a file, so that nothing the workflow prints can pass for it. */
export async function workOnJob(): Promise<void> {
  const task: Task = await Bun.stdin.json();
  const report = await run(task).catch((error): Report => {
    const { message, hint } = explain(error);
    messages.error(`${message}\n${hint}`);
    return { status: "error", reason: message };
  });
  writeWhole(placesIn(task.folder).report, JSON.stringify(report));
}

async function run({ name, input, secrets }: Task): Promise<Report> {
  const project = await loadProject(process.cwd(), process.env);
  // A deployment by plain HTTP may name secrets that its config does not, and the session must hide them too.
  project.config.secrets.push(...secrets);
  const reporter = new Reporter(process.stdout, process.env, project.root);
  const workflow = await loadWorkflow(project, name);
  using signal = interruptSignal();
  const report = await executeWorkflow(workflow, { project, reporter, signal, input, headless: true });
  const { status, failure, state, interrupted } = report;
  if (failure) reporter.warn(`${failure.reason}\n${failure.hint}`);
  return { status, state, reason: interrupted ? "Its process was told to stop." : failure?.reason };
}
