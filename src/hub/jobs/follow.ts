// A client's side of a job. Every call here is safe to repeat, so a hub may restart meanwhile.
import { EXIT, printable, ZibbyError } from "../../base/errors";
import { type HubClient, Unreachable } from "../../base/hub/client";
import { Verdict } from "../../model/event";
import { getJob, getLog, listJobs, triggerWorkflow } from "../routes/jobs";
import type { Job, JobInfo, Values } from "../store/jobs";

const WAIT_SECONDS = 20;
const PAUSE_MS = 500;
/** A minute, for a hub that has answered before. */
const PATIENT_TRIES = 120;

async function repeating<T>(tries: number, advice: string, call: () => Promise<T>): Promise<T> {
  for (let left = tries; ; await Bun.sleep(PAUSE_MS)) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      if (--left === 0) throw new ZibbyError(error.message, `${error.hint} ${advice}`);
    }
  }
}

const goOn = (id: string): string => `The job is not lost: zibby agent logs ${id} -t`;

/** There is always a key, so that a reply that is lost makes no second job. */
export function trigger(
  hub: HubClient,
  workflow: string,
  input: Values,
  key: string = crypto.randomUUID(),
): Promise<Job & { isNew: boolean }> {
  return repeating(3, `To try again with no risk of a second job, give --idempotency-key ${key}`, () =>
    hub.call(triggerWorkflow, { params: { workflow }, headers: { "idempotency-key": key }, body: { input } }),
  );
}

export async function endOf(hub: HubClient, id: string): Promise<Job> {
  for (;;) {
    const sending = { params: { id }, query: { wait: WAIT_SECONDS } };
    const job = await repeating(PATIENT_TRIES, goOn(id), () => hub.call(getJob, sending));
    if (job.endedAt) return job;
  }
}

/** The log so far, or with `follows` until the job ends. */
export async function* logOf(hub: HubClient, id: string, follows?: boolean): AsyncGenerator<string> {
  for (let offset = 0; ; ) {
    const sending = { params: { id }, query: { offset, wait: follows ? WAIT_SECONDS : 0 } };
    const part = await repeating(follows ? PATIENT_TRIES : 1, goOn(id), () => hub.call(getLog, sending));
    yield part.text;
    if (part.isComplete || (!follows && !part.text)) return;
    offset = part.next;
  }
}

export async function printLog(hub: HubClient, id: string, to: NodeJS.WriteStream, follows?: boolean): Promise<void> {
  for await (const text of logOf(hub, id, follows)) to.write(printable(text.replace(/\r\n?/g, "\n")));
}

/** A job that did not run to its end has no verdict, which is an error. */
export function exitCodeOfJob({ status }: JobInfo): number {
  return EXIT[Verdict.safeParse(status).data ?? "error"];
}

export async function newestJob(hub: HubClient, workflow?: string): Promise<string> {
  const [job] = (await hub.call(listJobs, { query: { workflow, limit: 1 } })).jobs;
  if (job) return job.id;
  throw new ZibbyError(
    workflow ? `There is no job of a workflow ${workflow}.` : "The project has no job yet.",
    "See `zibby agent list`, and start one with `zibby agent trigger <workflow>`.",
  );
}
