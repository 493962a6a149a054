// Dolt pulls from and pushes to a private folder. The relay carries that folder's files, unread, to and from a store.
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../../../base/errors";
import { newerFormat } from "../faults";
import type { Store } from "./store";

const FORMAT = 1;
const TRANSFERS_AT_ONCE = 8;
const SWEEP_EVERY_MS = 3_600_000;

/** A SHA-256 and a random suffix. No id is used twice, so a sweep cannot race an upload of the same bytes. */
export const BLOB_ID = /^[0-9a-f]{64}\.[0-9a-f]{8}$/;

/** An index is other people's input, and its paths are written to disk. */
export const Index = z.object({
  format: z.literal(FORMAT),
  files: z.record(z.string().regex(/^\w[\w.-]*(\/\w[\w.-]*)*$/), z.string().regex(BLOB_ID)),
  sweptAt: z.number(),
});
export type Index = z.infer<typeof Index>;
const NewerIndex = z.object({ format: z.number().gt(FORMAT) });

export interface Snapshot {
  index: Index;
  version?: string;
}

export async function readSnapshot(store: Store): Promise<Snapshot> {
  const found = await store.readIndex();
  if (!found) return { index: { format: FORMAT, files: {}, sweptAt: Date.now() } };
  const json: unknown = await new Response(found.text).json().catch(() => undefined);
  if (NewerIndex.safeParse(json).success) throw newerFormat(store.name);
  const index = Index.safeParse(json).data;
  if (!index) throw damaged(store, "its index cannot be read");
  return { index, version: found.version };
}

/** Makes the folder equal to the store. That also undoes a push that lost, and repairs any damage. */
export async function download(store: Store, folder: string, snapshot: Snapshot): Promise<Snapshot> {
  const files = new Map(Object.entries(snapshot.index.files));
  const here = await hashFolder(folder);
  for (const path of here.keys()) if (!files.has(path)) await rm(join(folder, path));
  let gone: string | undefined;
  await inParallel([...files], async ([path, id]) => {
    if (here.get(path) === hashIn(id)) return;
    const bytes = await store.getBlob(id);
    if (!bytes) gone = path;
    else if (sha256(bytes) !== hashIn(id)) throw damaged(store, `its copy of ${path} has been altered`);
    else await Bun.write(join(folder, path), bytes);
  });
  if (!gone) return snapshot;
  // Someone may have pushed and swept since the index was read.
  const newest = await readSnapshot(store);
  if (newest.version === snapshot.version) throw damaged(store, `its copy of ${gone} is missing`);
  return download(store, folder, newest);
}

/** Uploads what changed since `base`. Others see nothing until the swap; if that loses, nothing is returned. */
export async function publish(store: Store, folder: string, base: Snapshot): Promise<Index | undefined> {
  const known = new Map(Object.entries(base.index.files));
  const files: Index["files"] = {};
  await inParallel([...(await hashFolder(folder))], async ([path, hash]) => {
    let id = known.get(path);
    if (!id || hashIn(id) !== hash) {
      id = `${hash}.${crypto.randomUUID().slice(0, 8)}`;
      await store.putBlob(id, await Bun.file(join(folder, path)).bytes());
    }
    files[path] = id;
  });
  if (Bun.deepEquals(files, base.index.files)) return base.index;
  const sweeping = Math.abs(Date.now() - base.index.sweptAt) > SWEEP_EVERY_MS;
  const index: Index = { format: FORMAT, files, sweptAt: sweeping ? Date.now() : base.index.sweptAt };
  if (!(await store.swapIndex(JSON.stringify(index), base.version))) return undefined;
  // The push has landed, even for someone who may not delete.
  if (sweeping) await store.sweep?.(new Set(Object.values(files))).catch(() => {});
  return index;
}

/** The same for two indexes exactly when they name the same blobs. */
export function stampOf(index: Index): string {
  return sha256(Object.values(index.files).sort().join());
}

function damaged(store: Store, how: string): ZibbyError {
  return new ZibbyError(
    `The memory at ${store.name} is damaged: ${how}.`,
    `Every clone has a whole copy. ${store.howToEmpty}, then run zibby memory push in each clone.`,
  );
}

function sha256(data: Uint8Array | string): string {
  return Bun.SHA256.hash(data, "hex");
}

export function hashIn(id: string): string {
  return id.slice(0, 64);
}

async function hashFolder(folder: string): Promise<Map<string, string>> {
  await mkdir(folder, { recursive: true });
  const hashes = new Map<string, string>();
  for await (const path of new Bun.Glob("**").scan(folder)) {
    hashes.set(path.replaceAll("\\", "/"), sha256(await Bun.file(join(folder, path)).bytes()));
  }
  return hashes;
}

/** After a failure it lets the transfers under way end, so that none writes to the folder behind the caller's back. */
async function inParallel<Item>(items: Item[], work: (item: Item) => Promise<void>): Promise<void> {
  const failures: unknown[] = [];
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) if (failures.length === 0) await work(item).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: TRANSFERS_AT_ONCE }, worker));
  if (failures.length > 0) throw failures[0];
}
