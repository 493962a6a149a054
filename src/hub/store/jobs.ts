// The queue of jobs, and what each came to. A job only ever moves forward: queued, running, ended.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { and, desc, eq, getTableColumns, isNotNull, isNull, lte, min, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { Id, now, randomId, Time } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import type { DeploymentInfo } from "./deployments";
import { type Hub, projectFolder } from "./hub";
import { deleteSession } from "./sessions";
import { type Db, jobs, ROWID } from "./tables";
import type { Caller } from "./tokens";

const JobStatus = z.enum([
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

export type JobResult = Pick<Job, "status"> & Partial<Pick<Job, "reason" | "state" | "sessions">>;
export type ClaimedJob = Pick<Job, "id" | "uuid" | "version" | "triggeredBy"> & { project: string; input: Values };

/** Without the two that may be large. */
const { input: _input, state: _state, ...INFO } = getTableColumns(jobs);

export function logPath(hub: Hub, project: string, id: string): string {
  return join(projectFolder(hub, project), "jobs", `${id}.log`);
}

export function jobOf(db: Db, project: string, id: string): Job {
  const isIt = and(eq(jobs.project, project), eq(jobs.id, id));
  const job = db
    .select({ ...INFO, state: jobs.state })
    .from(jobs)
    .where(isIt)
    .get();
  if (job) return job;
  throw new Refusal(404, `The project "${project}" has no job ${id}.`, "See: zibby agent jobs");
}

export type JobQuery = { workflow?: string; limit: number; offset: number };

export function newestJobs(db: Db, project: string, { workflow, limit, offset }: JobQuery): JobInfo[] {
  const isOfWorkflow = workflow ? or(eq(jobs.workflow, workflow), eq(jobs.uuid, workflow.toLowerCase())) : undefined;
  const isWanted = and(eq(jobs.project, project), isOfWorkflow);
  return db.select(INFO).from(jobs).where(isWanted).orderBy(desc(ROWID)).limit(limit).offset(offset).all();
}

export type Trigger = { workflow: DeploymentInfo; input: Values; key: string | null };

/** A key that the workflow has seen gives the job that it made then. */
export function addJob({ db, limits }: Hub, { project, user }: Caller, trigger: Trigger): Job & { isNew: boolean } {
  const { workflow, input, key } = trigger;
  const { uuid, name, version } = workflow;
  const hasKey = key !== null && and(eq(jobs.uuid, uuid), eq(jobs.idempotencyKey, key));
  const earlier = hasKey && db.select().from(jobs).where(hasKey).get();
  // Through JSON, as the earlier one has been.
  if (earlier && !Bun.deepEquals(earlier.input, JSON.parse(JSON.stringify(input))))
    throw new Refusal(
      409,
      `This idempotency key has made the job ${earlier.id}, which had another input.`,
      "Use a new key for a new job.",
    );
  if (earlier) return { ...earlier, isNew: false };

  // The + keeps SQLite to the index by status, which has few such rows.
  const isWaiting = and(eq(jobs.status, "queued"), sql`+${jobs.project} = ${project}`);
  const waiting = db.select({ id: jobs.id }).from(jobs).where(isWaiting).all().length;
  if (waiting >= limits.queuedJobs)
    throw new Refusal(429, `${waiting} jobs of the project are waiting already.`, "Try again when some have run.", 60);
  const row = {
    project,
    uuid,
    workflow: name,
    version,
    idempotencyKey: key,
    input,
    triggeredBy: user,
    createdAt: now(),
  };
  const job = db
    .insert(jobs)
    .values({ id: randomId("job"), ...row })
    .returning()
    .get();
  return { ...job, isNew: true };
}

/** The oldest that waits. It counts as running before anything is started, so no crash can make it run twice. */
export function claimJob(db: Db): ClaimedJob | undefined {
  const oldest = db
    .select({ rowid: min(ROWID) })
    .from(jobs)
    .where(eq(jobs.status, "queued"));
  return db.update(jobs).set({ status: "running", startedAt: now() }).where(eq(ROWID, oldest)).returning().get();
}

export function endJob(db: Db, id: string, { status, reason = null, state, sessions = [] }: JobResult): void {
  const isOpen = and(eq(jobs.id, id), isNull(jobs.endedAt));
  db.update(jobs).set({ status, reason, state, sessions, endedAt: now() }).where(isOpen).run();
}

/** The ids of the jobs, of any project or of one workflow, that have this status. */
export function jobsThatAre(db: Db, status: "queued" | "running", uuid?: string): string[] {
  const isWanted = and(eq(jobs.status, status), uuid ? eq(jobs.uuid, uuid) : undefined);
  const rows = db.select({ id: jobs.id }).from(jobs).where(isWanted).all();
  return rows.map(({ id }) => id);
}

/** Deletes the ended jobs beyond those that a project keeps, with their logs and sessions. */
export async function pruneJobs(hub: Hub, project: string): Promise<void> {
  const { db, limits } = hub;
  const isOwn = eq(jobs.project, project);
  const newest = db.select({ rowid: ROWID }).from(jobs).where(isOwn).orderBy(desc(ROWID));
  await deleteJobs(hub, project, lte(ROWID, newest.limit(1).offset(limits.keptJobs)));
}

/** Only those that have ended. */
export async function deleteJobs(hub: Hub, project: string, which: SQL): Promise<void> {
  const { db } = hub;
  const isDue = and(eq(jobs.project, project), isNotNull(jobs.endedAt), which);
  for (const { id, sessions } of db.select(INFO).from(jobs).where(isDue).all()) {
    for (const session of sessions) await deleteSession(hub, project, session);
    rmSync(logPath(hub, project, id), { force: true });
    db.delete(jobs).where(eq(jobs.id, id)).run();
  }
}
