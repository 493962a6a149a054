// What `@zibby/ui-memory` exports: the functions behind `zibby memory`, each of which returns what its --json prints.
import { existsSync } from "node:fs";
import { ZibbyError } from "../base/errors";
import { loadProject } from "../base/project/project";
import type { Compacted } from "../memory/compact";
import { type Imported, readSessions, takeIn } from "../memory/import";
import { findSessions, PLACES_HINT } from "../memory/import-search";
import { Memory } from "../memory/memory";
import { memoryExists, memoryPaths } from "../memory/paths";
import { type Access, resolveAccess } from "../memory/reports/access";
import { type Entry, findEntry } from "../memory/reports/entries";
import { parseAge } from "../memory/reports/period";
import { reset } from "../memory/reset";
import { wireMemoryRemote } from "../memory/sync/commands";
import { readRemote } from "../memory/sync/settings";
import { push } from "../memory/sync/sync";
import { sessionsFolder } from "../sessions/session";

export { type CostReport, getCost } from "../memory/reports/cost";
export { costCsv } from "../memory/reports/cost-csv";
export { listEntries } from "../memory/reports/entries";
export { getStats, type Stats } from "../memory/reports/stats";
export {
  addMemoryRemote,
  getMemoryRemote,
  pullMemory,
  pushMemory,
  type RemoteInfo,
  removeMemoryRemote,
} from "../memory/sync/commands";
export { createMemoryMiddleware } from "./memory-middleware";
export type { Access, Entry, Imported };

export type Initialised = Imported & { path: string; created: boolean; remote: string | null };
export type Compaction = Compacted & { bytesFreed: number; remote: string | null };
export type Forgotten = { entry: Entry; remote: string | null; pushed: boolean };
export type Reset = { path: string; existed: boolean; remote: string | null; bytesFreed: number };

/** Starts the project's memory unless it has one, takes in the sessions on disk, and follows `memorySync.remote`. */
export async function initMemory(access: Access = {}): Promise<Initialised> {
  const options = await resolveAccess(access);
  const project = await loadProject(options.root, options.env);
  const created = !memoryExists(options.root);
  using memory = await Memory.open(options, { create: true, whole: true });
  using stack = new DisposableStack();
  const folder = sessionsFolder(project);
  const sessions = existsSync(folder) ? findSessions(folder, options.root, stack) : [];
  const imported = await takeIn(memory, readSessions(sessions, project.config.memory.hosts));
  const { folder: path } = memory.paths;
  const address = project.config.memorySync.remote;
  if (address && !remoteOf(path)) {
    const wired = await wireMemoryRemote(address, access).catch((error) => memory.warn(error));
    if (wired?.problem) memory.warn(wired.problem);
  }
  return { path, created, remote: remoteOf(path), ...imported };
}

/** Each place is a session's folder, a folder with some below it, or a zip of either. */
export async function importSessions(places: string[], access: Access = {}): Promise<Imported> {
  const options = await resolveAccess(access);
  const { config } = await loadProject(options.root, options.env);
  using stack = new DisposableStack();
  const sessions = places.flatMap((place) => findSessions(place, access.cwd ?? process.cwd(), stack));
  if (sessions.length === 0) throw new ZibbyError(`There is no session in ${places.join(", ")}.`, PLACES_HINT);
  const read = readSessions(sessions, config.memory.hosts);
  if (read.sessions.length === 0) return { imported: 0, known: 0, skipped: read.skipped, commit: null, waiting: 0 };
  using memory = await Memory.open(options, { create: true, whole: true });
  return await takeIn(memory, read);
}

export async function compactMemory(options: Access & { maxRuns?: number; maxAge?: string } = {}): Promise<Compaction> {
  const { maxRuns = 50, maxAge = "90d" } = options;
  if (!Number.isInteger(maxRuns) || maxRuns < 1)
    throw new ZibbyError(`maxRuns must be a whole number from 1 up, not ${maxRuns}.`, "Leave it out to keep 50.");
  const maxAgeMs = parseAge(maxAge, "--max-age");
  using memory = await Memory.open(await resolveAccess(options), { whole: true });
  const remote = remoteOf(memory.paths.folder);
  const compacted = await memory.compact({ maxRuns, maxAgeMs });
  return { ...compacted, bytesFreed: Math.max(compacted.bytesBefore - compacted.bytesAfter, 0), remote };
}

/** Hides an entry, and pushes that to the team. If the push fails, it warns, and the next one carries it. */
export async function forgetEntry(id: string, access: Access & { offline?: boolean } = {}): Promise<Forgotten> {
  const options = await resolveAccess(access);
  using memory = await Memory.open(options, { whole: true });
  const remote = remoteOf(memory.paths.folder);
  const entry = await memory.read((db) => findEntry(db, id));
  await memory.forget(entry.id);
  const { reason } = await memory.commit(`Forget ${entry.kind} ${entry.id}`);
  if (!remote || reason || access.offline) return { entry, remote, pushed: false };
  const sent = await push(memory, options).catch((error) => memory.warn(error));
  return { entry, remote, pushed: sent !== undefined };
}

/** Deletes this project's memory, and its link to a remote. The remote itself is not touched. */
export async function resetMemory(
  options: Access & { confirm?: (doomed: Pick<Reset, "path" | "remote">) => Promise<boolean> } = {},
): Promise<Reset> {
  const { root } = await resolveAccess(options);
  const path = memoryPaths(root).folder;
  if (!existsSync(path)) return { path, existed: false, remote: null, bytesFreed: 0 };
  // A damaged setting is one more reason to reset.
  const remote = await Promise.try(remoteOf, path).catch(() => null);
  if (options.confirm && !(await options.confirm({ path, remote })))
    throw new ZibbyError("Nothing was deleted.", "To free space and keep what matters, run: zibby memory compact");
  return { path, existed: true, remote, ...(await reset(root)) };
}

function remoteOf(folder: string): string | null {
  return readRemote(folder)?.shown ?? null;
}
