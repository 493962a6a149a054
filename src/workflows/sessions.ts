// A workflow's sessions: making one, finding one again, and telling memory of a run.
import { cpSync, existsSync, readdirSync } from "node:fs";
import { relative, sep } from "node:path";
import { explain, ZibbyError } from "../base/errors";
import { readGit } from "../base/project/branch";
import type { Project } from "../base/project/project";
import { memoryExists } from "../memory/paths";
import type { Verdict } from "../model/event";
import type { Usage } from "../model/usage";
import { FILES, newId, SESSION_FORMAT, Session, type SessionInfo, sessionsFolder } from "../sessions/session";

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
  const info: SessionInfo = {
    formatVersion: SESSION_FORMAT,
    id: session.id,
    runId: newId(),
    createdAt: new Date().toISOString(),
    test: { id: testIdOf(name), spec, title: name, tags: [], data: {}, lines: [], asides: [] },
    kind: "workflow",
    git: readGit(project),
    ...more,
  };
  session.write(FILES.info, info, () => true);
  session.writeText(FILES.title, `${name}\n`);
  return info;
}

/** By its id, a unique start of it, or "last", which is this workflow's last. It may be a test's. */
export async function openSession(
  project: Project,
  name: string,
  which: string,
): Promise<{ session: Session; info: SessionInfo }> {
  const opened = await Session.open(project, which === "last" ? await lastOf(project, name) : which);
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

async function lastOf(project: Project, name: string): Promise<string> {
  const folder = sessionsFolder(project);
  for (const id of (existsSync(folder) ? readdirSync(folder) : []).sort().reverse()) {
    const info = await Bun.file(`${folder}/${id}/${FILES.info}`)
      .json()
      .catch(() => undefined);
    if (info?.workflow === name) return id;
  }
  throw new ZibbyError(`The workflow ${name} has no session yet.`, `Run it first: zibby agent run ${name}`);
}

/** All but what says who the session is and how it ended. */
export function copySession(from: Session, to: Session): void {
  const own = [FILES.info, FILES.outcome, FILES.handoff].map((name) => from.file(name));
  cpSync(from.path, to.path, { recursive: true, filter: (path) => !own.includes(path) });
}

export type Spent = { status: Verdict; durationMs: number; tokens: Usage; agent?: string; model?: string };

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
    const { message, hint } = explain(error);
    warn(`This run is not in memory. ${message} ${hint}`);
  }
}
