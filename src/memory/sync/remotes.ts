import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { ZibbyError } from "../../base/errors";
import { findDolt } from "../dolt/program";
import type { Memory } from "../memory";
import type { Address } from "./address";
import { SyncDeadline } from "./deadline";
import { noRemote } from "./faults";
import { openLink } from "./open-link";
import { Origin, removeOrigin } from "./origin";
import { dropRemote, readRemote, saveRemote } from "./settings";
import type { SyncOptions } from "./sync";

type Options = Omit<SyncOptions, "commit">;

/** Makes `address` the team's remote, once it has proved fit, and returns it as saved. Nothing is merged or sent. */
export async function addRemote(memory: Memory, address: Address, { env, timeoutMs }: Options): Promise<Address> {
  const { folder } = memory.paths;
  const current = readRemote(folder);
  // The same place may be given again, with a new login, and a hub may have moved.
  const isHosted = current?.kind === "hosted" && address.kind === "hosted";
  if (current && current.shown !== address.shown && !isHosted) {
    throw new ZibbyError(`Memory is already shared through ${current.shown}.`, "First run: zibby memory remote remove");
  }
  // Only the last folder is made: a missing parent is a slip, or a share that is not mounted.
  if (address.kind === "folder" && existsSync(dirname(address.path)) && !existsSync(address.path)) {
    mkdirSync(address.path, { recursive: true });
  }
  const deadline = new SyncDeadline(timeoutMs);
  using link = await openLink(address, { folder, env, deadline });
  await link.look?.();
  await link.examine?.();
  if (findDolt(env)) {
    await memory.withDolt(async (dolt) => {
      const origin = new Origin(dolt, link, deadline);
      try {
        await link.carrier?.receive();
        await origin.point();
        await origin.fetch();
      } catch (error) {
        if (current) saveRemote(folder, current);
        else dropRemote(folder);
        await removeOrigin(dolt);
        throw error;
      }
    }, deadline.left);
  }
  saveRemote(folder, link.address ?? address);
  return link.address ?? address;
}

/** Keeps every row, here and there. Returns the remote that it dropped. */
export async function removeRemote(memory: Memory): Promise<Address> {
  const { folder, repository } = memory.paths;
  const address = readRemote(folder);
  if (!address) throw noRemote();
  if (!existsSync(repository)) dropRemote(folder);
  else {
    await memory.withDolt(async (dolt) => {
      await removeOrigin(dolt);
      dropRemote(folder);
    });
  }
  return address;
}
