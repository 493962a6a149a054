// A project's hosted memory: the relay's index in the database, and its blobs as files. The hub reads no Dolt format.

import { existsSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { eq } from "drizzle-orm";
import { Refusal } from "../../base/hub/refusal";
import type { StoredIndex } from "../../memory/sync/relay/hub-endpoints";
import { hashIn, type Index } from "../../memory/sync/relay/relay";
import { syncFolder, writeDurably } from "./durable";
import { draftPath, type Hub, projectFolder } from "./hub";
import { memoryIndexes } from "./tables";

/** A younger blob may belong to a push, a pull or a backup that is under way. */
const GRACE_MS = 3_600_000;

export function blobPath(hub: Hub, project: string, id = ""): string {
  return join(projectFolder(hub, project), "memory", id);
}

export function indexOf({ db }: Hub, project: string): StoredIndex | undefined {
  return db.select().from(memoryIndexes).where(eq(memoryIndexes.project, project)).get();
}

export async function storeBlob(
  hub: Hub,
  project: string,
  id: string,
  bytes: ReadableStream<Uint8Array>,
): Promise<void> {
  const draft = draftPath(hub);
  const hasher = new Bun.SHA256();
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const chunk of bytes) {
      hasher.update(chunk);
      yield chunk;
    }
  }
  try {
    await writeDurably(draft, hashed());
    if (hasher.digest("hex") !== hashIn(id))
      throw new Refusal(400, "The blob does not have the SHA-256 that its id starts with.", "Send it again.");
    await mkdir(blobPath(hub, project), { recursive: true });
    await rename(draft, blobPath(hub, project, id));
    await syncFolder(blobPath(hub, project));
  } finally {
    await rm(draft, { force: true });
  }
}

/** Says whether the index was still at `version`. It never waits, so no other swap or sweep comes between its steps. */
export function swapIndex(hub: Hub, project: string, index: Index, version: string | null): boolean {
  const current = indexOf(hub, project);
  if ((current?.version ?? null) !== version) return false;
  const named = new Set(Object.values(index.files));
  const missing = [...named].find((id) => !existsSync(blobPath(hub, project, id)));
  if (missing)
    throw new Refusal(
      409,
      `The hub does not have the blob ${missing}.`,
      "Push again. If that does not help, an admin runs `zibby hub empty-memory -f`, and each clone pushes.",
    );
  // Random, since a count would repeat itself on a hub that is restored from a backup.
  const row = { project, version: crypto.randomUUID(), index };
  hub.db.insert(memoryIndexes).values(row).onConflictDoUpdate({ target: memoryIndexes.project, set: row }).run();
  sweep(blobPath(hub, project), named, new Set(Object.values(current?.index.files ?? {})));
  return true;
}

/** A blob's grace starts when it is uploaded, and again when an index stops naming it. */
function sweep(folder: string, named: Set<string>, namedBefore: Set<string>): void {
  for (const id of existsSync(folder) ? readdirSync(folder) : []) {
    if (named.has(id)) continue;
    const path = join(folder, id);
    if (namedBefore.has(id)) utimesSync(path, new Date(), new Date());
    else if (Date.now() - statSync(path).mtimeMs > GRACE_MS) rmSync(path);
  }
}

export function emptyMemory(hub: Hub, project: string): void {
  hub.db.delete(memoryIndexes).where(eq(memoryIndexes.project, project)).run();
  rmSync(blobPath(hub, project), { recursive: true, force: true });
}
