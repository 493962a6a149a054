import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { ZibbyError } from "../../base/errors";
import type { Handles } from "../../runner/handles";
import type { TestBrowser } from "./browser/test-browser";
import { errorAt } from "./errors";
import type { Requirement } from "./model";
import { ShellScript } from "./shell-script";
import { cannotRun, lastRows } from "./shell-step";
import { fill } from "./text";
import { baseUrlOf, givenValues, timeLimit, type Workspace } from "./workspace";

export type Parts = { handles: Handles; workspace: Workspace; browser(): Promise<TestBrowser>; signal: AbortSignal };

/** Why the test is inactive, if it is. Whatever keeps a requirement from being checked is an error. */
export async function firstLack(requires: Requirement[], parts: Parts): Promise<string | undefined> {
  for (const requirement of requires) {
    const lack = await lackOf(requirement, parts).catch((error) => {
      throw parts.signal.aborted ? parts.signal.reason : errorAt(requirement.place, error);
    });
    parts.signal.throwIfAborted();
    if (lack) return lack;
  }
}

async function lackOf(need: Requirement, { handles, workspace, browser, signal }: Parts): Promise<string | undefined> {
  if ("env" in need) return givenValues(handles)[need.env] ? undefined : `The variable ${need.env} is not set.`;
  if ("file" in need)
    return existsSync(resolve(handles.project.root, need.file)) ? undefined : `There is no file ${need.file}.`;
  if ("page" in need)
    return (await browser()).lacks({ page: fill(need.page, baseUrlOf(handles)), element: need.element }, signal);
  const script = new ShellScript(need.command, need.place);
  using limit = timeLimit(signal, need.timeoutMs);
  const { shell } = await workspace.execute(script, limit);
  if (shell.exitCode === 0) return;
  limit.throwIfAborted();
  const said = lastRows(shell.output).slice(-1).join("");
  const broken = cannotRun(shell, script, workspace.env);
  if (broken) throw new ZibbyError(`The requirement cannot be checked. ${broken.reason}`, said || (broken.hint ?? ""));
  return `The required command exited with ${shell.exitCode}: ${shell.command}${said && ` (${said})`}`;
}
