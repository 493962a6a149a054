// Runs the jobs that wait, oldest first and a few at a time.

import { explain } from "../../base/errors";
import { raceDeadline } from "../../base/race-deadline";
import type { Hub } from "../store/hub";
import { type ClaimedJob, claimJob, endJob, type JobResult, jobsThatAre, pruneJobs } from "../store/jobs";
import { type JobMachine, runJob } from "./run-job";

/** How long running jobs get to finish when the hub stops. */
const GRACE_MS = 5_000;
const RETRY_MS = 2_000;

const INTERRUPTED: JobResult = {
  status: "interrupted",
  reason: "The hub stopped while it ran. Part of its work may be done, so it is not run again.",
};
const BROKEN: JobResult = { status: "error", reason: "The hub could not run it. The hub's own log says why." };

export function startQueue(hub: Hub, machine: JobMachine, log: (line: string) => void): AsyncDisposable {
  const running = new Map<string, { stop: AbortController; done: Promise<void> }>();
  /** Results that the database has not taken yet, as on a full disk. */
  const unwritten = new Map(jobsThatAre(hub.db, "running").map((id) => [id, INTERRUPTED]));
  let isStopping = false;
  let retry: Timer | undefined;
  const complain = (what: string, error: unknown): void => log(`${what}: ${explain(error).message}`);

  function advance(): void {
    clearTimeout(retry);
    try {
      for (const [id, result] of unwritten) {
        endJob(hub.db, id, result);
        unwritten.delete(id);
      }
      while (!isStopping && running.size < hub.limits.jobsAtOnce) {
        const job = claimJob(hub.db);
        if (!job) break;
        const stop = new AbortController();
        running.set(job.id, { stop, done: run(job, stop.signal) });
      }
    } catch (error) {
      complain("The queue of jobs is held up", error);
      if (!isStopping) retry = setTimeout(advance, RETRY_MS);
    }
  }

  async function run(job: ClaimedJob, signal: AbortSignal): Promise<void> {
    const result = await runJob(hub, machine, job, signal).catch((error) => {
      complain(`The job ${job.id} could not be run`, error);
      return BROKEN;
    });
    await pruneJobs(hub, job.project).catch((error) => complain("Old jobs could not be deleted", error));
    unwritten.set(job.id, result);
    running.delete(job.id);
    advance();
  }

  hub.jobs.on("queued", advance).on("stop", (id, result) => running.get(id)?.stop.abort(result));
  advance();
  return {
    async [Symbol.asyncDispose]() {
      isStopping = true;
      clearTimeout(retry);
      const all = Promise.all([...running.values()].map(({ done }) => done));
      await raceDeadline(all, GRACE_MS).catch(() => {
        for (const { stop } of running.values()) stop.abort(INTERRUPTED);
        return all;
      });
      hub.jobs.isClosed = true;
    },
  };
}
