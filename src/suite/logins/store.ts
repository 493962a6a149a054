// Logins on disk: for their owner only, and out of git.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../../base/errors";
import { readJson } from "../../base/read-json";
import { writeWhole } from "../../base/write-whole";
import { State } from "./state";

const FORMAT = 1;

const Stored = z.object({
  formatVersion: z.literal(FORMAT),
  name: z.string(),
  /** The origin of the base URL that it was made for, or empty. */
  site: z.string(),
  savedAt: z.number(),
  /** Of the spec that made it. Another spec, or another user in it, is another login. */
  fingerprint: z.string().optional(),
  state: State,
});
export type Stored = z.infer<typeof Stored>;

export const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);
export const siteOf = (baseUrl?: string): string => (baseUrl ? new URL(baseUrl).origin : "");

const folderOf = (root: string): string => join(root, ".zibby/logins");
const fileOf = (root: string, name: string, site: string): string =>
  join(folderOf(root), `${name}.${digest(site)}.json`);

/** Only those named as `fileOf` names them. Any other is the user's. */
function filesIn(root: string): string[] {
  return existsSync(folderOf(root))
    ? readdirSync(folderOf(root))
        .filter((file) => /\.[\da-f]{12}\.json$/.test(file))
        .sort()
    : [];
}

/** A damaged file is no login. */
async function read(file: string): Promise<Stored | undefined> {
  const content = Object(readJson(file));
  if (content.formatVersion > FORMAT)
    throw new ZibbyError(
      `${file} has format ${content.formatVersion}, and this zibby reads up to ${FORMAT}.`,
      "Use the newer zibby that wrote it, or delete it with: zibby logins clear",
    );
  return Stored.safeParse(content).data;
}

export function loadLogin(root: string, name: string, site: string): Promise<Stored | undefined> {
  return read(fileOf(root, name, site));
}

export async function storedLogins(root: string): Promise<Stored[]> {
  const all = await Promise.all(filesIn(root).map((file) => read(join(folderOf(root), file))));
  return all.filter((login) => login !== undefined);
}

export function saveLogin(root: string, login: Omit<Stored, "formatVersion">): string {
  mkdirSync(join(root, ".zibby"), { recursive: true });
  mkdirSync(folderOf(root), { recursive: true, mode: 0o700 });
  writeFileSync(join(folderOf(root), ".gitignore"), "*\n");
  const file = fileOf(root, login.name, login.site);
  writeWhole(file, JSON.stringify({ formatVersion: FORMAT, ...login }), { mode: 0o600 });
  return file;
}

/** Deletes one login, for every site, or all. Returns how many files went. */
export function clearLogins(root: string, name?: string): number {
  const files = filesIn(root).filter((file) => name === undefined || file.startsWith(`${name}.`));
  for (const file of files) rmSync(join(folderOf(root), file), { force: true });
  return files.length;
}
