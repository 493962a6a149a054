// A workflow's sessions: making one, finding one again, and telling memory of a run.
import { join, relative, sep } from "node:path";
import { z } from "zod";
import { withRemedy, ZibbyError } from "../base/errors";
import type { Project } from "../base/project/project";
import { memoryExists } from "../memory/paths";
import type { Verdict } from "../model/event";
import type { Spending } from "../model/usage";
import { FILES, type SessionInfo } from "../sessions/format";
import { namesIn, SessionReader } from "../sessions/reader";
import { newId, Session, sessionsFolder } from "../sessions/session";

export type Subject = { name: string; file: string };

export const testIdOf = (name: string): string => `workflow:${name}`;

/** Writes session.json and title.txt. */
export function describeSession(
  session: Session,
  project: Project,
  { name, file }: Subject,
  more: Pick<SessionInfo, "workflow" | "parent">,
): SessionInfo {
  const spec = relative(project.root, file).replaceAll(sep, "/");
  const test = { id: testIdOf(name), spec, title: name, tags: [], data: {}, lines: [], asides: [] };
  return session.begin(project, { runId: newId(), test, kind: "workflow", ...more });
}

/** By its id, a unique start of it, or "last", which is this workflow's last. It may be a test's. */
export function openSession(project: Project, name: string, which: string): { session: Session; info: SessionInfo } {
  const opened = Session.open(project, which === "last" ? lastOf(project, name) : which);
  const { id, kind, workflow } = opened.info;
  if (workflow === name) return opened;
  const command = workflow ? `zibby agent run ${workflow}` : kind !== "workflow" && "zibby test";
  throw new ZibbyError(
    `Session ${id} is not a run of the workflow ${name}.`,
    command
      ? `To run a node of it again: ${command} --session ${id} --node <name>`
      : "A script made it: run that again.",
  );
}

function lastOf(project: Project, name: string): string {
  const folder = sessionsFolder(project);
  const Own = z.object({ workflow: z.literal(name) });
  const last = namesIn(folder).findLast((id) => new SessionReader(join(folder, id)).json(FILES.info, Own));
  if (last) return last;
  throw new ZibbyError(`The workflow ${name} has no session yet.`, `Run it first: zibby agent run ${name}`);
}

/** All but what says who the session is and how it ended. */
export function copySession(from: Session, to: Session): void {
  const own = [FILES.info, FILES.outcome, FILES.handoff];
  const others = namesIn(from.path).filter((name) => !own.includes(name));
  to.copyFrom(from, others);
}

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
