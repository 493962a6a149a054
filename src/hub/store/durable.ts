// Files that are on the disk, not only in its cache, by the time the hub acknowledges them.
import { open } from "node:fs/promises";

/** Refuses a file that exists. */
export async function writeDurably(path: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
  await using file = await open(path, "wx", 0o600);
  for await (const chunk of bytes) await file.appendFile(chunk);
  await file.sync();
}

/** Makes the names in a folder last. Windows has no such call, and needs none. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  await using folder = await open(path, "r");
  await folder.sync();
}
