// The functions behind `zibby memory pull`, `push` and `remote`. Each returns what its --json prints.
import { withRemedy, ZibbyError } from "../../base/errors";
import { Memory, type MemoryOptions } from "../memory";
import { memoryPaths } from "../paths";
import { type Access, resolveAccess } from "../reports/access";
import { type Address, hostedAt, parseAddress } from "./address";
import { PATIENT_MS } from "./deadline";
import { noRemote, Unreachable } from "./faults";
import { addRemote, removeRemote } from "./remotes";
import { readRemote, saveRemote } from "./settings";
import { pull, push, type Synced } from "./sync";

export type SyncAccess = Access & { timeoutMs?: number };

export interface RemoteInfo {
  name: "origin";
  /** Without its login. */
  address: string;
  kind: Address["kind"];
}

export interface Wired {
  remote: RemoteInfo | null;
  /** What went wrong, and its remedy. The remote may be set all the same. */
  problem: string | null;
}

export function pullMemory(access: SyncAccess = {}): Promise<Synced> {
  return syncBy(pull, access);
}

export function pushMemory(access: SyncAccess = {}): Promise<Synced> {
  return syncBy(push, access);
}

/** Starts a memory if the project has none. */
export async function addMemoryRemote(address: string, access: SyncAccess = {}): Promise<RemoteInfo> {
  const options = await resolveAccess(access);
  const parsed = await withHubProject(parseAddress(address, access.cwd ?? process.cwd()), options);
  using memory = await Memory.open(options, { create: true });
  const { timeoutMs = PATIENT_MS } = access;
  const added = await addRemote(memory, parsed, { env: options.env, timeoutMs }).catch((error) => {
    throw error instanceof Unreachable ? new ZibbyError(error.message, `${error.remedy} It was not added.`) : error;
  });
  return infoOf(added);
}

/** Asks neither Dolt nor the remote. */
export async function getMemoryRemote(access: Access = {}): Promise<RemoteInfo | null> {
  const address = readRemote(memoryPaths((await resolveAccess(access)).root).folder);
  return address ? infoOf(address) : null;
}

export async function removeMemoryRemote(access: Access = {}): Promise<RemoteInfo> {
  using memory = await openShared(await resolveAccess(access));
  return infoOf(await removeRemote(memory));
}

/** For `zibby init`, so it waits only briefly, and sets a remote that is out of reach all the same. */
export async function wireMemoryRemote(address: string, access: Access): Promise<Wired> {
  const options = await resolveAccess(access);
  const named = await withHubProject(parseAddress(address, options.root), options);
  using memory = await Memory.open(options, { create: true });
  const current = readRemote(memory.paths.folder);
  // Only `remote use` moves hosted memory to another hub.
  const parsed = named.kind === "hosted" && current?.kind === "hosted" && current.hub ? current : named;
  try {
    return { remote: infoOf(await addRemote(memory, parsed, options)), problem: null };
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    saveRemote(memory.paths.folder, parsed);
    return { remote: infoOf(parsed), problem: withRemedy(error) };
  }
}

async function withHubProject(address: Address, { root, env }: MemoryOptions): Promise<Address> {
  if (address.kind !== "hosted" || address.project) return address;
  const { loadProject } = await import("../../base/project/project");
  return hostedAt((await loadProject(root, env)).config.hub.project);
}

async function syncBy(way: typeof pull, access: SyncAccess): Promise<Synced> {
  const options = await resolveAccess(access);
  using memory = await openShared(options);
  const { timeoutMs = PATIENT_MS } = access;
  return await way(memory, { env: options.env, timeoutMs, commit: "Record what was waiting" });
}

function openShared(options: MemoryOptions): Promise<Memory> {
  if (!readRemote(memoryPaths(options.root).folder)) throw noRemote();
  return Memory.open(options);
}

function infoOf({ shown, kind }: Address): RemoteInfo {
  return { name: "origin", address: shown, kind };
}
