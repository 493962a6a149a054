// A job is two processes of the executable. The worker runs the workflow's code. Its supervisor runs none, and so is
// free to end the worker, and all that it started, as soon as the hub says so or is gone.
import { join } from "node:path";
import { z } from "zod";
import { Verdict } from "../../model/event";
import type { Deployment, Variables } from "../store/deployments";
import type { Values } from "../store/jobs";

/** The first line of the supervisor's stdin. A second line, or the end, stops the job. */
export type JobRequest = Pick<Deployment, "name" | "files" | "secrets"> & {
  folder: string;
  input: Values;
  variables: Variables;
  logBytes: number;
};

/** The lines of the supervisor's stdout. After `exit` it waits for its stdin to end, and deletes the job's folder. */
export type SupervisorMessage = { pid: number } | { exit: string | number };

/** The worker's stdin. */
export type Task = Pick<JobRequest, "name" | "input" | "folder" | "secrets">;

export const Report = z.object({
  status: Verdict,
  reason: z.string().optional(),
  state: z.record(z.string(), z.unknown()).optional(),
});
export type Report = z.infer<typeof Report>;

export function placesIn(folder: string): Record<"project" | "home" | "temp" | "report", string> {
  const [project, home, temp] = [join(folder, "project"), join(folder, "home"), join(folder, "tmp")];
  return { project, home, temp, report: join(folder, "report.json") };
}
