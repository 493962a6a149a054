// The queue of jobs, and what each came to. A job only ever moves forward: queued, running, ended.
import type { Database } from "bun:sqlite";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { Id, now, randomId, Time } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import type { DeploymentInfo } from "./deployments";
import { type Hub, projectFolder } from "./hub";
import { deleteSession } from "./sessions";
import type { Caller } from "./tokens";

export const JobStatus = z.enum([
  ...(["queued", "running"] as const),
  ...(["passed", "failed", "undecided", "error"] as const),
  ...(["timed-out", "cancelled", "interrupted"] as const),
]);

export const JobInfo = z.object({
  id: Id,
  uuid: z.uuid().describe("The workflow's"),
  workflow: z.string(),
  version: z.int(),
  status: JobStatus,
  reason: z.string().nullable().describe("Why it did not run to its end"),
  triggeredBy: z.string(),
  createdAt: Time,
  startedAt: Time.nullable(),
  endedAt: Time.nullable(),
  sessions: z.array(Id).describe("Those that it made, which the dashboard shows"),
});
export type JobInfo = z.infer<typeof JobInfo>;

export const Values = z.record(z.string(), z.unknown());
export type Values = z.infer<typeof Values>;

export const Job = JobInfo.extend({ state: Values.nullable().describe("The final state, without its secrets") });
export type Job = z.infer<typeof Job>;

export type Ending = Pick<Job, "status"> & Partial<Pick<Job, "reason" | "state" | "sessions">>;
export type ClaimedJob = Pick<Job, "id" | "uuid" | "version"> & { project: string; input: Values };

type Row = Omit<JobInfo, "sessions"> & { sessions: string };
const INFO = Object.keys(JobInfo.shape).join(", ");
const infoOf = (row: Row): JobInfo => ({ ...row, sessions: JSON.parse(row.sessions) });

export function logPath(hub: Hub, project: string, id: string): string {
  return join(projectFolder(hub, project), "jobs", `${id}.log`);
}

export function jobOf(db: Database, project: string, id: string): Job {
  const row = db
    .query<Row & { state: string | null }, [string, string]>(
      `SELECT ${INFO}, state FROM jobs WHERE project = ? AND id = ?`,
    )
    .get(project, id);
  if (row) return { ...infoOf(row), state: JSON.parse(row.state ?? "null") };
  throw new Refusal(404, `The project "${project}" has no job ${id}.`, "See: zibby agent jobs");
}

export type JobQuery = { workflow?: string; limit: number; offset: number };

export function newestJobs(db: Database, project: string, { workflow, limit, offset }: JobQuery): JobInfo[] {
  return db
    .query<Row, Record<string, string | number | null>>(
      `SELECT ${INFO} FROM jobs WHERE project = $project AND ($which IS NULL OR workflow = $which OR uuid = lower($which))
       ORDER BY rowid DESC LIMIT $limit OFFSET $offset`,
    )
    .all({ project, which: workflow ?? null, limit, offset })
    .map(infoOf);
}

export type Trigger = { workflow: DeploymentInfo; input: Values; key: string | null };

/** A key that the workflow has seen gives the job that it made then. */
export function addJob({ db, limits }: Hub, { project, user }: Caller, trigger: Trigger): Job & { isNew: boolean } {
  const { workflow, key } = trigger;
  const input = JSON.stringify(trigger.input);
  const earlier = db
    .query<{ id: string; input: string }, [string, string | null]>(
      "SELECT id, input FROM jobs WHERE uuid = ? AND idempotencyKey = ?",
    )
    .get(workflow.uuid, key);
  if (earlier && !Bun.deepEquals(JSON.parse(earlier.input), JSON.parse(input)))
    throw new Refusal(
      409,
      `This idempotency key has made the job ${earlier.id}, which had another input.`,
      "Use a new key for a new job.",
    );
  if (earlier) return { ...jobOf(db, project, earlier.id), isNew: false };

  const waiting = db.query("SELECT id FROM jobs WHERE status = 'queued' AND +project = ?").all(project).length;
  if (waiting >= limits.queuedJobs)
    throw new Refusal(429, `${waiting} jobs of the project are waiting already.`, "Try again when some have run.", 60);
  const id = randomId("job");
  db.run(
    "INSERT INTO jobs (id, project, uuid, workflow, version, idempotencyKey, triggeredBy, createdAt, input) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    [id, project, workflow.uuid, workflow.name, workflow.version, key, user, now(), input],
  );
  return { ...jobOf(db, project, id), isNew: true };
}

/** The oldest that waits. It counts as running before anything is started, so no crash can make it run twice. */
export function claimJob(db: Database): ClaimedJob | undefined {
  const [row] = db
    .query<Omit<ClaimedJob, "input"> & { input: string }, [string]>(
      `UPDATE jobs SET status = 'running', startedAt = ?
       WHERE rowid = (SELECT min(rowid) FROM jobs WHERE status = 'queued') RETURNING id, project, uuid, version, input`,
    )
    .all(now());
  return row && { ...row, input: JSON.parse(row.input) };
}

export function endJob(db: Database, id: string, { status, reason = null, state, sessions = [] }: Ending): void {
  db.run(
    "UPDATE jobs SET status = ?, reason = ?, state = ?, sessions = ?, endedAt = ? WHERE id = ? AND endedAt IS NULL",
    [status, reason, state ? JSON.stringify(state) : null, JSON.stringify(sessions), now(), id],
  );
}

/** The ids of the jobs, of any project or of one workflow, that have this status. */
export function jobsThatAre(db: Database, status: "queued" | "running", uuid?: string): string[] {
  return db
    .query<{ id: string }, [string, string | null]>("SELECT id FROM jobs WHERE status = ? AND uuid = coalesce(?, uuid)")
    .all(status, uuid ?? null)
    .map(({ id }) => id);
}

/** Deletes the ended jobs beyond those that a project keeps, with their logs and sessions. */
export async function pruneJobs(hub: Hub, project: string): Promise<void> {
  const old = hub.db
    .query<Row, { project: string; kept: number }>(
      `SELECT ${INFO} FROM jobs WHERE project = $project AND endedAt IS NOT NULL
       AND rowid <= (SELECT rowid FROM jobs WHERE project = $project ORDER BY rowid DESC LIMIT 1 OFFSET $kept)`,
    )
    .all({ project, kept: hub.limits.keptJobs });
  for (const { id, sessions } of old.map(infoOf)) {
    for (const session of sessions) await deleteSession(hub, project, session);
    rmSync(logPath(hub, project, id), { force: true });
    hub.db.run("DELETE FROM jobs WHERE id = ?", [id]);
  }
}
