// Results wait here until their hub has acknowledged them. An upload holds copies of its sessions, so that pruning
// them or running a node again changes nothing. The hub knows each piece by its id, so none arrives twice.

import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { HubClient } from "../../base/hub/client";
import { Id } from "../../base/hub/names";
import { Refusal } from "../../base/hub/refusal";
import { outputFolder, prepareOutput } from "../../base/project/output";
import type { Project } from "../../base/project/project";
import { readJson } from "../../base/read-json";
import { newId, sessionsFolder } from "../../sessions/session";
import { reportPart, uploadSession } from "../routes/results";
import { RunPart } from "../store/runs";
import { runLink } from "./links";
import { packSession } from "./pack";

const FORMAT = 1;
const LABEL = "parcel.json";

const Label = z.object({
  formatVersion: z.literal(FORMAT),
  url: z.string(),
  project: z.string(),
  runId: Id,
  part: RunPart,
});
export type PendingUpload = z.infer<typeof Label> & { id: string; path: string };

/** The statuses with which the hub would refuse the same piece every time. */
const FINAL = [400, 404, 413];

const outboxOf = (project: Project): string => join(outputFolder(project), "outbox");

export async function queue(project: Project, hub: HubClient, runId: string, part: RunPart): Promise<PendingUpload> {
  const label = Label.parse({ formatVersion: FORMAT, url: hub.url, project: hub.project, runId, part });
  const id = newId();
  const [path, draft] = [join(outboxOf(project), id), join(outboxOf(project), `.${id}`)];
  prepareOutput(project);
  try {
    await mkdir(draft, { recursive: true });
    for (const session of part.sessions)
      await packSession(join(sessionsFolder(project), session), join(draft, `${session}.tar`));
    await Bun.write(join(draft, LABEL), JSON.stringify(label));
    await rename(draft, path);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return { ...label, id, path };
}

/** Oldest first, and for every hub unless one is named. An upload of a newer format is left as it is. */
export async function waiting(project: Project, hub?: HubClient): Promise<PendingUpload[]> {
  const ids = (await readdir(outboxOf(project)).catch(() => [])).filter((id) => Id.safeParse(id).success).sort();
  return ids.flatMap((id) => {
    const path = join(outboxOf(project), id);
    const { data } = Label.safeParse(readJson(join(path, LABEL)));
    return data && (!hub || (data.url === hub.url && data.project === hub.project)) ? { ...data, id, path } : [];
  });
}

export function discard({ path }: PendingUpload): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

/** Gives what the hub refused for good. After any other fault, which is thrown, the rest of the upload still waits. */
export async function deliver(upload: PendingUpload, hub: HubClient, signal?: AbortSignal): Promise<Refusal[]> {
  const refusals: Refusal[] = [];
  const send = async (path: string, what: string, call: () => Promise<unknown>): Promise<void> => {
    try {
      if (existsSync(path)) await call();
    } catch (error) {
      if (error instanceof Refusal && FINAL.includes(error.status))
        refusals.push(new Refusal(error.status, `The hub refused ${what}. ${error.message}`, error.hint));
      // Another zibby in this project may have sent it meanwhile.
      else if (existsSync(path)) throw error;
    }
    await rm(path, { force: true });
  };
  const { id, path, runId, part } = upload;
  for (const session of part.sessions) {
    const tar = join(path, `${session}.tar`);
    await send(tar, `session ${session}`, () =>
      hub.call(uploadSession, { params: { id: session }, bytes: Bun.file(tar), signal }),
    );
  }
  await send(join(path, LABEL), `run ${runId}`, () =>
    hub.call(reportPart, { params: { id: runId, part: id }, body: part, signal }),
  );
  await discard(upload);
  return refusals;
}

/** Gives the links of the runs that arrived, and the refusals in words. */
export async function deliverAll(
  project: Project,
  hub: HubClient,
): Promise<{ uploaded: string[]; refused: string[]; forOtherHubs: number }> {
  const [uploaded, refused]: [string[], string[]] = [[], []];
  for (const upload of await waiting(project, hub)) {
    const refusals = await deliver(upload, hub);
    refused.push(...refusals.map(({ message, hint }) => `${message} ${hint}`));
    if (refusals.length === 0) uploaded.push(runLink(hub, upload.runId));
  }
  return { uploaded, refused, forOtherHubs: (await waiting(project)).length };
}
