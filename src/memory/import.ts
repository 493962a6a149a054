import { eq } from "drizzle-orm";
import { explain } from "../base/errors";
import { counted } from "../base/table";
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

type ReadSessions = { sessions: SessionRows[]; skipped: Imported["skipped"] };

export function readSessions(found: Found[], hosts: Hosts): ReadSessions {
  const read: ReadSessions = { sessions: [], skipped: [] };
  for (const { folder, shown } of found) {
    try {
      read.sessions.push(sessionRows(folder, { hosts }));
    } catch (error) {
      read.skipped.push({ path: shown, reason: explain(error).message.replaceAll(folder, () => shown) });
    }
  }
  return read;
}

/** Takes the sessions in as one commit. */
export async function takeIn(memory: Memory, { sessions, skipped }: ReadSessions): Promise<Imported> {
  let imported = 0;
  for (const session of sessions) if (await addOnce(memory, session)) imported++;
  const { hash, waiting } = await memory.commit(`Import ${counted(imported, "session")}`);
  return { imported, known: sessions.length - imported, skipped, commit: hash ?? null, waiting };
}

/** Its spend marks a session as taken in: compacting keeps that row, and it is written last. */
async function addOnce(memory: Memory, { sessionId, shared, local }: SessionRows): Promise<boolean> {
  if (await memory.read((db) => db.select().from(spend).where(eq(spend.id, sessionId)).get())) return false;
  memory.add(local, { local: true });
  return Boolean(memory.add(shared).spend?.length);
}
