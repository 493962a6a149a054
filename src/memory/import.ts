import { eq } from "drizzle-orm";
import { explain } from "../errors";
import type { Found } from "./import-search";
import type { Hosts } from "./learn/place";
import { type SessionRows, sessionRows } from "./learn/session-rows";
import type { Memory } from "./memory";
import { spend } from "./mirror/tables";

export type Imported = {
  imported: number;
  /** Sessions that memory had already. */
  known: number;
  /** Those that are damaged, unfinished or of a newer format. */
  skipped: { path: string; reason: string }[];
  /** Null if nothing was new, or the rows wait. */
  commit: string | null;
  waiting: number;
};

/** Takes the sessions in as one commit. */
export async function takeIn(memory: Memory, sessions: Found[], hosts: Hosts): Promise<Imported> {
  const skipped: Imported["skipped"] = [];
  let imported = 0;
  for (const { folder, shown } of sessions) {
    let rows: SessionRows;
    try {
      rows = sessionRows(folder, { hosts });
    } catch (error) {
      skipped.push({ path: shown, reason: explain(error).message.replaceAll(folder, () => shown) });
      continue;
    }
    if (await addOnce(memory, rows)) imported++;
  }
  const { hash, waiting } = await memory.commit(`Import ${imported} ${imported === 1 ? "session" : "sessions"}`);
  return { imported, known: sessions.length - imported - skipped.length, skipped, commit: hash ?? null, waiting };
}

/** Its spend marks a session as taken in: compacting keeps that row, and it is written last. */
async function addOnce(memory: Memory, { sessionId, shared, local }: SessionRows): Promise<boolean> {
  if (await memory.read((db) => db.select().from(spend).where(eq(spend.id, sessionId)).get())) return false;
  memory.add(local, { local: true });
  return Boolean(memory.add(shared).spend?.length);
}
