// A workflow's sessions: making one, copying it, and finding it again.
import { join, relative, sep } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../base/errors";
import type { Project } from "../base/project/project";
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
