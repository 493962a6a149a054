// A shell step, and what its exit code means.
import type { Env } from "../../base/environment";
import type { Failure, LineResult, ShellResult } from "../../model/results";
import type { Problem } from "../../model/unmet";
import { syntaxErrorIn } from "./bash";
import type { CurrentStep, StepOutcome } from "./browser/outcome";
import type { TestBrowser } from "./browser/test-browser";
import { doubtsAbout } from "./doubts";
import { failureFrom } from "./errors";
import type { Program } from "./model";
import { ShellScript } from "./shell-script";
import { timeLimit, type Workspace } from "./workspace";

const SHOWN = { rows: 15, width: 300 };

export type Settled = Pick<StepOutcome, "status"> & { findings: Partial<LineResult>; problem?: Failure };

export function lastRows(output: string): string[] {
  const rows = output.split(/[\r\n]+/).filter((row) => row.trim());
  return rows.slice(-SHOWN.rows).map((row) => row.slice(0, SHOWN.width));
}

/** Why a command says nothing about the app. */
export function cannotRun({ exitCode }: ShellResult, { code }: ShellScript, env: Env): Problem | undefined {
  if (exitCode === null) return { reason: "The command was ended by a signal." };
  if (exitCode === 127)
    return { reason: "A program was not found.", hint: "Install it, on PATH or as a package of the project." };
  if (exitCode === 126) return { reason: "A program could not be started.", hint: "Make it executable: chmod +x" };
  const syntax = exitCode === 2 && syntaxErrorIn(code, env);
  return syntax ? { reason: `Bash cannot read the command: ${syntax}`, hint: "zibby lint finds these." } : undefined;
}

export async function runShellStep(
  step: Program["steps"][number],
  current: CurrentStep,
  { browser, workspace, env }: { browser: TestBrowser; workspace: Workspace; env: Env },
): Promise<Settled> {
  const script = new ShellScript(step.body, step.place);
  using signal = timeLimit(current.signal, step.timeoutMs);
  browser.beginShell({ ...current, signal });
  const { shell, stoppedAt } = await workspace
    .execute(script, signal, { ...browser.env, ...env })
    .catch(async (error) => {
      await browser.endShell(null);
      throw error;
    });
  const outcome = await browser.endShell(shell.exitCode);
  const findings = { ...outcome.findings, shell };
  const output = lastRows(shell.output);
  if (shell.exitCode === null && signal.aborted) {
    const status = current.signal.aborted ? "error" : "failed";
    return { status, findings, problem: { ...failureFrom(signal.reason), output } };
  }
  if (shell.exitCode === 0) {
    const doubts = outcome.problem ? [] : doubtsAbout(script, step.phase);
    if (doubts.length === 0) return { ...outcome, findings };
    const hint =
      "Its exit code says nothing of the app. Rewrite the check, or move tidying up that may fail to the teardown.";
    return { status: "undecided", findings, problem: { reason: doubts.join(" "), hint, output } };
  }
  // A `zibby step` line has said more than an exit code can.
  if (outcome.problem) return { ...outcome, findings };
  const broken = cannotRun(shell, script, workspace.env);
  const reason = `The command exited with ${shell.exitCode}${stoppedAt ? ` at: ${stoppedAt}` : "."}`;
  return { status: broken ? "error" : "failed", findings, problem: { reason, ...broken, output } };
}
