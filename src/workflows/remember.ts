import { withRemedy } from "../base/errors";
import type { Project } from "../base/project/project";
import { memoryExists } from "../memory/paths";
import type { Verdict } from "../model/event";
import type { Spending } from "../model/usage";
import type { SessionInfo } from "../sessions/format";

export type Spent = Spending & { status: Verdict; durationMs: number; model?: string };

/** Adds one run to the project's memory, if it has one. A fault costs only a warning. */
export async function remember(
  project: Project,
  { test, runId }: SessionInfo,
  id: string,
  spent: Spent,
  warn: (text: string) => void,
): Promise<void> {
  if (!memoryExists(project.root)) return;
  const [{ Memory }, { runRows }] = await Promise.all([import("../memory/memory"), import("../memory/learn/run-rows")]);
  const createdAt = new Date(Date.now() - spent.durationMs).toISOString();
  try {
    using memory = await Memory.open({ root: project.root, env: project.env, warn }, { create: true });
    memory.add(
      runRows({ ...spent, id, runId, createdAt, kind: "workflow", testId: test.id, spec: test.spec, domain: "" }),
    );
    await memory.commit(`Workflow ${test.title}: ${spent.status}`);
  } catch (error) {
    warn(`This run is not in memory. ${withRemedy(error)}`);
  }
}
