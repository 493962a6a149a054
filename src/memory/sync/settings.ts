import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { ZibbyError } from "../../base/errors";
import { readJson } from "../../base/read-json";
import { writeWhole } from "../../base/write-whole";
import { type Address, parseAddress } from "./address";

const FORMAT = 1;
const Settings = z.object({ format: z.literal(FORMAT), address: z.string() });
const DoltState = z.object({ remotes: z.object({ origin: z.object({ url: z.string() }) }) });

const syncFolder = (folder: string): string => join(folder, "sync");
const settingsFile = (folder: string): string => join(syncFolder(folder), "remote.json");

export function relayFolder(folder: string): string {
  return join(syncFolder(folder), "relay");
}

/** The team's remote for the memory in `folder`. It starts no dolt. */
export function readRemote(folder: string): Address | undefined {
  const file = settingsFile(folder);
  if (!existsSync(file)) return originAddedByHand(folder);
  const settings = Settings.safeParse(readJson(file)).data;
  if (settings) return parseAddress(settings.address, folder);
  throw new ZibbyError(
    `${file} is damaged, or was written by a newer zibby.`,
    "Update zibby, or delete the file and run zibby memory remote add again.",
  );
}

export function saveRemote(folder: string, { url }: Address): void {
  // The address may hold a login.
  writeWhole(settingsFile(folder), `${JSON.stringify({ format: FORMAT, address: url })}\n`, { mode: 0o600 });
}

export function dropRemote(folder: string): void {
  rmSync(syncFolder(folder), { recursive: true, force: true });
}

/** Such as by `dolt clone`. */
function originAddedByHand(folder: string): Address | undefined {
  const url = DoltState.safeParse(readJson(join(folder, ".dolt", "repo_state.json"))).data?.remotes.origin.url;
  return url && !url.endsWith("/memory/sync/relay") ? parseAddress(url, folder) : undefined;
}
