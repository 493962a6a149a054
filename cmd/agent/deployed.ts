// What the commands for deployed workflows have in common.
import { EXIT, printable, ZibbyError } from "../../src/base/errors";
import type { HubClient } from "../../src/base/hub/client";
import { sessionLink } from "../../src/hub/client/links";
import { logOf } from "../../src/hub/jobs/follow";
import type { JobInfo } from "../../src/hub/store/jobs";
import { Verdict } from "../../src/model/event";
import { seconds } from "../../src/suite/test-rows";

export const workflow = {
  type: "positional",
  required: true,
  description: "A deployed workflow's name or UUID",
} as const;

export function refuseMore([, extra]: string[], hint = "Name only one."): void {
  if (extra !== undefined) throw new ZibbyError(`Unexpected argument "${extra}".`, hint);
}

export function durationOf({ startedAt, endedAt }: JobInfo): string {
  return startedAt && endedAt ? seconds(Date.parse(endedAt) - Date.parse(startedAt)) : "";
}

export function describeJob(hub: HubClient, job: JobInfo): string {
  const { id, workflow, version, status, reason, sessions } = job;
  const took = durationOf(job);
  const heading = `Job ${id} of ${workflow}, version ${version}: ${status}${took && ` after ${took}`}`;
  return printable([heading, reason ?? [], ...sessions.map((session) => sessionLink(hub, session))].flat().join("\n"));
}

/** A job that did not run to its end has no verdict, which is an error. */
export function exitCodeOf({ status }: JobInfo): number {
  return EXIT[Verdict.safeParse(status).data ?? "error"];
}

export async function printLog(hub: HubClient, id: string, to: NodeJS.WriteStream, follows?: boolean): Promise<void> {
  for await (const text of logOf(hub, id, follows)) to.write(printable(text.replace(/\r\n?/g, "\n")));
}
