// Deletes old sessions. A run in progress leaves a mark, which protects every session from its first one on.
import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { outputFolder, prepareOutput } from "../base/project/output";
import type { Project } from "../base/project/project";
import { MADE_UP_ID } from "../model/run-id";
import { SESSION_FORMAT } from "./format";
import { namesIn, SessionReader } from "./reader";
import { sessionsFolder } from "./session";

const DAY_MS = 86_400_000;

const marksFolder = (project: Project): string => join(outputFolder(project), "running");
/** The names of sessions and of marks start with their time. */
export const timeOf = (name: string): number => Number.parseInt(name, 10);

export function markRunning(project: Project, since: number): Disposable {
  const mark = join(marksFolder(project), `${since}_${process.pid}`);
  prepareOutput(project);
  mkdirSync(marksFolder(project), { recursive: true });
  writeFileSync(mark, "");
  return { [Symbol.dispose]: () => rmSync(mark, { force: true }) };
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Whether a run that is alive may still be writing this session. */
export function isInProgress(sessions: string, id: string): boolean {
  return liveMarks(resolve(sessions, "../running")).some((since) => since <= timeOf(id));
}

/** Whether a run that is alive has marked exactly this time, as a workflow does with its session's. */
export function isMarkedRunning(project: Project, since: number): boolean {
  return liveMarks(marksFolder(project)).includes(since);
}

/** A mark is an empty file named by a time and a process. Whatever else lies there is somebody else's. */
function marksIn(folder: string): string[] {
  return namesIn(folder).filter((name) => {
    const stats = /^\d{13}_\d+$/.test(name) ? statSync(join(folder, name), { throwIfNoEntry: false }) : undefined;
    return stats?.isFile() && stats.size === 0;
  });
}

function liveMarks(folder: string): number[] {
  return marksIn(folder)
    .filter((mark) => isAlive(Number(mark.split("_")[1])))
    .map(timeOf);
}

async function startOfOldestRun(project: Project, now: number): Promise<number> {
  const starts = [now];
  for (const mark of marksIn(marksFolder(project))) {
    // The process of a run in another container cannot be seen, so a mark counts for a day in any case.
    if (now - timeOf(mark) < DAY_MS || isAlive(Number(mark.split("_")[1]))) starts.push(timeOf(mark));
    else await rm(join(marksFolder(project), mark), { force: true });
  }
  return Math.min(...starts);
}

/** A session goes once it is both older than `sessions.days` and not among the newest `sessions.keep`. */
export async function pruneSessions(project: Project, now = Date.now()): Promise<void> {
  const { keep, days } = project.config.sessions;
  const folder = sessionsFolder(project);
  const limit = Math.min(now - days * DAY_MS, await startOfOldestRun(project, now));
  const newestFirst = namesIn(folder)
    .filter((name) => MADE_UP_ID.test(name))
    .reverse();
  for (const id of newestFirst.slice(keep).filter((id) => timeOf(id) < limit)) {
    const format = new SessionReader(join(folder, id)).format() ?? Infinity;
    // What cannot be deleted now is tried again by the next run.
    if (format <= SESSION_FORMAT) await rm(join(folder, id), { recursive: true }).catch(() => {});
  }
}
