// .zibby-deploy.json in a workflow's folder, from which scripts read its UUID.
import { join } from "node:path";
import { NewerFormat } from "../../base/errors";
import type { HubClient } from "../../base/hub/client";
import { writeWhole } from "../../base/write-whole";

const FORMAT = 1;

const pathIn = (folder: string): string => join(folder, ".zibby-deploy.json");

/** One that is missing or damaged is as good as none: the hub knows a workflow by its name. */
export async function checkReceipt(folder: string): Promise<void> {
  const file = Bun.file(pathIn(folder));
  const receipt = Object(await file.json().catch(() => undefined));
  if (receipt.formatVersion > FORMAT) throw new NewerFormat(pathIn(folder), receipt.formatVersion, FORMAT);
}

export function writeReceipt(folder: string, { url, project }: HubClient, uuid: string): void {
  writeWhole(pathIn(folder), `${JSON.stringify({ formatVersion: FORMAT, uuid, hub: url, project }, null, 2)}\n`);
}
