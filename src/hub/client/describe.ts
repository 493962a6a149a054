// What a hub answers, in words for a terminal.

import { printable } from "../../base/errors";
import type { HubClient } from "../../base/hub/client";
import { columns, flat } from "../../base/table";
import { seconds } from "../../suite/test-rows";
import type { JobInfo } from "../store/jobs";
import type { IssuedToken } from "../store/tokens";
import { sessionLink } from "./links";

export function describeIssued({ user, role, project, token }: IssuedToken): string {
  return `A token for ${flat(user)}, ${role} of the project ${flat(project)}. It is shown only this once:\n\n  ${flat(token)}\n`;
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

export const describeFiles = (files: { path: string; change: string }[]): string =>
  columns(files.map(({ path, change }) => [path, change]));
