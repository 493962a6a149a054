// A folder that zibby fills and the user may edit. A list of sums in it tells whose each file is.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ZibbyError } from "./errors";
import { type Change, changeFiles, jsonIn } from "./own-files";

const FORMAT = 1;
const LIST = ".zibby-sums.json";
const List = z.object({ formatVersion: z.number(), sums: z.record(z.string(), z.string()).catch({}) });

/** Git may change a file's line ends, which is no edit. */
function sumOf(content: string | Uint8Array): string {
  const bytes = Buffer.from(content).toString("latin1").replaceAll("\r\n", "\n");
  return Bun.SHA256.hash(bytes, "hex").slice(0, 16);
}

export type Generated = {
  /** By their paths in the folder, with forward slashes. */
  files: Map<string, string | Uint8Array>;
  hint: string;
  /** Matches the files that can only be zibby's in a folder that has no list. */
  ownUnlisted?: RegExp;
};

export function writeGenerated(folder: string, { files, hint, ownUnlisted }: Generated): void {
  const path = join(folder, LIST);
  const list = existsSync(path) ? jsonIn(readFileSync(path), List) : undefined;
  if (list && list.formatVersion > FORMAT)
    throw new ZibbyError(`${folder} was written by a newer zibby.`, "Use that zibby, or delete the folder.");
  const sums = { ...list?.sums };
  const changes = [...files].map(([name, content]): Change => {
    sums[name] = sumOf(content);
    const isOwn = (old: Buffer): boolean =>
      [list?.sums[name], sums[name]].includes(sumOf(old)) || (!list && ownUnlisted?.test(name) === true);
    return { path: join(folder, name), content, isOwn };
  });
  const content = `${JSON.stringify({ formatVersion: FORMAT, sums }, null, 2)}\n`;
  changeFiles([...changes, { path, content, isOwn: () => true }], { hint });
}
