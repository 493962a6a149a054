import type { Env } from "../../base/environment";
import type { Memory } from "../memory";
import { SyncDeadline } from "./deadline";
import { Exchange, lastMerged } from "./exchange";
import { openLink } from "./open-link";
import { readRemote, saveRemote } from "./settings";

export interface SyncOptions {
  env: Env;
  /** For the whole sync. The default is the brief wait that suits a test run. */
  timeoutMs?: number;
  /** First commit the waiting rows under this message, in the same dolt process. A pull then always asks Dolt. */
  commit?: string;
}

export interface Synced {
  /** The address, fit to print. Without a remote nothing is done, not even the commit. */
  remote?: string;
  /** How many came or went, merges aside. */
  commits: number;
}

/** Merges what the team has pushed. It starts no dolt if a look at the remote shows nothing new. */
export function pull(memory: Memory, options: SyncOptions): Promise<Synced> {
  return sync("pull", memory, options);
}

/** Sends what is committed, merging first where someone else was quicker. */
export function push(memory: Memory, options: SyncOptions): Promise<Synced> {
  return sync("push", memory, options);
}

async function sync(way: "pull" | "push", memory: Memory, { env, timeoutMs, commit }: SyncOptions): Promise<Synced> {
  const { folder } = memory.paths;
  const address = readRemote(folder);
  if (!address) return { commits: 0 };
  const deadline = new SyncDeadline(timeoutMs);
  using link = await openLink(address, { folder, env, deadline });
  // Before taking a turn at the repository, so that a dead remote keeps no other zibby waiting.
  const stamp = await link.look?.();
  // From now on, signing in to another hub or project does not send this memory there.
  if (address.kind === "hosted" && !address.hub && link.address) saveRemote(folder, link.address);
  if (way === "pull" && !commit && stamp && stamp === lastMerged(folder)) return { remote: link.name, commits: 0 };
  const commits = await memory.withDolt(
    (dolt) => new Exchange(dolt, link, deadline, (news) => memory.warn(news))[way](stamp),
    { ...deadline.left, commit },
  );
  return { remote: link.name, commits };
}
