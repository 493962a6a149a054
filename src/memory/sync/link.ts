import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Env } from "../../base/environment";
import { messageOf } from "../../base/errors";
import { raceDeadline } from "../../base/race-deadline";
import type { Address } from "./address";
import type { SyncDeadline } from "./deadline";
import { holdsOtherData, tooSlow, Unreachable } from "./faults";

/** The way to the team's remote. Dolt does the fetching and pushing; a link does what goes around that. */
export interface Link extends Partial<Disposable> {
  /** The address, fit to print. */
  name: string;
  /** What Dolt knows as `origin`. */
  origin: string;
  /** The place that was chosen, where the address left it to the user's login. */
  address?: Address;
  /** A stamp that changes with every push, from a remote that can give one with no dolt. */
  look?(): Promise<string>;
  /** For a remote that Dolt cannot reach itself. No dolt may have `origin` open during either call. */
  carrier?: {
    /** Makes `origin` what the remote was at the last look, or later. Returns its stamp. */
    receive(): Promise<string>;
    /** Takes Dolt's push from `origin` to the remote. Returns the new stamp, or nothing if someone else was first. */
    deliver(): Promise<string | undefined>;
  };
  /** Throws if this is no place for a team's memory. It is run once, when the remote is added. */
  examine?(): Promise<void>;
}

export interface LinkOptions {
  /** The memory's folder. */
  folder: string;
  env: Env;
  deadline: SyncDeadline;
}

/** The files of a Dolt remote, and what a killed push or a file manager leaves among them. */
export const DOLTS_FILE = /^(?:manifest|LOCK|oldgen|nbs_\w+|[0-9a-v]{32}(?:\.darc)?|\.DS_Store|\.nfs\w+|lost\+found)$/;

export function folderLink({ shown: name, url, path }: Address & { path: string }, { deadline }: LinkOptions): Link {
  async function read(): Promise<{ names: string[]; manifest: string }> {
    const names = await readdir(path);
    return { names, manifest: names.includes("manifest") ? await readFile(join(path, "manifest"), "utf8") : "" };
  }

  async function look(): Promise<string> {
    // A network share that has gone away may never answer.
    const { names, manifest } = await raceDeadline(read(), deadline.left.timeoutMs).catch((error) => {
      if (deadline.exhausted) throw tooSlow(name, deadline);
      if (error.code === "ENOTDIR") throw holdsOtherData(name);
      const reason = error.code === "ENOENT" ? "there is no such folder" : messageOf(error);
      throw new Unreachable(name, reason, "Check that it is mounted, and that you may read and write it.");
    });
    const ours = manifest ? manifest.includes(":__DOLT__:") : names.every((file) => DOLTS_FILE.test(file));
    if (!ours) throw holdsOtherData(name);
    return Bun.SHA256.hash(manifest, "hex");
  }

  return { name, origin: url, look };
}
