// For tests that run users' workflows in the compiled zibby.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Outcome, type RunOptions, runZibby } from "./executable";

const IMPORTS = `import { appendFileSync, existsSync, writeFileSync } from "node:fs"; import { AgentStrategy, callTool, registerStrategy, WorkflowAgent, WorkflowGraph, z } from "@zibby/core";`;

/** A workflow's file, for tempProject(). The usual imports take up its first line. */
export function workflowFile(name: string, code: string): Record<string, string> {
  return { [`.zibby/workflows/${name}/graph.mjs`]: `${IMPORTS}\n${code}` };
}

export type Ran = Outcome & { report: Record<string, unknown>; read(file: string): string };

/** `zibby agent run … --json`. `read` gives a file of its session. */
export async function runAgent(args: string[], options: RunOptions): Promise<Ran> {
  const outcome = await runZibby(["agent", "run", ...args, "--json"], options);
  const report = JSON.parse(outcome.stdout);
  return { ...outcome, report, read: (file) => readFileSync(join(report.sessionPath, file), "utf8") };
}
