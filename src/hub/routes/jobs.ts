// Triggering a deployed workflow, and following its jobs.
import { z } from "zod";
import { PROJECT } from "../../base/hub/endpoint";
import { Id } from "../../base/hub/names";
import { refuseIfOff } from "../jobs/notifier";
import { route } from "../route";
import { findDeployment } from "../store/deployments";
import * as jobs from "../store/jobs";
import { ById, ByWorkflow, Paging } from "./shapes";

const PAGE_BYTES = 1_000_000;
/** Input wins over zibby's own state. With these a member could choose a job's agent, settings and folders. */
const RESERVED = ["agentType", "config", "cwd", "sessionPath", "workspace"];

const Input = jobs.Values.refine(
  (input) => !RESERVED.some((key) => Object.hasOwn(input, key)),
  `these keys are zibby's own: ${RESERVED.join(", ")}`,
);
const wait = z.coerce.number().int().min(0).max(50).default(0);

export const triggerWorkflow = route({
  method: "POST",
  path: `${PROJECT}/workflows/:workflow/jobs`,
  summary: "Queue a job of a workflow's newest version",
  access: "member",
  params: ByWorkflow,
  headers: z.object({
    "idempotency-key": z
      .string()
      .regex(/^[ -~]{1,200}$/, "needs 1 to 200 ASCII characters")
      .optional()
      .describe("A request that repeats it gets the first one's job"),
  }),
  body: z.strictObject({ input: Input.default({}) }, { error: 'expected { "input": { … } }' }),
  returns: jobs.Job.extend({ isNew: z.boolean().describe("False where the key had made this job before") }),
  handle({ hub, caller, params, body: { input }, request }) {
    refuseIfOff(hub.limits);
    const workflow = findDeployment(hub.db, caller.project, params.workflow);
    const job = jobs.addJob(hub, caller, { workflow, input, key: request.headers.get("idempotency-key") });
    hub.jobs.emit("queued");
    return job;
  },
});

export const listJobs = route({
  method: "GET",
  path: `${PROJECT}/jobs`,
  summary: "The project's jobs, newest first",
  access: "viewer",
  query: Paging.extend({ workflow: Id.optional().describe("A name or a UUID") }),
  returns: z.object({ jobs: z.array(jobs.JobInfo) }),
  handle: ({ hub, caller, query }) => ({ jobs: jobs.newestJobs(hub.db, caller.project, query) }),
});

export const getJob = route({
  method: "GET",
  path: `${PROJECT}/jobs/:id`,
  summary: "A job, with its final state once it has ended",
  access: "viewer",
  params: ById,
  query: z.object({ wait: wait.describe("Seconds to wait for its end") }),
  returns: jobs.Job,
  async handle({ hub, caller, params, query, request }) {
    const job = (): jobs.Job => jobs.jobOf(hub.db, caller.project, params.id);
    await hub.jobs.until(() => job().endedAt !== null, query.wait, request.signal);
    return job();
  },
});

export const getLog = route({
  method: "GET",
  path: `${PROJECT}/jobs/:id/log`,
  summary: "What a job has printed, a part at a time",
  access: "viewer",
  params: ById,
  query: z.object({
    offset: Paging.shape.offset.describe("The `next` of the part before"),
    wait: wait.describe("Seconds to wait for more"),
  }),
  returns: z.object({
    text: z.string(),
    next: z.int(),
    isComplete: z.boolean().describe("The job has ended, and this is the last part"),
  }),
  async handle({ hub, caller: { project }, params: { id }, query: { offset, wait }, request }) {
    const hasEnded = (): boolean => jobs.jobOf(hub.db, project, id).endedAt !== null;
    const log = (): Bun.BunFile => Bun.file(jobs.logPath(hub, project, id));
    await hub.jobs.until(() => hasEnded() || log().size > offset, wait, request.signal);
    // In this order, or the last lines could come between the two looks.
    const [isOver, { size }] = [hasEnded(), log()];
    const part = log().slice(offset, offset + PAGE_BYTES);
    const bytes = size > offset ? await part.bytes() : new Uint8Array();
    // A character that the part cuts through is left for the next.
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes, { stream: true });
    return { text, next: offset + Buffer.byteLength(text), isComplete: isOver && offset + bytes.length >= size };
  },
});

export const cancelJob = route({
  method: "POST",
  path: `${PROJECT}/jobs/:id/cancel`,
  summary: "Stop a job, or take it out of the queue. One that has ended stays as it is.",
  access: "member",
  params: ById,
  returns: jobs.Job,
  async handle({ hub, caller: { project, user }, params: { id }, request }) {
    const job = (): jobs.Job => jobs.jobOf(hub.db, project, id);
    const result = { status: "cancelled", reason: `${user} cancelled it.` } as const;
    if (job().status === "queued") jobs.endJob(hub.db, id, result);
    else hub.jobs.emit("stop", id, result);
    await hub.jobs.until(() => job().endedAt !== null, 20, request.signal);
    return job();
  },
});
